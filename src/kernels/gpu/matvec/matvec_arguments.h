// What the host passes to the GPU's matrix-vector products, compiled on both sides as arguments.h is.
#ifndef CLBLAST_KERNEL_GPU_MATVEC_ARGUMENTS_H_
#define CLBLAST_KERNEL_GPU_MATVEC_ARGUMENTS_H_

#include "kernels/common/arguments.h"

#ifdef __cplusplus
namespace clblast::kernels::gpu {
#endif

// NOLINTBEGIN(modernize-use-using): OpenCL C has no `using`.

// Intel's GPUs keep a struct in registers as far as the last field that is read, so what only batches need
// comes last.
typedef struct {
  Tasks tasks;          // Down the tiles, and across the slices and then the items.
  Index stage, slices;  // The sum behind each output is cut into `slices` partial sums.
  Index tile_outputs, slice_terms;
  MatvecArguments product;
  Denominator tasks_per_tile;
  Index team_size;
} MatvecTasks;

// NOLINTEND(modernize-use-using)

#ifdef __cplusplus
}  // namespace clblast::kernels::gpu
#endif

#endif  // CLBLAST_KERNEL_GPU_MATVEC_ARGUMENTS_H_
