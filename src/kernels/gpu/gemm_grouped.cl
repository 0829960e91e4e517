// Grouped products. The first work-groups each take a tile of a large product. In the rest, each work-item
// has a tile of a small one to itself.
#include "kernels/gpu/gemm_direct_loop.cl"
#include "kernels/gpu/gemm_group.cl"
#include "kernels/gpu/gemm_panels.cl"
// This must come after the panels.
#include "kernels/gpu/gemm_pipeline.cl"

// No other launch follows, so the rounds of a long sum add up in registers. Where vectors must not read
// ahead, the last few depths are a round of their own: its one panel is tested lane by lane.
INLINE Span round_from(const ProductArguments* p, int first, Span depths) {
  const int safe_end = p->may_read_ahead ? depths.end : depths.end - LANES;
  return span(first, first < safe_end ? MIN(first + (int)p->grouping.round_depth, safe_end) : depths.end);
}

INLINE void store_totals(Output out, const Sums* totals, const bool is_direct) {
  // Said here, so that the code for partial sums is left out.
  out.tile.is_partial = false;
  store_sums(&out, totals, is_direct);
}

// Without `has_task` it only goes through the motions.
INLINE void compute_in_group(PRODUCT_PARAMETERS, Index work, bool has_task, local Panels* pair,
                             local Tile* kept) {
  Buffers buffers = {pair, 0};
  BatchItem item;
  Task task = enter_group(&p, table, work, FETCHERS, TILE_ROWS, TILE_COLS, &item);
  if (!has_task) task.rows = 0;
  keep_tile(kept, &p, task, &item);
  const Span depths = depths_of(&p, task, &item);
  const Sources sources = sources_of(&p.first_term, a_data, b_data, task, &item);
  Sums totals, sums;
  clear_sums(&totals);
  NO_UNROLL for (int first = 0; first < TRIPS(depths.end);) {
    const Span round = round_from(&p, first, depths);
    first = TRIPS(round.end);
    clear_sums(&sums);
    add_depths(&sums, &buffers, &p, task, &sources, round);
    add_sums(&totals, &sums);
  }
  store_totals(output_of(&p, c_data, partials, recall_tile(kept)), &totals, /*is_direct=*/false);
}

// The depth is at most one round.
INLINE void compute_directly(PRODUCT_PARAMETERS, Index work) {
  BatchItem item;
  const Task task = enter_group(&p, table, work, 1, OWN_ROWS, OWN_COLS, &item);
  Sums sums;
  clear_sums(&sums);
  add_directly(&sums, &p, a_data, b_data, task, &item, depths_of(&p, task, &item));
  store_totals(output_of(&p, c_data, partials, tile_of_c(&p, task, &item)), &sums, /*is_direct=*/true);
}

kernel __attribute__((reqd_work_group_size(FETCHERS, 1, 1))) void gemm_grouped(PRODUCT_PARAMETERS) {
  local Panels pair[2];
  local Tile kept;
  const Index group = p.grouping.first_group + get_group_id(0);
  const bool is_tiled = group < p.grouping.tiled_groups;
  if (TRIPS((int)is_tiled))
    compute_in_group(p, a_data, b_data, c_data, partials, table, group * FETCHERS, is_tiled, pair, &kept);
  if (!is_tiled) compute_directly(p, a_data, b_data, c_data, partials, table, group * FETCHERS + FETCHER);
}
