// What the host passes to kernels that only the CPU set has, compiled on both sides as common/arguments.h is.
#ifndef CLBLAST_KERNEL_CPU_ARGUMENTS_H_
#define CLBLAST_KERNEL_CPU_ARGUMENTS_H_

#include "kernels/common/arguments.h"

#ifdef __cplusplus
namespace clblast::kernels::cpu {
#endif

// NOLINTBEGIN(modernize-use-using): OpenCL C has no `using`.

typedef struct {
  Index stage;
  Index parts, output_slope;  // Each item's outputs are shared out among `parts` groups,
  Index splits, split_slope;  // and the sum behind each output among `splits`.
  Index partial_pitch;        // From one split's sums to the next: whole vectors.
  Index has_small_items;      // They suit small_items.clh, and each is in one part.
  MatvecArguments product;
} MatvecTasks;

// How each item of a product is cut up among groups. The first part gets `head_start` slots more than the
// others.
enum { kSlotsPerPart = 16 };
typedef struct {
  Index row_parts, col_parts, row_slope, col_slope, head_start;
} Cuts;

typedef struct {
  Cuts cuts;
  Index k, stage, split_depth;
  Index terms;  // With 2, the (conjugate, if C is Hermitian) transpose of the product is added too.
  Index overwrites_b;
  Spacing spacing;
  Matrix a, b, c;
  Image image;  // Stands in for A in a convolution.
  Number alpha, beta;
} GemmArguments;

typedef struct {
  Index count, work;  // Of all the items.
  Index a_format, b_format, c_format;
} GroupedArguments;

// B has a few columns, and C may be transposed.
typedef struct {
  Matrix a, b, c;
  Number alpha, beta;
} SkinnyArguments;

typedef struct {
  Index row_parts;
  Index columns_offset;
  Image image;
} UnfoldArguments;

typedef struct {
  Matrix a, x;
  Number alpha;
} SolveVectorArguments;

typedef struct {
  Index row_parts;  // Of each item's X.
  Spacing spacing;
  Matrix a, x;
  Number alpha;
} SolveMatrixArguments;

// NOLINTEND(modernize-use-using)

#ifdef __cplusplus
}  // namespace clblast::kernels::cpu
#endif

#endif  // CLBLAST_KERNEL_CPU_ARGUMENTS_H_
