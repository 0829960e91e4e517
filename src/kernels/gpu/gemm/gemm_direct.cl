// C = alpha A B + beta C for dense factors, with one work-item for each task. A group then holds as many tiny
// products as fit, whatever their size. ITEMS_DOWN, ITEMS_ACROSS and ITEMS_DEEP are 1.
#include "kernels/gpu/gemm/main_loop/direct.clh"

kernel void gemm_direct(PRODUCT_PARAMETERS) {
  const Task task = find_task(&p, get_global_id(0));
  if (task.rows == 0) return;
  const BatchItem item = item_of(&p, table, task);
  Accumulators accumulators;
  clear_accumulators(&accumulators);
  add_directly(&accumulators, &p, a_data, b_data, task, &item, depths_of(&p, task, &item));
  const Output out = OUTPUT_FOR(tile_of_c(&p, task, &item));
  store_accumulators(&out, &accumulators, /*is_direct=*/true);
}
