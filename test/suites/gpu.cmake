# The GPU set on the vendors' own compilers, which need no GPU.
add_executable(record_kernels gpu/record_kernels.cpp)
target_link_libraries(record_kernels PRIVATE ${shared_library})
set_target_properties(record_kernels PROPERTIES ENABLE_EXPORTS ON)

script_suite(full.gpu_compilers gpu_compilers)

# clvk adds this option to every build.
foreach(set cpu gpu)
  unit_suite(unit.single_constants.${set} DoubleConstants.* CLBLAST_KERNELS=${set}
    CLBLAST_BUILD_OPTIONS=-cl-single-precision-constant)
endforeach()

# Without what Clang gives a processor, halves are converted by integers and a misaligned wide access faults.
set(standard CLBLAST_KERNELS=gpu CLBLAST_BUILD_OPTIONS=-DSTANDARD_OPENCL)
unit_suite(unit.standard_gpu HalfConversion.* ${standard})
unit_suite(full.standard_gpu ${values}:*Shapes* ${standard})

# The smallest groups, where a tile is narrower than a work-item's share of it.
foreach(size 1 4)
  unit_suite(full.groups_of_${size} *RandomProblems*:*VectorShapes* CLBLAST_KERNELS=gpu "CLBLAST_TEST_DEVICE=0 16384 ${size}")
endforeach()
