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

file(GLOB test_sources CONFIGURE_DEPENDS support/*.cpp api/*.cpp routines/*.cpp runtime/*.cpp)
add_executable(unit_tests ${test_sources})
target_compile_options(unit_tests PRIVATE -O1)
target_precompile_headers(unit_tests PRIVATE <gtest/gtest.h> <complex> <random>)
target_link_libraries(unit_tests PRIVATE clblast harness GTest::gtest_main)
