# These use standard containers, so they need unwinding. They are entered through GuardAllocation.
file(GLOB unwinding_sources CONFIGURE_DEPENDS
  ${wrappers}/opencl/program.cpp ${wrappers}/platform/*.cpp tuning/*.cpp
  api/classic/tuning.cpp migration/verify.cpp runtime/cache/compiler.cpp runtime/cache/disk_cache.cpp runtime/cache/kernel_cache.cpp
  runtime/parameters/parameter_store.cpp runtime/parameters/stock_parameters.cpp runtime/parameters/tuning_*.cpp)
set_property(SOURCE ${unwinding_sources} PROPERTY COMPILE_OPTIONS -fexceptions)
