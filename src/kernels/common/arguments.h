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

// How an operand is stored. Only the kernels for half know other formats than their own.
enum { kFormatOwn, kFormatFloat, kFormatBfloat16 };

typedef struct {
  Index offset, inc, conjugated, format;
} Vector;

// As MatrixView in core/views.hpp.
enum { kMirrorZeros, kMirrorSymmetric, kMirrorHermitian };
typedef struct {
  Index offset, ld, curve, rows, cols, below, above, mirror, unit_diagonal, transposed, conjugated, format;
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

// A divisor, and (2^64 - 1) / value as an unsigned number. GPUs multiply far faster than they divide.
typedef struct {
  Index value, reciprocal;
} Denominator;

// The tasks of one launch on a GPU, one for each group. They are numbered down the columns of a grid.
typedef struct {
  Index first;
  Denominator down;
  Index items_down;  // A group stands in columns of this many work-items, a power of two.
} Tasks;

// One row of a batch's table. Axpy's x and y take the places of A and C.
typedef struct {
  Index a_offset, b_offset, c_offset;
  Number alpha, beta;
} BatchItem;

// As Batch in families/batch.hpp.
typedef struct {
  Index item_count, has_table, a_stride, b_stride, c_stride;
} Spacing;

// One row of the table of grouped products. A is rows by depth, once it is transposed as flagged.
enum { kATransposed = 1, kAConjugated = 2, kBTransposed = 4, kBConjugated = 8 };
typedef struct {
  BatchItem place;
  Index rows, cols, depth;
  Index a_ld, b_ld, c_ld;
  Index flags;
  Index work_before;  // Of all earlier items, in the kernel set's own unit.
} GroupedItem;

enum {
  kMapScale,
  kMapCopy,
  kMapSwap,
  kMapAxpy,
  kMapRotate,
  kMapRotateModified,
  kMapHadamard,
  kMapAxpyBatched,
  kMapAxpby,
  kMapFill,
  kMapConvert  // A copy that goes through floats.
};
typedef struct {
  Index parts;  // CPU: each item of the batch is cut into this many pieces.
  Tasks tasks;  // GPU
  Index n;
  Spacing batch;
  Vector x, y, z;
  Number alpha, beta;
} MapArguments;

// One dense matrix of those that copy_items.cl copies.
typedef struct {
  Index from_offset, from_ld, to_offset, to_ld, rows, cols;
  Index elements_before;  // Of all earlier items.
} CopiedItem;
typedef struct {
  Index elements, elements_per_group, format;
  CopiedItem first;
  Spacing batch;  // The source takes the place of A, and the copy that of C.
  Number factor;
} CopyItemsArguments;

enum { kReduceDot, kReduceNorm, kReduceSum, kReduceSearch };
enum { kPartialBytes = 64 };
// A sum that several groups share takes two launches: one writes partial results, and one merges them.
enum { kStageWhole, kStagePartial, kStageMerge };
typedef struct {
  Index first_task, task_elements;  // GPU
  Index n, stage, partial_count, result_offset, result_format, absolute, least;
  Vector x, y;
} ReduceArguments;

typedef struct {
  Index modified;
  Index offsets[5];
} RotationArguments;

enum { kMatvecPlain, kMatvecTransposed, kMatvecMirrored };
typedef struct {
  Matrix a;
  Vector x, y;
  Number alpha, beta;
  Spacing batch;
} MatvecArguments;

typedef struct {
  Index row_parts, col_slope;  // CPU
  Tasks tasks;                 // GPU
  Matrix a;
  Vector x, y;
  Number alpha;
} RankUpdateArguments;

typedef struct {
  Index row_parts;  // CPU
  Tasks tasks;      // GPU
  Index fills;
  Matrix a, b;
  Number alpha;
} GatherArguments;

// NOLINTEND(modernize-use-using)

#ifdef __cplusplus
}  // namespace clblast::kernels
#endif

#endif  // CLBLAST_KERNEL_ARGUMENTS_H_
