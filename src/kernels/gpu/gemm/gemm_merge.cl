// Adds up the partial sums that the splits of a product have left, in a fixed order, and stores them in C.
#include "kernels/gpu/gemm/epilogue.clh"

kernel void gemm_merge(PRODUCT_PARAMETERS) {
  local vec shares[MOST_ITEMS];
  const uint id = get_local_id(0), sharers = p.partials.sharers;
  const uint vectors = (uint)get_local_size(0) / sharers;
  Task task = find_task(&p, (uint)get_group_id(0) * vectors + id % vectors);
  const int splits = task.rows > 0 ? p.partials.splits : 0;
  vec sum = (vec)(0);
  UNROLL_4 for (task.split = id / vectors; task.split < splits; task.split += sharers) sum +=
      partials[partial_offset_of(&p, task)];
  shares[id] = sum;
  barrier(CLK_LOCAL_MEM_FENCE);
  if (id >= vectors) return;

  Sums sums = {0, 0, sum};
  for (uint sharer = 1; sharer < sharers; ++sharer) sums.of += shares[sharer * vectors + id];
  const BatchItem item = item_of(&p, table, task);
  const Output out = OUTPUT_FOR(tile_of_c(&p, task, &item));
  if (out.tile.is_needed) store_sums(&out, &sums, 1, kStoreLanes);
}
