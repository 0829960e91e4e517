find_package(GTest REQUIRED)
if(NOT TARGET harness OR NOT REFERENCE_BLAS OR NOT CLBLAST_STOCK_LIBRARY)
  message(FATAL_ERROR "The tests need libffi, the reference BLAS and stock CLBlast. Run ./dev test, or configure with -DTESTS=OFF.")
endif()

add_library(test_support OBJECT support/checking.cpp support/hostile.cpp support/spy.cpp support/varieties.cpp)
target_link_libraries(test_support PUBLIC ${shared_library} harness GTest::gmock_main)
target_compile_definitions(test_support PUBLIC TEST_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}")

# The tests spend their time in the library and the harness, so their own code is built for a quick build.
function(add_test_program name)
  add_executable(${name} ${ARGN})
  target_link_libraries(${name} PRIVATE test_support)
  set_property(SOURCE ${ARGN} PROPERTY COMPILE_OPTIONS -O0)
endfunction()

file(GLOB test_sources CONFIGURE_DEPENDS api/*.cpp cblas/*.cpp routines/*.cpp runtime/*.cpp tuning/*.cpp platform/*.cpp)
add_test_program(unit_tests ${test_sources} ../wrappers/platform/files.cpp)
target_link_libraries(unit_tests PRIVATE ${shared_cblas})
add_dependencies(unit_tests clblast_throwing)
add_test_program(thread_tests runtime/threads_test.cpp)
set_target_properties(thread_tests PROPERTIES EXCLUDE_FROM_ALL ON)

add_library(claim_fp16 MODULE programs/claim_fp16.c)
target_link_libraries(claim_fp16 PRIVATE OpenCL::OpenCL ${CMAKE_DL_LIBS})
add_executable(unload_and_exit programs/unload_and_exit.cpp)
target_link_libraries(unload_and_exit PRIVATE harness)

add_executable(examiner portable/examiner.cpp)
target_link_libraries(examiner PRIVATE harness)
include(portable/lists.cmake)
add_executable(replay portable/replay.cpp)
target_include_directories(replay PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(replay PRIVATE ${shared_library})
set_property(SOURCE portable/examiner.cpp portable/replay.cpp PROPERTY COMPILE_OPTIONS -O0)

# These link only under clang with the sanitizers on; programs/sanitized.sh sees to that.
add_executable(fuzz_calls EXCLUDE_FROM_ALL fuzz/calls.cpp support/hostile.cpp support/varieties.cpp)
target_link_libraries(fuzz_calls PRIVATE harness -fsanitize=fuzzer)
target_compile_definitions(fuzz_calls PRIVATE OURS_FILE="$<TARGET_FILE:${shared_library}>")
add_executable(fuzz_readers EXCLUDE_FROM_ALL fuzz/readers.cpp)
target_link_libraries(fuzz_readers PRIVATE clblast_internals clblast_static -fsanitize=fuzzer)
add_custom_target(fuzzers DEPENDS ${shared_library} fuzz_calls fuzz_readers)

include(suites.cmake)
