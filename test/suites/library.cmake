# The library itself, on both kernel sets and on several drivers.
unit_suite(unit.cpu * CLBLAST_KERNELS=cpu)
unit_suite(unit.gpu * CLBLAST_KERNELS=gpu)
unit_suite(unit.throwing * CLBLAST_KERNELS=cpu ${throwing})
# It reuses the kernels that the first of these compiles.
set_tests_properties(unit.throwing PROPERTIES DEPENDS unit.cpu)
set_tests_properties(unit.cpu unit.gpu unit.throwing PROPERTIES COST 1000)

# The tuning file's tests read its JSON for themselves, and run the tuner.
target_link_libraries(unit_tests PRIVATE nlohmann_json::nlohmann_json)
add_dependencies(unit_tests clblast-tune)

# What no exported function shows. These link the archive, and need no driver.
add_executable(internal_tests internal/device_listings_test.cpp internal/many_cores_test.cpp internal/parameter_tables_test.cpp)
target_link_libraries(internal_tests PRIVATE clblast_internals clblast_static GTest::gtest_main)
add_test(NAME internal COMMAND internal_tests --gtest_brief=1)

# clvk builds every kernel with this option. It changes only the literals of double precision.
set(constants *Pivots*/z*:*StructuralZeros*/dtrmm)
unit_suite(unit.single_constants ${constants} CLBLAST_KERNELS=cpu CLBLAST_BUILD_OPTIONS=-cl-single-precision-constant)

# Other devices' limits: floats in a vector, bytes of local memory, and the largest group of device and kernel.
set(some *RandomProblems*/saxpy:*RandomProblems*/znrm2:*RandomProblems*/?hemv:*RandomProblems*/sgemm:*RandomProblems*/ztrsm)
unit_suite(unit.narrow_cpu ${some} CLBLAST_KERNELS=cpu "CLBLAST_TEST_DEVICE=4 32768")
unit_suite(unit.mobile_gpu ${some} CLBLAST_KERNELS=gpu "CLBLAST_TEST_DEVICE=0 16384 64 24")

foreach(script layers tuner)
  script_suite(${script} ${script})
endforeach()
if(CLIENTS)
  script_suite(compare compare)
endif()
script_suite(debian debian_tests swap scal copy axpy dot dotu dotc nrm2 asum amax gemm)

set(all_values ${values}:*StructuralZeros*:*UnitDiagonals*:*Pivots*)
script_suite(full.rusticl other_driver rusticl *RandomProblems*:Rotations*:*StructuralZeros*:*UnitDiagonals*)
script_suite(full.kit kit)
script_suite(full.thread_sanitizer sanitized thread)
script_suite(full.fuzzers sanitized fuzz)
unit_suite(full.avx512_cpu ${all_values}:*Shapes* CLBLAST_KERNELS=cpu "CLBLAST_TEST_DEVICE=16 524288")
unit_suite(full.avx2_cpu ${all_values} CLBLAST_KERNELS=cpu "CLBLAST_TEST_DEVICE=8 524288")
unit_suite(full.narrow_cpu ${all_values} CLBLAST_KERNELS=cpu "CLBLAST_TEST_DEVICE=4 32768")
unit_suite(full.mobile_gpu ${all_values} CLBLAST_KERNELS=gpu "CLBLAST_TEST_DEVICE=0 16384 64 24")
foreach(set cpu gpu)
  set(kernels CLBLAST_KERNELS=${set})
  unit_suite(full.unit.${set} * ${kernels} CLBLAST_TEST_EFFORT=full)
  unit_suite(full.throwing.${set} *Failure* ${kernels} CLBLAST_TEST_EFFORT=full ${throwing})
  script_suite(full.debian.${set} debian_tests ENVIRONMENT ${kernels})
  script_suite(full.oclgrind.${set} other_driver oclgrind *RandomProblems*:Rotations* ENVIRONMENT ${kernels})
  foreach(driver pocl7 intel)
    script_suite(full.${driver}.${set} other_driver ${driver} ${all_values}:*Shapes* ENVIRONMENT ${kernels})
    set_tests_properties(full.${driver}.${set} PROPERTIES RESOURCE_LOCK ${driver})
  endforeach()
endforeach()
