# What tests and benchmarks share, wherever it can be built. It loads libraries by path and links to none of them.
find_package(PkgConfig QUIET)
if(PKG_CONFIG_FOUND AND NOT WIN32 AND NOT CMAKE_CROSSCOMPILING)
  pkg_check_modules(FFI QUIET IMPORTED_TARGET libffi)
endif()
if(NOT TARGET PkgConfig::FFI)
  return()
endif()

# Debian keeps each BLAS in a folder of its own, and lets the plain name stand for any of them.
find_file(REFERENCE_BLAS libblas.so.3 PATHS /usr/lib/${CMAKE_LIBRARY_ARCHITECTURE}/blas NO_DEFAULT_PATH)

file(GLOB harness_sources CONFIGURE_DEPENDS test/harness/*.cpp)
add_library(harness STATIC EXCLUDE_FROM_ALL ${harness_sources})
target_include_directories(harness PUBLIC test include src wrappers)
# A library that was not found has an empty path. See test/harness/paths.hpp.
target_compile_definitions(harness PUBLIC
  "PUBLIC_SYMBOLS_FILE=harness::Located(\"${PROJECT_SOURCE_DIR}/wrappers/stock/symbols.txt\")"
  "REFERENCE_BLAS_FILE=harness::Located(\"$<$<BOOL:${REFERENCE_BLAS}>:${REFERENCE_BLAS}>\")"
  "STOCK_CLBLAST_FILE=harness::Located(\"$<$<BOOL:${CLBLAST_STOCK_LIBRARY}>:${CLBLAST_STOCK_LIBRARY}>\")")
target_compile_options(harness PUBLIC -O2)
target_link_libraries(harness PUBLIC OpenCL::OpenCL PkgConfig::FFI ${tl_expected} Threads::Threads ${CMAKE_DL_LIBS})
