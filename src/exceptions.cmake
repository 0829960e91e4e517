# These use standard containers, so they need unwinding. They are entered through GuardAllocation.
file(GLOB unwinding_sources CONFIGURE_DEPENDS
  ${wrappers}/opencl/program.cpp ${wrappers}/platform/*.cpp tuning/*.cpp
  api/classic/tuning.cpp migration/verify.cpp runtime/compiler.cpp runtime/disk_cache.cpp runtime/kernel_cache.cpp
  runtime/parameter_store.cpp runtime/stock_parameters.cpp runtime/tuning_*.cpp)
set_property(SOURCE ${unwinding_sources} PROPERTY COMPILE_OPTIONS -fexceptions)
