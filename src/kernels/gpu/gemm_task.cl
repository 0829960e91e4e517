// Finding a task: one tile of TILE_ROWS by TILE_COLS, of one item's C, over one slice of the depth.
#include "kernels/gpu/gemm_arguments.h"
#include "kernels/gpu/gemm_lanes.cl"

// The work-items that share a task.
#define FETCHERS (ITEMS_DOWN * ITEMS_ACROSS)

// The table is read only if there is one, and the partials only if the sums go there.
#define PRODUCT_PARAMETERS                                                                             \
  ProductArguments p, global const stored *a_data, global const stored *b_data, global stored *c_data, \
      global vec *partials, global const BatchItem *table

typedef struct {
  int row, col, item, slice;  // Counted from the piece's start.
  int rows, cols;             // No rows if there is nothing to do.
} Task;

// Divides the number, and returns the remainder.
INLINE int take_digit(uint* number, Divider base) {
  const uint quotient = mul_hi(2 * *number, (uint)base.multiplier) >> (uint)base.shift;
  const uint digit = *number - quotient * (uint)base.count;
  *number = quotient;
  return digit;
}

INLINE Index first_row_of(const ProductArguments* p, Task task) { return p->piece.first_row + task.row; }
INLINE Index first_col_of(const ProductArguments* p, Task task) { return p->piece.first_col + task.col; }

INLINE Task find_task(const ProductArguments* p, uint number) {
  Task task;
  const int row_in_band = take_digit(&number, p->order.band_height);
  task.col = take_digit(&number, p->order.tiles_across) * TILE_COLS;
  task.row =
      (take_digit(&number, p->order.bands) * (int)p->order.band_height.count + row_in_band) * TILE_ROWS;
  task.slice = take_digit(&number, p->order.slices);
  task.item = number;
  task.rows = MIN((int)p->piece.rows - task.row, TILE_ROWS);
  task.cols = MIN((int)p->piece.cols - task.col, TILE_COLS);
  const Index descent = first_row_of(p, task) - first_col_of(p, task);
  const bool misses_triangle = descent - TILE_COLS >= p->c.below || -descent - TILE_ROWS >= p->c.above;
  if (task.rows < 0 || task.item >= (int)p->piece.items || misses_triangle) task.rows = 0;
  return task;
}

// Its offsets are added to those of the Factors and the Target.
INLINE BatchItem item_of(const ProductArguments* p, global const BatchItem* table, Task task) {
  const Index item = p->piece.first_item + (task.rows > 0 ? task.item : 0);
  if (p->has_table) return table[item];
  const BatchItem strided = {item * p->a.item_stride, item * p->b.item_stride, item * p->c.item_stride,
                             p->alpha, p->beta};
  return strided;
}

// Empty where the factors must not be read.
INLINE Range depths_of(const ProductArguments* p, Task task, const BatchItem* item) {
  const Index first = p->first_depth + task.slice * (int)p->slice_depth;
  const bool is_read = task.rows > 0 && !is_zero(decode(item->alpha));
  return range(first, is_read ? MIN(first + p->slice_depth, p->depth_end) : first);
}

// A range that is no longer than a slice.
INLINE int count_of(Range depths) { return is_empty(depths) ? 0 : (int)size_of(depths); }
