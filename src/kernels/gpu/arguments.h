// What the host passes to the GPU set's kernels other than matrix products. Both compilers read it.
#ifndef CLBLAST_KERNEL_GPU_ARGUMENTS_H_
#define CLBLAST_KERNEL_GPU_ARGUMENTS_H_

#include "kernels/common/arguments.h"

#ifdef __cplusplus
namespace clblast::kernels::gpu {
#endif

// NOLINTBEGIN(modernize-use-using): OpenCL C has no `using`.

// Intel's GPUs keep a struct in registers as far as the last field that is read, so what only batches need
// comes last.
typedef struct {
  Tasks tasks;          // Down the tiles, and across the splits and then the items.
  Index stage, splits;  // The sum behind each output is cut into `splits` partial sums.
  Index tile_outputs, split_terms;
  MatvecArguments product;
  Denominator tasks_per_tile;
  Index team_size;
} MatvecTasks;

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

typedef struct {
  Tasks tasks;
  Image image;
  Matrix first_taps;  // The first column of each channel.
  Denominator outputs_across, taps, taps_across;
} UnfoldingArguments;

// How the taps of one axis come back to the same pixel.
typedef struct {
  Denominator common;       // The greatest common divisor of stride and dilation.
  Denominator tap, output;  // Those two divided by it: so many taps on and outputs back is the same pixel.
  Index inverse;            // Of `output`, modulo `tap`.
  Index step;               // How far on that is in the matrix of columns.
} Periods;

typedef struct {
  Tasks tasks;
  Image image;
  Index columns_offset;
  Denominator pixels_across;
  Periods y, x;
} FoldingArguments;

// NOLINTEND(modernize-use-using)

#ifdef __cplusplus
}  // namespace clblast::kernels::gpu
#endif

#endif  // CLBLAST_KERNEL_GPU_ARGUMENTS_H_
