// What the host passes to the GPU's Im2col and Col2im, compiled on both sides as arguments.h is.
#ifndef CLBLAST_KERNEL_GPU_UNFOLD_ARGUMENTS_H_
#define CLBLAST_KERNEL_GPU_UNFOLD_ARGUMENTS_H_

#include "kernels/common/arguments.h"

#ifdef __cplusplus
namespace clblast::kernels::gpu {
#endif

// NOLINTBEGIN(modernize-use-using): OpenCL C has no `using`.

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

#endif  // CLBLAST_KERNEL_GPU_UNFOLD_ARGUMENTS_H_
