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

add_executable(expected expected.cpp)
target_link_libraries(expected PRIVATE CLBlast::expected)
set_target_properties(expected PROPERTIES CXX_STANDARD 17)
target_compile_options(expected PRIVATE $<$<NOT:$<BOOL:${MSVC}>>:-fno-exceptions>)
