// C = alpha A B + beta C for dense factors on matrix units, with one work-group for each task. For narrow
// factors it is built with MIXED: it then stores any format, and takes grouped products too.
// ITEMS_DOWN is the size of a wave times the waves that stand down the tile.
#include "kernels/gpu/gemm/grouped_task.clh"
#include "kernels/gpu/gemm/matrix_units/interleaved.clh"
#include "kernels/gpu/gemm/matrix_units/nvidia.clh"
// This must come after those.
#include "kernels/gpu/gemm/main_loop/pipeline.clh"

kernel __attribute__((reqd_work_group_size(GROUP, 1, 1))) WAVE_ATTRIBUTE void gemm_matrix_units(
    PRODUCT_PARAMETERS) {
  local vec memory[LOCAL_VECTORS];
  local Tile kept;
  Buffers buffers = {memory, 0};
  ProductArguments own = p;
  Task task;
  BatchItem item;
  if (MIXED && p.grouping.item_count > 0) {
    const Index work = (p.grouping.first_group + get_group_id(0)) * GROUP;
    task = enter_product(&own, find_entry(&own, table, work), work, GROUP, TILE_ROWS, TILE_COLS, &item);
  } else {
    task = find_task(&own, get_group_id(0));
    item = item_of(&own, table, task);
  }
  keep_tile(&kept, &own, task, &item);
  Accumulators accumulators;
  clear_accumulators(&accumulators);
  add_dense_product(&accumulators, &buffers, &own, a_data, b_data, task, &item);
  const Output out = OUTPUT_FOR(recall_tile(&kept));
  store_tile(&out, &accumulators, memory);
}
