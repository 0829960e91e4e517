// C = alpha A B + beta C for dense factors on NVIDIA's tensor cores, with one work-group for each task.
// Built with MIXED, it stores any format, and also takes grouped products.
#include "kernels/gpu/gemm/gemm_fragments.clh"
#include "kernels/gpu/gemm/gemm_group.clh"
// This must come after the fragments.
#include "kernels/gpu/gemm/gemm_pipeline.clh"

// A work-item's sums lie in different columns. They become vectors by passing through local memory, as a slab
// with one block's columns from each warp. The even columns come first, which spreads them over the banks.
#define SLAB_PITCH (TILE_ROWS / LANES + SPARE)
#define RESULTS_EACH (TILE_ROWS / LANES * WARPS_ACROSS * BLOCK_COLS / FETCHERS)

INLINE uint slot_of_col(uint col) { return col % 2 * (BLOCK_COLS / 2) + col / 2; }

INLINE void store_slab(const Output* out, const Sums* sums, const int j, local vec* slab) {
  UNROLL for (int i = 0; i < BLOCKS_DOWN; ++i) {
    UNROLL for (int sum = 0; sum < 4; ++sum) {
      local real* column =
          (local real*)(slab + (WARP_ACROSS * BLOCK_COLS + slot_of_col(col_in_block(sum))) * SLAB_PITCH);
      column[row_of_block(i) + row_in_block(sum)] = sums->of[i][j][sum];
    }
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  Result results[STORED_TOGETHER];
  UNROLL for (int n = 0; n < RESULTS_EACH; ++n) {
    const uint number = FETCHER + n * FETCHERS;
    const uint vector = number % (TILE_ROWS / LANES), col = number / (TILE_ROWS / LANES);
    results[n].row = vector * LANES;
    results[n].col = col / BLOCK_COLS * WARP_COLS + j * BLOCK_COLS + col % BLOCK_COLS;
    results[n].sums =
        slab[(col / BLOCK_COLS * BLOCK_COLS + slot_of_col(col % BLOCK_COLS)) * SLAB_PITCH + vector];
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  if (out->tile.is_needed)
    store_results(out, results, RESULTS_EACH, out->tile.is_partial ? kStorePartial : kStoreLanes);
}

kernel __attribute__((reqd_work_group_size(FETCHERS, 1, 1))) void gemm_matrix_units(PRODUCT_PARAMETERS) {
  local union {
    Panels pair[2];
    vec slab[WARPS_ACROSS * BLOCK_COLS * SLAB_PITCH];
  } memory;
  local Tile kept;
  Buffers buffers = {memory.pair, 0};
  ProductArguments own = p;
  Task task;
  BatchItem item;
  if (MIXED && p.grouping.item_count > 0) {
    const Index work = (p.grouping.first_group + get_group_id(0)) * FETCHERS;
    task = enter_product(&own, find_entry(&own, table, work), work, FETCHERS, TILE_ROWS, TILE_COLS, &item);
  } else {
    task = find_task(&own, get_group_id(0));
    item = item_of(&own, table, task);
  }
  keep_tile(&kept, &own, task, &item);
  Sums sums;
  clear_sums(&sums);
  add_plain_term(&sums, &buffers, &own, a_data, b_data, task, &item);
  const Output out = OUTPUT_FOR(recall_tile(&kept));
#define STORE_SLAB(j) store_slab(&out, &sums, j, memory.slab)
  REPEAT(BLOCKS_ACROSS, STORE_SLAB)
}
