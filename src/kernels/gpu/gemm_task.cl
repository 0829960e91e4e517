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
  int row, col, item, slice;
  int rows, cols;  // No rows if there is nothing to do.
} Task;

// Divides the number, and returns the remainder.
INLINE int take_digit(uint* number, Divider base) {
  const uint quotient = mul_hi(2 * *number, base.multiplier) >> base.shift;
  const uint digit = *number - quotient * base.count;
  *number = quotient;
  return digit;
}

INLINE Task find_task(const ProductArguments* p, uint number) {
  Task task;
  const int row_in_band = take_digit(&number, p->order.band_height);
  task.col = take_digit(&number, p->order.tiles_across) * TILE_COLS;
  task.row = (take_digit(&number, p->order.bands) * p->order.band_height.count + row_in_band) * TILE_ROWS;
  task.slice = take_digit(&number, p->order.slices);
  task.item = number;
  const int descent = task.row - task.col;
  const bool meets_triangle =
      (descent + TILE_ROWS > p->c.least_descent) & (descent - TILE_COLS + 1 < p->c.descent_end);
  task.rows = meets_triangle & (task.item < p->items) ? MAX(MIN(p->rows - task.row, TILE_ROWS), 0) : 0;
  task.cols = MIN(p->cols - task.col, TILE_COLS);
  return task;
}

// Its offsets are added to those of the Factors and the Target.
INLINE BatchItem item_of(const ProductArguments* p, global const BatchItem* table, Task task) {
  const uint item = task.rows > 0 ? task.item : 0;
  if (p->has_table) return table[p->first_item + item];
  const BatchItem strided = {item * p->a_stride, item * p->b_stride, item * p->c_stride, p->alpha, p->beta};
  return strided;
}

// Empty where the factors must not be read.
INLINE Span depths_of(const ProductArguments* p, Task task, const BatchItem* item) {
  const int first = task.slice * p->slice_depth;
  const bool is_read = task.rows > 0 && !is_zero(decode(item->alpha));
  return span(first, is_read ? MIN(first + p->slice_depth, p->depth) : first);
}
