# The GPU set on the vendors' own compilers, which need no GPU.
add_executable(record_kernels gpu/record_kernels.cpp)
target_link_libraries(record_kernels PRIVATE ${shared_library})
set_target_properties(record_kernels PROPERTIES ENABLE_EXPORTS ON)

script_suite(full.gpu_compilers gpu_compilers)
