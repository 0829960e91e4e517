find_package(benchmark REQUIRED)
find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_library(OPENBLAS libopenblas.so.0 REQUIRED)

file(GLOB common_sources CONFIGURE_DEPENDS common/*.cpp)
add_library(bench_common STATIC ${common_sources})
target_include_directories(bench_common PUBLIC .)
target_link_libraries(bench_common PUBLIC harness benchmark::benchmark)
target_compile_definitions(bench_common PUBLIC
  OURS_FILE="$<TARGET_FILE:clblast>"
  OUR_CBLAS_FILE="$<TARGET_FILE:clblast_netlib>"
  THROWING_FILE="$<TARGET_FILE:clblast_throwing>"
  OPENBLAS_FILE="${OPENBLAS}")

file(GLOB compare_sources CONFIGURE_DEPENDS compare/*.cpp)
add_executable(compare ${compare_sources})
set_source_files_properties(compare/main.cpp compare/report.cpp PROPERTIES COMPILE_OPTIONS -O0)
target_link_libraries(compare PRIVATE bench_common CLI11::CLI11 nlohmann_json::nlohmann_json)
target_compile_definitions(compare PRIVATE RESULTS_FOLDER="${PROJECT_BINARY_DIR}/results")
set_target_properties(compare PROPERTIES
  OUTPUT_NAME benchmark-compare RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin ENABLE_EXPORTS ON)
add_dependencies(compare clblast clblast_netlib clblast_throwing)

add_custom_target(benchmark-compare COMMAND compare USES_TERMINAL)

file(GLOB study_sources CONFIGURE_DEPENDS studies/*.cpp)
add_executable(studies EXCLUDE_FROM_ALL ${study_sources})
set_source_files_properties(studies/main.cpp PROPERTIES COMPILE_OPTIONS -O0)
target_link_libraries(studies PRIVATE bench_common CLI11::CLI11)
target_compile_definitions(studies PRIVATE
  LTO_FILE="$<TARGET_FILE:clblast_lto>" INLINED_FILE="$<TARGET_FILE:clblast_inlined>")
set_target_properties(studies PROPERTIES
  OUTPUT_NAME benchmark-studies RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
add_dependencies(studies clblast clblast_throwing clblast_lto clblast_inlined)
