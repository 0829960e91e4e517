// What the host passes to the GPU's product kernels, compiled on both sides as arguments.h is. Flags
// have 32 bits, which makes them cheaper to test, and come in pairs, so that no compiler pads them.
#ifndef CLBLAST_KERNEL_GPU_GEMM_ARGUMENTS_H_
#define CLBLAST_KERNEL_GPU_GEMM_ARGUMENTS_H_

#include "kernels/common/arguments.h"

#ifdef __cplusplus
#include <type_traits>

namespace clblast::kernels {
#endif

// NOLINTBEGIN(modernize-use-using): OpenCL C has no `using`.

// For n below 2^31, n / count is the high word of 2 n * multiplier, shifted right.
typedef struct {
  Index count, multiplier, shift;
} Divider;

// A, or the transpose of B, so that both are rows by depth. Memory runs down the rows, or across them.
typedef struct {
  Index offset, ld, item_stride;
  int is_across, conjugated;
} Factor;

// A kernel is built for one direction of a factor's memory, or reads it from the Factor.
enum { kRunsDown, kRunsAcross, kRunsEitherWay };

// Likewise, it may know whether the vectors of both factors are aligned.
enum { kAlignmentUnknown, kAligned, kMisaligned };

enum { kNoTriangle, kTriangleInA, kTriangleInB };
enum { kDiagonalStored, kDiagonalReal, kDiagonalUnit, kDiagonalAbsent };

// Which factor is triangular, if one is.
typedef struct {
  int place, diagonal;
  int ends_at_diagonal;   // A row has the depths up to its own number, or else those from it.
  int conjugates_mirror;  // For the other triangle, if that is added.
} TriangleShape;

// A mirrored factor is the sum of two triangles. A rank-2k update adds the mirror image of the product.
enum { kOneTerm, kAddsOtherTriangle, kAddsMirrorImage };

typedef struct {
  Index offset, ld, item_stride, below, above;
} Target;

// The part of C that one launch computes.
typedef struct {
  Index first_row, rows, first_col, cols, first_item, items;
} Piece;

// Tasks count through a band's rows of tiles, its columns, the bands, the slices of the depth and the items.
// Bands keep the tiles that run together close to a square, which shares most through the cache.
typedef struct {
  Divider band_height, tiles_across, bands, slices;
} TaskOrder;

// Where slices leave their sums: one matrix for each slice of each item. The steps are in vectors.
typedef struct {
  Index slices, ld, stride;
} Partials;

typedef struct {
  Piece piece;
  TaskOrder order;
  Index first_depth, depth_end, slice_depth;
  int continues;   // Earlier depths have been summed already.
  int is_partial;  // The sums go to the partials.
  int has_table;
  int terms;
  int may_read_ahead;  // A vector that starts in any of a factor's columns but the last may run past its end.
  int has_ragged_columns;  // Some vector does so.
  int is_c_hermitian;
  int sharers;  // Work-items that merge one vector of the partials.
  Factor a, b;
  TriangleShape triangle;
  Number a_scale;  // Takes the place of alpha where the two terms need it and its conjugate.
  Target c;
  Partials partials;
  Number alpha, beta;
  Image image;  // Stands in for A in a convolution.
} ProductArguments;

// NOLINTEND(modernize-use-using)

#ifdef __cplusplus
static_assert(std::has_unique_object_representations_v<ProductArguments>, "It has padding.");
}  // namespace clblast::kernels
#endif

#endif  // CLBLAST_KERNEL_GPU_GEMM_ARGUMENTS_H_
