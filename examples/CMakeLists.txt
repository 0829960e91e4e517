cmake_minimum_required(VERSION 3.16)
project(clblast_examples C CXX)
set(CMAKE_C_STANDARD 99)
set(CMAKE_CXX_STANDARD 11)

if(NOT TARGET clblast)
  find_package(CLBlast 1.7 REQUIRED)
endif()

add_executable(gemm_c gemm.c)
target_link_libraries(gemm_c PRIVATE clblast)

add_executable(gemm_cpp gemm.cpp)
target_link_libraries(gemm_cpp PRIVATE CLBlast::clblast)

add_executable(gemm_static gemm.c)
target_link_libraries(gemm_static PRIVATE CLBlast::clblast_static)

add_executable(gemm_cblas gemm_cblas.c)
target_link_libraries(gemm_cblas PRIVATE CLBlast::clblast_netlib)

set(expected_examples expected mixed_precision grouped)
# The library needs only OpenCL 1.2, but a program that allocates shared virtual memory needs a loader of 2.0.
find_package(OpenCL REQUIRED)
include(CheckSymbolExists)
set(CMAKE_REQUIRED_LIBRARIES OpenCL::OpenCL)
set(CMAKE_REQUIRED_DEFINITIONS -DCL_TARGET_OPENCL_VERSION=200)
check_symbol_exists(clSVMAlloc CL/cl.h OPENCL_HAS_SVM)
if(OPENCL_HAS_SVM)
  list(APPEND expected_examples shared_memory)
endif()

foreach(name IN LISTS expected_examples)
  add_executable(${name} ${name}.cpp)
  target_link_libraries(${name} PRIVATE CLBlast::expected)
  set_target_properties(${name} PROPERTIES CXX_STANDARD 17)
  target_compile_options(${name} PRIVATE $<$<NOT:$<BOOL:${MSVC}>>:-fno-exceptions>)
endforeach()
