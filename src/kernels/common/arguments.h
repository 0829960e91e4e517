// What the host passes to kernels, compiled on both sides. Each kernel takes one of these structs by value.
// Every field is 64 bits wide, so no compiler pads them.
#ifndef CLBLAST_KERNEL_ARGUMENTS_H_
#define CLBLAST_KERNEL_ARGUMENTS_H_

#ifdef __cplusplus
#include "core/arithmetic.hpp"
namespace clblast::kernels {
#else
typedef long Index;
#endif

// NOLINTBEGIN(modernize-use-using): OpenCL C has no `using`.

// The bit patterns of two floats or two doubles, since a device may lack the double type.
typedef struct {
  Index re, im;
} Number;

typedef struct {
  Index offset, inc, conjugated;
} Vector;

// As MatrixView in core/views.hpp.
enum { kMirrorZeros, kMirrorSymmetric, kMirrorHermitian };
typedef struct {
  Index offset, ld, curve, rows, cols, below, above, mirror, unit_diagonal, transposed, conjugated;
} Matrix;

// As ImageView in core/views.hpp.
typedef struct {
  Index pixels, taps, pad, stride, dilation, outputs;
} Axis;
typedef struct {
  Index offset, channels, flipped;
  Axis y, x;
} Image;

// How the work per position changes along a range, so that a triangle is shared out evenly.
enum { kFlat, kRising, kFalling };

// A GPU's tiles of a matrix. `rows` divides the size of a work-group.
typedef struct {
  Index rows, cols;
} Tiling;

// One row of a batch's table. Axpy's x and y take the places of A and C.
typedef struct {
  Index a_offset, b_offset, c_offset;
  Number alpha, beta;
} BatchItem;

enum {
  kMapScale,
  kMapCopy,
  kMapSwap,
  kMapAxpy,
  kMapRotate,
  kMapRotateModified,
  kMapHadamard,
  kMapAxpyBatched
};
typedef struct {
  Index n, batch_count, parts;  // Each item of the batch is cut into `parts` pieces.
  Vector x, y, z;
  Number alpha, beta;
} MapArguments;

enum { kReduceDot, kReduceNorm, kReduceSum, kReduceSearch };
enum { kPartialBytes = 64 };
// A sum that several groups share takes two launches: one writes partial results, and one merges them.
enum { kStageWhole, kStagePartial, kStageMerge };
typedef struct {
  Index n, stage, partial_count, result_offset, absolute, least;
  Vector x, y;
} ReduceArguments;

typedef struct {
  Index modified;
  Index offsets[5];
} RotationArguments;

enum { kMatvecPlain, kMatvecTransposed, kMatvecMirrored };
typedef struct {
  Index stage, slices;              // The sum behind each output is cut into `slices` partial sums.
  Index output_slope, slice_slope;  // CPU
  Index tile_outputs;               // GPU
  Matrix a;
  Vector x, y;
  Number alpha, beta;
} MatvecArguments;

typedef struct {
  Index row_parts, col_slope;  // CPU
  Tiling tiling;               // GPU
  Matrix a;
  Vector x, y;
  Number alpha;
} RankUpdateArguments;

typedef struct {
  Index row_parts;  // CPU
  Tiling tiling;    // GPU
  Matrix a, b;
  Number alpha;
} GatherArguments;

typedef struct {
  Index row_parts;  // CPU
  Tiling tiling;    // GPU
  Index columns_offset;
  Image image;
} UnfoldArguments;

typedef struct {
  Matrix a, x;
  Number alpha;
} SolveArguments;

// NOLINTEND(modernize-use-using)

#ifdef __cplusplus
}  // namespace clblast::kernels
#endif

#endif  // CLBLAST_KERNEL_ARGUMENTS_H_
