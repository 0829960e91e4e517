find_package(GTest REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(FFI REQUIRED IMPORTED_TARGET libffi)

# Debian keeps each BLAS in a folder of its own, and lets the plain name stand for any of them.
find_file(REFERENCE_BLAS libblas.so.3 PATHS /usr/lib/${CMAKE_LIBRARY_ARCHITECTURE}/blas NO_DEFAULT_PATH REQUIRED)
if(NOT CLBLAST_STOCK_LIBRARY)
  message(FATAL_ERROR "The tests need stock CLBlast. Run ./dev test, or configure with -DBUILD_TESTING=OFF.")
endif()

# Shared with the benchmarks. It loads libraries by path and links to none of them.
file(GLOB harness_sources CONFIGURE_DEPENDS harness/*.cpp)
add_library(harness STATIC ${harness_sources})
target_include_directories(harness PUBLIC
  . ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/wrappers)
target_compile_definitions(harness PUBLIC
  PUBLIC_SYMBOLS_FILE="${PROJECT_SOURCE_DIR}/wrappers/stock/symbols.txt"
  REFERENCE_BLAS_FILE="${REFERENCE_BLAS}"
  STOCK_CLBLAST_FILE="${CLBLAST_STOCK_LIBRARY}")
target_compile_options(harness PUBLIC -O2)
target_link_libraries(harness PUBLIC OpenCL::OpenCL PkgConfig::FFI tl::expected Threads::Threads ${CMAKE_DL_LIBS})

add_library(test_support OBJECT support/checking.cpp support/hostile.cpp support/spy.cpp)
target_link_libraries(test_support PUBLIC clblast harness GTest::gmock_main)
target_compile_definitions(test_support PUBLIC TEST_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}")

# The tests spend their time in the library and the harness, so their own code is built for a quick build.
function(add_test_program name)
  add_executable(${name} ${ARGN})
  target_link_libraries(${name} PRIVATE test_support)
  set_property(SOURCE ${ARGN} PROPERTY COMPILE_OPTIONS -O0)
endfunction()

file(GLOB test_sources CONFIGURE_DEPENDS api/*.cpp cblas/*.cpp routines/*.cpp runtime/*.cpp tuning/*.cpp)
add_test_program(unit_tests ${test_sources})
target_link_libraries(unit_tests PRIVATE clblast_netlib)
add_dependencies(unit_tests clblast_throwing)
add_test_program(thread_tests runtime/threads_test.cpp)
set_target_properties(thread_tests PROPERTIES EXCLUDE_FROM_ALL ON)

add_library(claim_fp16 MODULE programs/claim_fp16.c)
target_link_libraries(claim_fp16 PRIVATE OpenCL::OpenCL ${CMAKE_DL_LIBS})
add_executable(unload_and_exit programs/unload_and_exit.cpp)
target_link_libraries(unload_and_exit PRIVATE harness)

# These link only under clang with the sanitizers on; programs/sanitized.sh sees to that.
add_executable(fuzz_calls EXCLUDE_FROM_ALL fuzz/calls.cpp support/hostile.cpp)
target_link_libraries(fuzz_calls PRIVATE harness -fsanitize=fuzzer)
target_compile_definitions(fuzz_calls PRIVATE OURS_FILE="$<TARGET_FILE:clblast>")
add_executable(fuzz_readers EXCLUDE_FROM_ALL fuzz/readers.cpp)
target_link_libraries(fuzz_readers PRIVATE clblast_internals clblast_static -fsanitize=fuzzer)
add_custom_target(fuzzers DEPENDS clblast fuzz_calls fuzz_readers)

include(suites.cmake)
