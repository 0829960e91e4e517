# The CBLAS layer.
unit_suite(unit.cblas_with_copies *Cblas* "CLBLAST_TEST_DEVICE=0 0 0 0 1")
script_suite(numpy numpy)
script_suite(netlib.s netlib_testers s)
foreach(letter d c z)
  script_suite(full.netlib.${letter} netlib_testers ${letter})
endforeach()
foreach(letter s d c z)
  script_suite(full.lapack.${letter} lapack_testers ${letter})
endforeach()
script_suite(full.scipy_and_octave scipy_and_octave)

add_library(cblas_in_destructor MODULE programs/cblas_in_destructor.cpp)
target_link_libraries(cblas_in_destructor PRIVATE ${shared_cblas})
script_suite(cblas_at_exit cblas_at_exit $<TARGET_FILE:cblas_in_destructor>)

# Whatever ran without the preload runs with it.
script_suite(preload.process preload/process)
script_suite(preload.callers preload/callers)
script_suite(full.preload.r preload/r)
script_suite(full.preload.scipy preload/scipy)
foreach(launcher openmpi mpich)
  script_suite(full.preload.${launcher} preload/scalapack ${launcher})
endforeach()
