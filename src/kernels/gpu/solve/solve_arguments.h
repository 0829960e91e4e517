// What the host passes to the GPU's solves, compiled on both sides as arguments.h is.
#ifndef CLBLAST_KERNEL_GPU_SOLVE_ARGUMENTS_H_
#define CLBLAST_KERNEL_GPU_SOLVE_ARGUMENTS_H_

#include "kernels/common/arguments.h"

#ifdef __cplusplus
namespace clblast::kernels::gpu {
#endif

// NOLINTBEGIN(modernize-use-using): OpenCL C has no `using`.

typedef struct {
  Index first_block, end_block;  // In the order of solving. Those before are solved already.
  Matrix a;
  Vector x;
  Number alpha;
} SolveVectorArguments;

typedef struct {
  Tasks tasks;
  Denominator teams_per_item;
  Spacing spacing;
  Matrix a, x;
  Number alpha;
} SolveMatrixArguments;

// NOLINTEND(modernize-use-using)

#ifdef __cplusplus
}  // namespace clblast::kernels::gpu
#endif

#endif  // CLBLAST_KERNEL_GPU_SOLVE_ARGUMENTS_H_
