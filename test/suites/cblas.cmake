# The CBLAS layer.
unit_suite(unit.cblas_with_copies *Cblas* "CLBLAST_TEST_DEVICE=0 0 0 0 1")
script_suite(numpy numpy)
script_suite(netlib.s netlib_testers s)
foreach(letter d c z)
  script_suite(full.netlib.${letter} netlib_testers ${letter})
endforeach()
