# What the library and the tuner need.

# CLBlast's names for where OpenCL is.
if(OPENCL_ROOT)
  list(PREPEND CMAKE_PREFIX_PATH ${OPENCL_ROOT})
endif()
if(OPENCL_INCLUDE_DIRS)
  set(OpenCL_INCLUDE_DIR ${OPENCL_INCLUDE_DIRS} CACHE PATH "The folder that holds CL/cl.h")
endif()
if(OPENCL_LIBRARIES)
  set(OpenCL_LIBRARY ${OPENCL_LIBRARIES} CACHE FILEPATH "The OpenCL library")
endif()
if(NOT TARGET OpenCL::OpenCL)
  find_package(OpenCL REQUIRED)
endif()
find_package(Threads REQUIRED)

if(NOT TARGET tl::expected)
  find_package(tl-expected QUIET)
endif()
set(fetched_expected "")
if(TARGET tl::expected)
  set(tl_expected tl::expected)
else()
  message(STATUS "tl::expected is not installed, so it is fetched")
  include(FetchContent)
  # Only the header is wanted. Naming its folder keeps that project's own build, tests and installing out.
  FetchContent_Declare(tl_expected
    URL https://github.com/TartanLlama/expected/archive/v1.1.0.tar.gz
    URL_HASH SHA256=1db357f46dd2b24447156aaf970c4c40a793ef12a8a9c2ad9e096d9801368df6
    SOURCE_SUBDIR include)
  FetchContent_MakeAvailable(tl_expected)
  set(fetched_expected ${tl_expected_SOURCE_DIR}/include)
  add_library(clblast_tl_expected INTERFACE)
  target_include_directories(clblast_tl_expected SYSTEM INTERFACE ${fetched_expected})
  set(tl_expected clblast_tl_expected)
endif()

find_package(nlohmann_json QUIET)
find_package(CLI11 QUIET)
if(NOT nlohmann_json_FOUND)
  message(WARNING "Without nlohmann-json the library reads no tuning file, and clblast-tune is not built.")
elseif(TUNERS AND NOT CLI11_FOUND)
  message(WARNING "Without CLI11, clblast-tune is not built.")
endif()
