// Work-items stride through the vector, then a group merges their results as a tree in a fixed order.
#include "kernels/common/partial.cl"
#include "kernels/gpu/tiles.cl"

#define RUN 8

INLINE Partial of_element(const ReduceArguments* a, global const stored* x, global const stored* y, Index i) {
  const value element = vector_element(x, a->x, i);
  if (OPERATION == kReduceSearch) {
    const real key = search_key(a, element);
    return partial(key, 0, 0, key == key ? i : -1);
  }
  const value term = OPERATION == kReduceDot ? value_times(element, vector_element(y, a->y, i)) : element;
  const real2 pair = (real2)(real_part(term), imaginary_part(term));
  if (OPERATION != kReduceNorm)
    return partial(a->absolute ? fabs(pair.x) : pair.x, a->absolute ? fabs(pair.y) : pair.y, 0, 0);
  const real squares = pair.x * pair.x + pair.y * pair.y;
  const real2 scaled = pair * norm_scale(squares);
  return in_norm_class(squares, scaled.x * scaled.x + scaled.y * scaled.y);
}

// `out` is the result, or the partial results. When merging, these come in as `y`.
kernel void reduce(ReduceArguments a, global const stored* x, global const stored* y, global stored* out) {
  local Partial tree[GROUP];
  Partial total = NOTHING;
  if (a.stage == kStageMerge) {
    FOR_EACH_OF_MINE(i, a.partial_count) total = merge(total, ((global const Partial*)y)[i]);
  } else {
    const Index step = get_global_size(0);
    real4 lost = 0;
    for (Index first = get_global_id(0); first < a.n; first += RUN * step) {
      Partial run = NOTHING;
      UNROLL for (int r = 0; r < RUN; ++r) {
        if (first + r * step < a.n) run = merge(run, of_element(&a, x, y, first + r * step));
      }
      accumulate(&total, &lost, run);
    }
  }
  tree[LOCAL_ID] = total;
  for (int reach = LOCAL_SIZE / 2; reach > 0; reach /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    if (LOCAL_ID < reach) tree[LOCAL_ID] = merge(tree[LOCAL_ID], tree[LOCAL_ID + reach]);
  }
  if (LOCAL_ID == 0) deliver(&a, x, out, tree[0]);
}
