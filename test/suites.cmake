# What CTest runs. Tests whose names start with "full." are left to `./dev test --full`.
get_filename_component(blas_folder ${REFERENCE_BLAS} DIRECTORY)

function(configure_test name)
  # Nothing that the developer has set or tuned may change a test.
  set(environment CLBLAST_TUNING_FILE=set:${CMAKE_CURRENT_BINARY_DIR}/no-tuning.json)
  foreach(variable KERNELS LOG STOCK_LEVELS VERIFY_LEVELS STOCK_LIBRARY BUILD_OPTIONS CACHE_DIR OFFLOAD HOST_BLAS)
    list(APPEND environment CLBLAST_${variable}=unset:)
  endforeach()
  foreach(setting IN LISTS ARGN)
    string(REPLACE "=" "=set:" setting ${setting})
    list(APPEND environment ${setting})
  endforeach()
  set_tests_properties(${name} PROPERTIES ENVIRONMENT_MODIFICATION "${environment}" TIMEOUT 7200)
endfunction()

# unit_suite(NAME FILTER [VARIABLE=VALUE...])
function(unit_suite name filter)
  add_test(NAME ${name} COMMAND unit_tests --gtest_brief=1 --gtest_filter=${filter})
  configure_test(${name} ${ARGN})
  set_tests_properties(${name} PROPERTIES FAIL_REGULAR_EXPRESSION "\\] 0 tests from")
endfunction()

# script_suite(NAME SCRIPT [ARGUMENT...] [ENVIRONMENT VARIABLE=VALUE...])
function(script_suite name script)
  cmake_parse_arguments(PARSE_ARGV 2 script "" "" ENVIRONMENT)
  add_test(NAME ${name} COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/programs/${script}.sh ${script_UNPARSED_ARGUMENTS})
  configure_test(${name} BUILD=${PROJECT_BINARY_DIR} SOURCE=${PROJECT_SOURCE_DIR} STOCK=${CLBLAST_STOCK_LIBRARY}
    BLAS_FOLDER=${blas_folder} ${script_ENVIRONMENT})
endfunction()

set(throwing LD_LIBRARY_PATH=${PROJECT_BINARY_DIR}/throwing)
set(values *RandomProblems*:SpecialValues.*:Rotations*:Aliasing.*:Hostile*)

file(GLOB suite_lists CONFIGURE_DEPENDS suites/*.cmake)
foreach(suite_list IN LISTS suite_lists)
  include(${suite_list})
endforeach()
