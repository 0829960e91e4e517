// As gemm.cl, for small dense products. It compiles in far less time, and serves every such shape.
#include "kernels/cpu/gemm/direct.clh"
#include "kernels/cpu/gemm/tasks.clh"

// A kernel that REPEATS takes several tiny items together, a tile at a time.
#define MOST_ITEMS_TOGETHER (REPEATS ? 32 : 1)

INLINE int items_together(const Product* p, Index most) {
  const Block c = {.rows = p->c.rows, .format = p->c.format};
  if (!REPEATS || p->k == 0 || p->c.cols > CHUNK_COLS || !can_write_in_place(&c)) return 1;
  return MIN(MIN(DEPTH / LANES / vectors_for(p->k), MOST_ITEMS_TOGETHER), most);
}

INLINE Index multiply_part(const GemmArguments* a, const LocalMemory* memory, Product p,
                           global stored* c_data, global stored* extra, Task task, Index most) {
  global const BatchItem* table = (global const BatchItem*)extra + task.item;
  const BatchItem here = {.a_offset = p.a.offset,
                          .b_offset = p.b.offset,
                          .c_offset = p.c.offset,
                          .alpha = a->alpha,
                          .beta = a->beta};
  const int count = items_together(&p, most);
  TileItem items[MOST_ITEMS_TOGETHER];
  const TileItem first = {.alpha = p.alpha, .beta = p.beta, .steps = p.k};
  items[0] = first;
  SCALAR_LOOP for (int i = 1; i < count; ++i) {
    const BatchItem there = find_item(&a->spacing, table, here, i);
    items[i].a = there.a_offset - here.a_offset;
    items[i].b = there.b_offset - here.b_offset;
    items[i].c = there.c_offset - here.c_offset;
    items[i].alpha = decode(there.alpha);
    items[i].beta = decode(there.beta);
    items[i].steps = is_zero(items[i].alpha) ? 0 : p.k;
  }
  Upcoming next;
  const bool foresees = !REPEATS && task.item + 1 < a->spacing.item_count && is_worth_foreseeing(&p);
  if (foresees) {
    const BatchItem there = find_item(&a->spacing, table, here, 1);
    Product following = p;
    move_to(&following, &there);
    next = upcoming(&following, c_data);
  }
  multiply_directly(memory, &p, c_data, task.rows, task.cols, items, count, foresees ? &next : 0);
  return count;
}

// Each buffer argument costs host time, so there is a fourth only where there may be a table.
kernel void gemm_small(GemmArguments a, global const stored* a_data, global const stored* b_data,
                       global stored* c_data
#if TAKES_TABLE
                       ,
                       global stored* table
#endif
) {
#if !TAKES_TABLE
  global stored* table = c_data;
#endif
  DECLARE_LOCAL_MEMORY(memory);
  ALONE_IN_GROUP;
  run_tasks(&a, &memory, a_data, b_data, c_data, table, get_group_id(0), get_num_groups(0));
}
