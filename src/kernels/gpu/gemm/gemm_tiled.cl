// C = alpha A B + beta C, with one work-group for each task.
#include "kernels/gpu/gemm/gemm_structure.clh"

kernel __attribute__((reqd_work_group_size(FETCHERS, 1, 1))) void gemm_tiled(PRODUCT_PARAMETERS) {
  local Panels pair[2];
  local Tile kept;
  Buffers buffers = {pair, 0};
  const Task task = find_task(&p, get_group_id(0));
  const BatchItem item = item_of(&p, table, task);
  keep_tile(&kept, &p, task, &item);
  Sums sums;
  clear_sums(&sums);
#if STRUCTURED
  add_terms(&sums, &buffers, &p, a_data, b_data, task, &item);
#else
  add_plain_term(&sums, &buffers, &p, a_data, b_data, task, &item);
#endif
  const Output out = OUTPUT_FOR(recall_tile(&kept));
  store_sums(&out, &sums, /*is_direct=*/false);
}
