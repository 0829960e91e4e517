# The benchmarks are targets wherever they can be built, and part of `all` only if asked for.
find_package(benchmark QUIET)
if(NOT benchmark_FOUND OR NOT CLI11_FOUND OR NOT nlohmann_json_FOUND OR NOT TARGET harness)
  set(needs "benchmark-compare needs Google Benchmark, CLI11, nlohmann-json and libffi, and a system with dlopen")
  if(CLIENTS)
    message(FATAL_ERROR "CLIENTS is on, but ${needs}.")
  endif()
  message(STATUS "Left out: ${needs}")
  return()
endif()
find_library(OPENBLAS NAMES libopenblas.so.0 openblas)

file(GLOB common_sources CONFIGURE_DEPENDS common/*.cpp)
add_library(bench_common STATIC EXCLUDE_FROM_ALL ${common_sources})
target_include_directories(bench_common PUBLIC .)
target_link_libraries(bench_common PUBLIC harness benchmark::benchmark)
target_compile_definitions(bench_common PUBLIC
  "OURS_FILE=harness::Located(\"$<TARGET_FILE:${shared_library}>\")"
  "OUR_CBLAS_FILE=harness::Located(\"$<TARGET_FILE:${shared_cblas}>\")"
  "THROWING_FILE=harness::Located(\"$<TARGET_FILE:clblast_throwing>\")"
  "OPENBLAS_FILE=harness::Located(\"$<$<BOOL:${OPENBLAS}>:${OPENBLAS}>\")")

file(GLOB compare_sources CONFIGURE_DEPENDS compare/*.cpp)
add_executable(compare ${compare_sources})
set_source_files_properties(compare/main.cpp compare/report.cpp PROPERTIES COMPILE_OPTIONS -O0)
target_link_libraries(compare PRIVATE bench_common CLI11::CLI11 nlohmann_json::nlohmann_json)
target_compile_definitions(compare PRIVATE
  RESULTS_FOLDER="${PROJECT_BINARY_DIR}/results" BENCH_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}")
set_target_properties(compare PROPERTIES
  OUTPUT_NAME benchmark-compare RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin ENABLE_EXPORTS ON)
add_dependencies(compare ${shared_library} ${shared_cblas} clblast_throwing)
if(NOT CLIENTS)
  set_target_properties(compare PROPERTIES EXCLUDE_FROM_ALL ON)
endif()

add_custom_target(benchmark-compare COMMAND compare USES_TERMINAL)

file(GLOB study_sources CONFIGURE_DEPENDS studies/*.cpp)
add_executable(studies EXCLUDE_FROM_ALL ${study_sources})
set_source_files_properties(studies/main.cpp PROPERTIES COMPILE_OPTIONS -O0)
target_link_libraries(studies PRIVATE bench_common CLI11::CLI11)
target_compile_definitions(studies PRIVATE
  LTO_FILE="$<TARGET_FILE:clblast_lto>" INLINED_FILE="$<TARGET_FILE:clblast_inlined>")
set_target_properties(studies PROPERTIES
  OUTPUT_NAME benchmark-studies RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
add_dependencies(studies ${shared_library} clblast_throwing clblast_lto clblast_inlined)
