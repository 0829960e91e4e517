cmake_minimum_required(VERSION 3.24)
# The version is that of the CLBlast interface that this project implements.
project(CLBlast VERSION 1.7.0 DESCRIPTION "An OpenCL BLAS with CLBlast's interface" LANGUAGES C CXX)

include(GNUInstallDirs)
include(cmake/options.cmake)
include(cmake/compiler.cmake)
include(cmake/dependencies.cmake)

# On Windows a program finds the DLLs that lie beside it.
if(WIN32 AND NOT CMAKE_RUNTIME_OUTPUT_DIRECTORY)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
endif()
add_subdirectory(src)
if(SAMPLES)
  add_subdirectory(examples)
endif()
include(cmake/install.cmake)

if(TESTS OR CLIENTS OR PROJECT_IS_TOP_LEVEL)
  include(cmake/harness.cmake)
  add_subdirectory(bench)
endif()
if(TESTS)
  enable_testing()
  add_subdirectory(test)
  include(cmake/tidy.cmake)
endif()
