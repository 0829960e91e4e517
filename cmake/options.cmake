# CLBlast's options, under its names, and then this project's own.
if(PROJECT_IS_TOP_LEVEL)
  option(BUILD_SHARED_LIBS "Make clblast a shared library; the archive is then clblast_static" ON)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
elseif(NOT DEFINED BUILD_SHARED_LIBS)
  # Not in the cache, where it would change the parent project's libraries too.
  set(BUILD_SHARED_LIBS ON)
endif()

set(tests_by_default OFF)
if(PROJECT_IS_TOP_LEVEL AND BUILD_TESTING)
  set(tests_by_default ON)
endif()
option(TESTS "Build the tests" ${tests_by_default})
option(TUNERS "Build clblast-tune" ${PROJECT_IS_TOP_LEVEL})
option(SAMPLES "Build the examples" OFF)
option(CLIENTS "Build benchmark-compare with everything else" OFF)
option(NETLIB "Put the CBLAS into libclblast too" OFF)
option(VERBOSE "Log every call unless CLBLAST_LOG says otherwise" OFF)
# An archive inside another project must share that project's runtime.
if(PROJECT_IS_TOP_LEVEL OR BUILD_SHARED_LIBS)
  option(OVERRIDE_MSVC_FLAGS_TO_MT "With MSVC, link the runtime statically" ON)
endif()
option(OPENCL "Use OpenCL, which is the only back end" ON)
option(CUDA "CLBlast's CUDA back end, which this library lacks" OFF)
if(CUDA OR NOT OPENCL)
  message(FATAL_ERROR "clblast-expected runs on OpenCL only, and has no CUDA interface. "
    "Configure with -DOPENCL=ON -DCUDA=OFF; NVIDIA's GPUs work through their OpenCL driver.")
endif()

option(CLBLAST_WERROR "Treat compiler warnings as errors" OFF)
set(CLBLAST_STOCK_LEVELS "" CACHE STRING "Levels that go to stock CLBlast unless the environment says otherwise")
string(REPLACE ";" "," CLBLAST_STOCK_LEVELS "${CLBLAST_STOCK_LEVELS}")

set(stock_help "Stock CLBlast, unless the environment names another")
if(WIN32 OR CMAKE_CROSSCOMPILING)
  # No file here says where the running program will find it.
  set(CLBLAST_STOCK_LIBRARY "" CACHE FILEPATH "${stock_help}")
else()
  find_library(CLBLAST_STOCK_LIBRARY NAMES libclblast.so.1 libclblast.1.dylib NO_CMAKE_INSTALL_PREFIX
    HINTS /usr/lib/${CMAKE_LIBRARY_ARCHITECTURE} DOC "${stock_help}")
endif()
