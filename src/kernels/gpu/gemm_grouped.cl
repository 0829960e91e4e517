// Grouped products. The first work-groups each take a tile of a large product. In the rest, each work-item
// has a tile of a small one to itself.
#include "kernels/gpu/gemm_direct_loop.cl"
#include "kernels/gpu/gemm_group.cl"
#include "kernels/gpu/gemm_panels.cl"
// This must come after the panels.
#include "kernels/gpu/gemm_pipeline.cl"

kernel __attribute__((reqd_work_group_size(FETCHERS, 1, 1))) void gemm_grouped(PRODUCT_PARAMETERS) {
  local Panels pair[2];
  Buffers buffers = {pair, 0};
  const Index group = p.grouping.first_group + get_group_id(0);
  const bool is_direct = group >= p.grouping.tiled_groups;
  ProductArguments own = p;
  own.is_partial = false;
  BatchItem item;
  const Task task =
      enter_group(&own, table, group * FETCHERS + (is_direct ? FETCHER : 0), is_direct ? 1 : FETCHERS,
                  is_direct ? OWN_ROWS : TILE_ROWS, is_direct ? OWN_COLS : TILE_COLS, &item);
  const Span depths = depths_of(&own, task, &item);
  const int round_depth = p.grouping.round_depth;
  // No other launch follows, so the rounds add up in registers.
  Sums totals, sums;
  clear_sums(&totals);

  const Span tiled = is_direct ? span(0, 0) : depths;
  NO_UNROLL for (int first = 0; first < TRIPS(tiled.end); first += round_depth) {
    const Sources sources = sources_of(&own.first_term, a_data, b_data, task, &item);
    clear_sums(&sums);
    add_depths(&sums, &buffers, &own, task, &sources, overlap(tiled, span(first, first + round_depth)));
    if (!is_direct) add_sums(&totals, &sums);
  }
  NO_UNROLL for (int first = 0; first < (is_direct ? depths.end : 0); first += round_depth) {
    clear_sums(&sums);
    add_directly(&sums, &own, a_data, b_data, task, &item, overlap(depths, span(first, first + round_depth)));
    add_sums(&totals, &sums);
  }
  const Output out = output_of(&own, c_data, partials, tile_of_c(&own, task, &item));
  store_sums(&out, &totals, is_direct);
}
