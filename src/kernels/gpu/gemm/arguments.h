// What the host passes to the GPU's product kernels, compiled on both sides as arguments.h is. A launch
// computes one piece of C over one round of the depth, and counts from their starts, so positions fit in 32
// bits. Fields of that size come in even numbers, so that no compiler pads them.
#ifndef CLBLAST_KERNEL_GPU_GEMM_ARGUMENTS_H_
#define CLBLAST_KERNEL_GPU_GEMM_ARGUMENTS_H_

#include "kernels/common/arguments.h"

#ifdef __cplusplus
#include <type_traits>

namespace clblast::kernels {
#endif

// NOLINTBEGIN(modernize-use-using): OpenCL C has no `using`.

// A kernel is built for one direction of a factor's memory, or reads it from the Factor.
enum { kRunsDown, kRunsAcross, kRunsEitherWay };

enum { kDiagonalStored, kDiagonalReal, kDiagonalUnit, kDiagonalAbsent };

// Further than any launch reaches, with room to add positions.
enum { kFar = 1 << 28 };

// A, or the transpose of B, so that both are rows by depth. Memory runs down the rows, or across them.
typedef struct {
  Index offset, ld;
  int is_across, conjugated;
} Factor;

typedef struct {
  int diagonal_kind;
  int ends_at_diagonal;  // A row has the depths up to the diagonal, or else those from it.
} TriangleShape;

// A product of dense or triangular factors. A mirrored factor makes two, one for each of its triangles, and
// so does a rank-2k update.
typedef struct {
  Factor a, b;
  TriangleShape triangle;
} Summand;

// C. Its diagonals are numbered by row less column.
typedef struct {
  Index offset, ld;
  int first_diagonal, diagonal_end;
  int real_diagonal;  // Where imaginary parts are dropped.
  int continues;      // It holds the sums of earlier rounds.
} Target;

// Tasks count through a band's rows of tiles, its columns, the bands, the splits of the depth and the items.
// Bands keep the tiles that run together close to a square, which shares most through the cache.
typedef struct {
  Denominator band_height, tiles_across, bands, splits;
} TaskOrder;

// Where splits leave their sums: one matrix for each split of each item. The steps are in vectors.
typedef struct {
  int splits, ld, stride;
  int sharers;  // Work-items that merge one vector.
} Partials;

// Of the buffers.
typedef struct {
  Index a, b, c;
} Formats;

// Grouped products. Work is counted in work-items. The table's items that take whole work-groups come first.
typedef struct {
  Index item_count;  // Zero unless the products are grouped.
  Index first_group, tiled_groups;
  Index round_depth;  // No sum runs over more terms.
} Grouping;

// In a GroupedItem's flags: as `may_read_ahead`.
enum { kMayReadAhead = 1 << 16 };

typedef struct {
  int rows, cols, items, depth, split_depth;
  int has_table;
  int is_partial;          // The sums go to the partials.
  int may_read_ahead;      // A load may cross the end of any of a factor's columns but the last.
  int has_ragged_columns;  // Some load would.
  int summand_count;
  int swaps_buffers;  // For the second summand, which also conjugates `a_scale`.
  int has_triangle, is_triangle_in_a;
  int first_diagonal_depth;  // Where the triangle's first row meets the diagonal.
  TaskOrder order;
  Partials partials;
  Summand first_summand, second_summand;
  Target c;
  Index first_item, a_stride, b_stride, c_stride;
  Number alpha, beta;
  Number a_scale;  // Takes the place of alpha where the two summands need it and its conjugate.
  Image image;     // Stands in for A in a convolution,
  Index first_image_row, first_image_col;  // from here on.
  // Intel's GPUs keep a struct in registers as far as the last field that is read, so these come last.
  Formats formats;
  Grouping grouping;
} ProductArguments;

// NOLINTEND(modernize-use-using)

#ifdef __cplusplus
static_assert(std::has_unique_object_representations_v<ProductArguments>, "It has padding.");
}  // namespace clblast::kernels
#endif

#endif  // CLBLAST_KERNEL_GPU_GEMM_ARGUMENTS_H_
