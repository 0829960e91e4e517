# The interface that returns its errors. Its unit tests are among the library's.
script_suite(expected_header expected_header)

# Only Intel's runtime has its unified shared memory.
foreach(set cpu gpu)
  script_suite(full.usm.${set} other_driver intel SharedPointers.*:*RandomAliasing*/s*_shared ENVIRONMENT CLBLAST_KERNELS=${set})
  set_tests_properties(full.usm.${set} PROPERTIES RESOURCE_LOCK intel FAIL_REGULAR_EXPRESSION SKIPPED)
endforeach()
