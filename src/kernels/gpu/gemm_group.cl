// Finding a task among grouped products, each of which has its own sizes.
#include "kernels/gpu/gemm_task.cl"

// The last item that starts at or before this work-item's number.
INLINE global const GroupedItem* find_entry(const ProductArguments* p, global const BatchItem* table,
                                            Index work) {
  global const GroupedItem* entries = (global const GroupedItem*)table;
  Index count = p->grouping.item_count;
  NO_UNROLL while (count > 1) {
    const Index early = count >> 1;
    if (entries[early].work_before <= work) entries += early;
    count -= early;
  }
  return entries;
}

INLINE void take_factor(Factor* factor, Index ld, bool is_across, bool conjugated) {
  factor->ld = ld;
  factor->is_across = is_across;
  factor->conjugated = conjugated;
}

// Makes `p` and `item` describe the entry's product. Its tasks are tiles of this size, numbered down the
// columns, and each has `workers` work-items. `p` must be a copy of the argument, which PoCL lets all
// work-items share.
INLINE Task enter_product(ProductArguments* p, global const GroupedItem* entry, Index work, int workers,
                          int tile_rows, int tile_cols, BatchItem* item) {
  const int rows = entry->rows, cols = entry->cols, flags = entry->flags;
  *item = entry->place;
  p->depth = entry->depth;
  p->slice_depth = p->depth;
  p->may_read_ahead = LANES == 1 || (flags & kMayReadAhead) != 0;
  p->has_ragged_columns = ((rows | cols) & (LANES - 1)) != 0;
  take_factor(&p->first_term.a, entry->a_ld, flags & kATransposed, flags & kAConjugated);
  take_factor(&p->first_term.b, entry->b_ld, !(flags & kBTransposed), flags & kBConjugated);
  p->c.ld = entry->c_ld;

  const uint number = (uint)(work - entry->work_before) / workers;
  const uint tiles_down = (uint)(rows + tile_rows - 1) / tile_rows;
  const uint across = number / tiles_down;
  Task task = {.row = (number - across * tiles_down) * tile_rows, .col = across * tile_cols};
  // The last group may have work-items to spare.
  task.rows = task.col < cols ? MIN(rows - task.row, tile_rows) : 0;
  task.cols = MIN(cols - task.col, tile_cols);
  return task;
}
