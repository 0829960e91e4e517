cmake_minimum_required(VERSION 3.21)
# The version is that of the CLBlast interface that this project implements.
project(CLBlast VERSION 1.7.0 DESCRIPTION "An OpenCL BLAS with CLBlast's interface" LANGUAGES C CXX)

if(PROJECT_IS_TOP_LEVEL)
  option(BUILD_TESTING "Build the tests and benchmarks" ON)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
endif()
option(CLBLAST_WERROR "Treat compiler warnings as errors" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
add_compile_options(-Wall -Wextra $<$<BOOL:${CLBLAST_WERROR}>:-Werror>)

include(GNUInstallDirs)
find_package(OpenCL REQUIRED)
find_package(Threads REQUIRED)
find_package(tl-expected REQUIRED)

add_subdirectory(src)
include(cmake/install.cmake)

if(PROJECT_IS_TOP_LEVEL AND BUILD_TESTING)
  enable_testing()
  add_subdirectory(test)
  add_subdirectory(bench)
endif()
