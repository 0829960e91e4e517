// Sharing work out over a GPU. Neighbouring work-items always take neighbouring elements, and nothing assumes
// that any of them run in step.
#include "kernels/common/scalar.cl"

#define LOCAL_ID ((int)get_local_id(0))
#define LOCAL_SIZE ((int)get_local_size(0))
#define FOR_EACH_OF_MINE(i, count) for (Index i = get_global_id(0); i < (count); i += get_global_size(0))
#define FOR_EACH_OF_OURS(i, count) for (Index i = get_group_id(0); i < (count); i += get_num_groups(0))

// A work-item's share of one tile of a matrix: one row, and every `col_step`-th of some columns.
typedef struct {
  Index row;
  Range cols;
  int col_step;
} Strip;

INLINE Index tile_count(Tiling tiling, Index rows, Index cols) {
  return ceil_div(rows, tiling.rows) * ceil_div(cols, tiling.cols);
}

// Empty if the work-item's row is outside the matrix.
INLINE Strip strip_of(Tiling tiling, Index rows, Index cols, Index tile) {
  const Index tiles_down = ceil_div(rows, tiling.rows);
  const Index row = tile % tiles_down * tiling.rows + LOCAL_ID % (int)tiling.rows;
  const Index first_col = tile / tiles_down * tiling.cols;
  const Strip strip = {
      row,
      {first_col + LOCAL_ID / (int)tiling.rows, row < rows ? MIN(cols, first_col + tiling.cols) : 0},
      LOCAL_SIZE / (int)tiling.rows};
  return strip;
}

#define FOR_EACH_COLUMN(j, strip) \
  for (Index j = (strip).cols.begin; j < (strip).cols.end; j += (strip).col_step)
