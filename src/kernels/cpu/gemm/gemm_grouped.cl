// Products of different sizes. Each group takes an equal stretch of the table's work, and with it a part of
// any large item that lies across the stretch's ends.
#include "kernels/cpu/gemm/blocked.clh"
#include "kernels/cpu/gemm/direct.clh"

INLINE Matrix dense_matrix(Index rows, Index cols, Index ld, Index format, bool is_transposed,
                           bool is_conjugated) {
  Matrix m = {.ld = ld,
              .rows = is_transposed ? cols : rows,
              .cols = is_transposed ? rows : cols,
              .transposed = is_transposed,
              .conjugated = is_conjugated,
              .format = format};
  m.below = m.rows - 1;
  m.above = m.cols - 1;
  return m;
}

INLINE Product product_of(const GroupedArguments* a, global const GroupedItem* item,
                          global const stored* a_data, global const stored* b_data) {
  const Index flags = item->flags;
  Product p = {.a_data = a_data,
               .b_data = b_data,
               .a = dense_matrix(item->rows, item->depth, item->a_ld, a->a_format, flags & kATransposed,
                                 flags & kAConjugated),
               .b = dense_matrix(item->depth, item->cols, item->b_ld, a->b_format, flags & kBTransposed,
                                 flags & kBConjugated),
               .c = dense_matrix(item->rows, item->cols, item->c_ld, a->c_format, false, false),
               .k = item->depth};
  const BatchItem place = item->place;
  move_to(&p, &place);
  return p;
}

// The last item that starts at or before `work`.
INLINE Index item_at(global const GroupedItem* table, Index count, Index work) {
  Range candidates = range(0, count);
  NO_UNROLL while (size_of(candidates) > 1) {
    const Index middle = (candidates.begin + candidates.end) / 2;
    candidates =
        table[middle].work_before <= work ? range(middle, candidates.end) : range(candidates.begin, middle);
  }
  return candidates.begin;
}

// Where a side of an item is cut, if its work is cut at `work`. The groups on both sides find the same place.
INLINE Index cut_at(Index work, Range item_work, Index side, Index grain) {
  if (work <= item_work.begin) return 0;
  if (work >= item_work.end) return side;
  const float done = (float)(work - item_work.begin) / (float)size_of(item_work);
  return MIN(side, (Index)(done * (float)side / (float)grain + 0.5f) * grain);
}

OUTLINE void run_items(const GroupedArguments* arguments, const LocalMemory* own_memory,
                       global const stored* a_data, global const stored* b_data, global stored* c_data,
                       global const GroupedItem* table, Range work) {
  const GroupedArguments a = *arguments;
  const LocalMemory memory = *own_memory;
  NO_UNROLL for (Index i = item_at(table, a.count, work.begin);
                 i < a.count && table[i].work_before < work.end; ++i) {
    const Product p = product_of(&a, table + i, a_data, b_data);
    const Range item_work = range(table[i].work_before, i + 1 < a.count ? table[i + 1].work_before : a.work);
    Range rows = range(0, p.c.rows);
    Range cols = range(0, p.c.cols);
    if (item_work.begin < work.begin || item_work.end > work.end) {
      const bool cuts_rows = rows.end > cols.end;
      const Index side = cuts_rows ? rows.end : cols.end;
      const Index grain = cuts_rows ? LANES : TILE_COLS;
      const Range part =
          range(cut_at(work.begin, item_work, side, grain), cut_at(work.end, item_work, side, grain));
      if (is_empty(part)) continue;
      if (cuts_rows) rows = part;
      if (!cuts_rows) cols = part;
    }
    if (size_of(rows) <= BLOCK_ROWS && p.k <= DEPTH) {
      const Product following = product_of(&a, table + MIN(i + 1, a.count - 1), a_data, b_data);
      TileItem only = {.steps = p.k};
      Upcoming next = upcoming(&following, c_data);
      multiply_directly(&memory, &p, c_data, rows, cols, &only, 1, CLANG_ON_CPU ? &next : 0);
    } else {
      Product large = p;  // A copy, so that the original can stay in registers.
      multiply_in_blocks(own_memory, &large, /*terms=*/1, c_data, rows, cols);
    }
  }
}

kernel void gemm_grouped(GroupedArguments a, global const stored* a_data, global const stored* b_data,
                         global stored* c_data, global const GroupedItem* table) {
  DECLARE_LOCAL_MEMORY(memory);
  ALONE_IN_GROUP;
  const Index stretch = ceil_div(a.work, get_num_groups(0));
  const Index begin = stretch * get_group_id(0);
  run_items(&a, &memory, a_data, b_data, c_data, table, range(begin, begin + stretch));
}
