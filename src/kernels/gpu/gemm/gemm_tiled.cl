// C = alpha A B + beta C, with one work-group for each task.
#include "kernels/gpu/gemm/main_loop/structure.clh"

kernel __attribute__((reqd_work_group_size(GROUP, 1, 1))) void gemm_tiled(PRODUCT_PARAMETERS) {
  local vec memory[LOCAL_VECTORS];
  local Tile kept;
  Buffers buffers = {memory, 0};
  const Task task = find_task(&p, get_group_id(0));
  const BatchItem item = item_of(&p, table, task);
  keep_tile(&kept, &p, task, &item);
  Accumulators accumulators;
  clear_accumulators(&accumulators);
#if STRUCTURED
  add_summands(&accumulators, &buffers, &p, a_data, b_data, task, &item);
#else
  add_dense_product(&accumulators, &buffers, &p, a_data, b_data, task, &item);
#endif
  const Output out = OUTPUT_FOR(recall_tile(&kept));
  store_tile(&out, &accumulators, memory);
}
