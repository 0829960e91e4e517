# Programs that are built for another platform, against the library as installed for it.
cmake_minimum_required(VERSION 3.24)
project(clblast_portable_tests C CXX)
set(CMAKE_CXX_STANDARD 20)
find_package(CLBlast 1.7 REQUIRED)

include(lists.cmake)
include_directories(${CMAKE_CURRENT_BINARY_DIR})
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_subdirectory(../../examples examples)

add_executable(client client.cpp expected_layout.c)
target_link_libraries(client PRIVATE CLBlast::clblast)

add_executable(replay replay.cpp)
target_link_libraries(replay PRIVATE CLBlast::clblast)

if(WIN32)
  # It has the same file name as ours, as stock's does.
  add_library(stand_in SHARED stand_in.c)
  target_include_directories(stand_in PRIVATE ${OpenCL_INCLUDE_DIRS})
  set_target_properties(stand_in PROPERTIES
    PREFIX "" OUTPUT_NAME clblast RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/stock)
endif()
