// Grouped products. The first work-groups each take a tile of a large product. In the rest, each work-item
// has a tile of a small one to itself. ITEMS_DEEP is 1.
#include "kernels/gpu/gemm/grouped_task.clh"
#include "kernels/gpu/gemm/main_loop/direct.clh"
#include "kernels/gpu/gemm/main_loop/layers.clh"
// This must come after those.
#include "kernels/gpu/gemm/main_loop/pipeline.clh"

// Where vectors must not read ahead, the last few depths come apart: a lone panel is tested lane by lane. The
// entry is read afresh, so that nothing of it waits in registers for the next round.
INLINE void add_round(Accumulators* accumulators, Buffers* buffers, ProductArguments* p,
                      global const stored* a_data, global const stored* b_data,
                      global const GroupedItem* entry, Index work, Span round) {
  int first = round.begin;
  NO_UNROLL for (bool has_more = true; has_more;) {
    BatchItem item;
    const Task task = enter_product(p, entry, work, GROUP, TILE_ROWS, TILE_COLS, &item);
    const Sources sources = dense_sources_of(p, a_data, b_data, task, &item);
    has_more = !p->may_read_ahead && first < round.end - LANES;
    const Span part = span(first, has_more ? round.end - LANES : round.end);
    first = part.end;
    add_depths(accumulators, buffers, p, task, &sources, part);
  }
}

// The rounds of a long sum add up in C, where each work-item reads only what it has stored itself. Without
// `has_task` the group only goes through the motions.
INLINE void compute_in_group(PRODUCT_PARAMETERS, Index work, bool has_task, local vec* memory,
                             local Tile* kept) {
  Buffers buffers = {memory, 0};
  global const GroupedItem* entry = find_entry(&p, table, work);
  BatchItem item;
  Task task = enter_product(&p, entry, work, GROUP, TILE_ROWS, TILE_COLS, &item);
  if (!has_task) task.rows = 0;
  keep_tile(kept, &p, task, &item);
  const int depth = depths_of(&p, task, &item).end, round_depth = p.grouping.round_depth;
  NO_UNROLL for (int first = 0; first < MAX(depth, 1); first += round_depth) {
    Accumulators accumulators;
    clear_accumulators(&accumulators);
    add_round(&accumulators, &buffers, &p, a_data, b_data, entry, work,
              span(first, MIN(first + round_depth, depth)));
    if (first > 0 && get_local_id(0) == 0) kept->beta = ONE;
    const Output out = OUTPUT_FOR(recall_tile(kept));
    store_accumulators(&out, &accumulators, /*is_direct=*/false);
  }
}

// The depth is at most one round.
INLINE void compute_directly(PRODUCT_PARAMETERS, Index work) {
  p.is_partial = false;  // As a constant, it leaves out the code for partial sums.
  BatchItem item;
  const Task task = enter_product(&p, find_entry(&p, table, work), work, 1, OWN_ROWS, OWN_COLS, &item);
  Accumulators accumulators;
  clear_accumulators(&accumulators);
  add_directly(&accumulators, &p, a_data, b_data, task, &item, depths_of(&p, task, &item));
  const Output out = OUTPUT_FOR(tile_of_c(&p, task, &item));
  store_accumulators(&out, &accumulators, /*is_direct=*/true);
}

kernel __attribute__((reqd_work_group_size(GROUP, 1, 1))) void gemm_grouped(PRODUCT_PARAMETERS) {
  local vec memory[LOCAL_VECTORS];
  local Tile kept;
  const Index group = p.grouping.first_group + get_group_id(0);
  const bool is_tiled = group < p.grouping.tiled_groups;
  if (TRIPS((int)is_tiled))
    compute_in_group(p, a_data, b_data, c_data, partials, table, group * GROUP, is_tiled, memory, &kept);
  if (!is_tiled) compute_directly(p, a_data, b_data, c_data, partials, table, group * GROUP + ITEM);
}
