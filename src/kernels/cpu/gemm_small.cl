// As gemm.cl, for small dense products. It compiles in far less time, and serves every such shape.
#include "kernels/cpu/direct.cl"
#include "kernels/cpu/gemm_tasks.cl"

INLINE void multiply_part(const GemmArguments* a, const Room* room, Product p, global stored* c_data,
                          global stored* extra, Task task) {
  Upcoming next;
  const bool foresees = task.item + 1 < a->spacing.item_count && is_worth_foreseeing(&p);
  if (foresees) {
    const BatchItem here = {.a_offset = p.a.offset, .b_offset = p.b.offset, .c_offset = p.c.offset};
    const BatchItem there = find_item(&a->spacing, (global const BatchItem*)extra + task.item, here, 1);
    Product following = p;
    move_to(&following, &there);
    next = upcoming(&following, c_data);
  }
  multiply_directly(room, &p, c_data, task.rows, task.cols, foresees ? &next : 0);
}

// Each buffer argument costs host time, so there is a fourth only for a table.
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
  DECLARE_ROOM(room);
  ALONE_IN_GROUP;
  run_tasks(&a, &room, a_data, b_data, c_data, table, get_group_id(0), get_num_groups(0));
}
