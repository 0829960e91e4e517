// Each group reduces one stretch of the vector, a block at a time. A block fits the first-level cache, so a
// second look at it is cheap.
#include "kernels/common/partial.clh"
#include "kernels/cpu/support/stream.clh"

#define BLOCK (128 * LANES)
#define CHAINS 4

// Groups share a vector out in multiples of this many elements: whole turns of the chains.
#define REDUCE_GRAIN 64

typedef struct {
  vec straight, across;
} Accumulators;

typedef struct {
  const ReduceArguments* a;
  global const stored* x;
  global const stored* y;
  real scale;
} Inputs;

INLINE vec keys_of(const ReduceArguments* a, real scale, vec v) {
  if (COMPLEX || a->absolute) v = fabs(v);
  v *= a->least ? -scale : scale;
  return COMPLEX ? v + crossed(v) : v;
}

// A NaN in `b` is passed over.
#define GREATER(a, b) ((b) > (a) ? (b) : (a))

INLINE vec load_part(global const stored* data, Vector v, Index i, int count, bool is_contiguous) {
  const Index format = OPERATION == kReduceDot ? v.format : kFormatOwn;
  if (is_contiguous) stream_ahead(format, data, v.offset + i);
  if (is_contiguous || (OPERATION == kReduceDot && v.inc == 1 && count == LANES))
    return vec_load_as(format, data, v.offset + i);
  return vec_gather(format, data, position(v, i), v.inc, count);
}

INLINE Accumulators take(const Inputs* in, Accumulators sums, Index i, int count, bool is_contiguous) {
  const ReduceArguments* a = in->a;
  vec x = load_part(in->x, a->x, i, count, is_contiguous);
  if (OPERATION == kReduceSearch) {
    const vec keys = keys_of(a, in->scale, x);
    sums.straight = GREATER(sums.straight, keys);
    return sums;
  }
  x = keep_lanes_below(count, x);
  if (OPERATION == kReduceDot) {
    const vec y = keep_lanes_below(count, load_part(in->y, a->y, i, count, is_contiguous));
    sums.straight += x * y;
    if (COMPLEX) sums.across += x * crossed(y);
  } else if (OPERATION == kReduceNorm) {
    x *= in->scale;
    sums.straight += x * x;
  } else {
    sums.straight += a->absolute ? fabs(x) : x;
  }
  return sums;
}

// The two numbers that describe a block: re and im, or two halves of a sum or of a maximum.
OUTLINE real2 scan(const Inputs* inputs, Range block) {
  const ReduceArguments a = *inputs->a;
  const Inputs in = {.a = &a, .x = inputs->x, .y = inputs->y, .scale = inputs->scale};
  const Accumulators start = {(vec)(OPERATION == kReduceSearch ? -INFINITY : 0), (vec)(0)};
  Accumulators sums[CHAINS];
  UNROLL for (int c = 0; c < CHAINS; ++c) sums[c] = start;
  Index i = block.begin;
  if (a.x.inc == 1 && a.y.inc == 1) {
    NO_UNROLL for (; i + CHAINS * LANES <= block.end; i += CHAINS * LANES) {
      UNROLL for (int c = 0; c < CHAINS; ++c) sums[c] = take(&in, sums[c], i + c * LANES, LANES, true);
    }
  }
  NO_UNROLL for (; i + LANES <= block.end; i += LANES) sums[0] = take(&in, sums[0], i, LANES, false);
  if (i < block.end) sums[1] = take(&in, sums[1], i, block.end - i, false);

  Accumulators total = sums[0];
  UNROLL for (int c = 1; c < CHAINS; ++c) {
    total.straight = OPERATION == kReduceSearch ? GREATER(total.straight, sums[c].straight)
                                                : total.straight + sums[c].straight;
    total.across += sums[c].across;
  }
  if (OPERATION == kReduceSearch) return FOLD(GREATER, total.straight);
  if (OPERATION != kReduceDot && (COMPLEX || OPERATION == kReduceNorm)) return sum_pairs(total.straight);
  const value sum = finish_dot(total.straight, total.across, a.x.conjugated);
  return (real2)(real_part(sum), imaginary_part(sum));
}

INLINE Key greatest_key(Inputs in, Range block, real2 pair) {
  const real key = GREATER(pair.x, pair.y);
  if (!COMPLEX || fabs(key) != INFINITY) return (Key)(key, 0);
  in.scale = 0.5f;
  return (Key)(key, scan(&in, block).x);
}

// A search gives only the start of the block for now.
INLINE Partial reduce_block(Inputs in, Range block) {
  const real2 pair = scan(&in, block);
  if (OPERATION == kReduceSearch) {
    const Key key = greatest_key(in, block, pair);
    return partial(key.x, key.y, 0, block.begin);
  }
  if (OPERATION != kReduceNorm) return partial(pair.x, pair.y, 0, 0);

  const real squares = pair.x + pair.y;
  in.scale = norm_scale(squares);
  const real2 scaled = in.scale == 1 ? pair : scan(&in, block);
  return in_norm_class(squares, scaled.x + scaled.y);
}

INLINE Partial reduce_range(Inputs in, Range part) {
  Partial total = NOTHING;
  real4 lost = 0;
  FOR_EACH_PIECE(block, part, BLOCK) accumulate(&total, &lost, reduce_block(in, block));
  return total;
}

// From the start of a search's best block to its best element. None matches only if the best key is the
// initial minus infinity and all that follow are NaN.
INLINE Partial find_element(const ReduceArguments* a, global const stored* x, Partial best) {
  SCALAR_LOOP for (; best.index >= 0 && best.index < a->n; ++best.index) {
    if (is_same(search_key(a, value_load(x, position(a->x, best.index))), best.sums.xy)) return best;
  }
  return NOTHING;
}

OUTLINE void reduce_share(const ReduceArguments* a, global const stored* x, global const stored* y,
                          global stored* out, Index group, Index groups) {
  Partial total = NOTHING;
  if (a->stage == kStageMerge) {
    real4 lost = 0;
    SCALAR_LOOP for (Index i = 0; i < a->partial_count; ++i) accumulate(&total, &lost, load_partial(y, i));
  } else {
    const Inputs in = {.a = a, .x = x, .y = y, .scale = 1};
    total = reduce_range(in, share(a->n, group, groups, REDUCE_GRAIN, kFlat));
  }
  if (OPERATION == kReduceSearch && a->stage != kStagePartial) total = find_element(a, x, total);
  deliver(a, x, out, group, total);
}

// `out` is the result, or the partial results. When merging, these come in as `y`.
kernel void reduce(ReduceArguments a, global const stored* x, global const stored* y, global stored* out) {
  ALONE_IN_GROUP;
  reduce_share(&a, x, y, out, get_group_id(0), get_num_groups(0));
}
