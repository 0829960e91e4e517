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
  THROWING_FILE="$<TARGET_FILE:clblast_throwing>"
  OPENBLAS_FILE="${OPENBLAS}")

file(GLOB compare_sources CONFIGURE_DEPENDS compare/*.cpp)
add_executable(compare ${compare_sources})
set_source_files_properties(compare/main.cpp compare/report.cpp PROPERTIES COMPILE_OPTIONS -O0)
target_link_libraries(compare PRIVATE bench_common CLI11::CLI11 nlohmann_json::nlohmann_json)
target_compile_definitions(compare PRIVATE RESULTS_FOLDER="${PROJECT_BINARY_DIR}/results")
set_target_properties(compare PROPERTIES
  OUTPUT_NAME benchmark-compare RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin ENABLE_EXPORTS ON)
add_dependencies(compare clblast clblast_throwing)

add_custom_target(benchmark-compare COMMAND compare USES_TERMINAL)
