// A group reduces one stretch of the vector. Its work-items take a run of RUN vectors at a time, and then
// merge their results as a tree in a fixed order.
#include "kernels/common/partial.clh"
#include "kernels/gpu/support/lanes.clh"
#include "kernels/gpu/support/tasks.clh"

typedef struct {
  Lanes vectors[RUN];
} Run;

#define FOR_EACH_IN_RUN(r) UNROLL for (int r = 0; r < RUN; ++r)
#define RUN_STEP (LOCAL_SIZE * LANES)

// Elements that are `count` or more past the first are zero. Alignment never changes the order of a sum.
INLINE Run load_run(global const stored* data, Vector vector, Index first, int count) {
  const bool is_whole = vector.inc == 1 && (RUN - 1) * RUN_STEP + LANES <= count;
  const Index start = vector.offset + first;
  Run run;
  if (is_whole && starts_lanes(vector.offset)) {
    FOR_EACH_IN_RUN(r) run.vectors[r] = load_aligned(vector.format, data, start + r * RUN_STEP);
  } else if (is_whole) {
    FOR_EACH_IN_RUN(r) run.vectors[r] = load_unaligned(vector.format, data, start + r * RUN_STEP);
  } else {
    Index at = position(vector, first);
    FOR_EACH_IN_RUN(r) {
      FOR_EACH_LANE(lane) {
        load_lane(vector.format, &run.vectors[r], lane, data, at + lane * vector.inc,
                  r * RUN_STEP + lane < count);
      }
      at += RUN_STEP * vector.inc;
    }
  }
  return run;
}

INLINE Partial search_run(const ReduceArguments* a, const Run* x, Index first, int count) {
  Key best = 0;
  int best_place = -1;
  FOR_EACH_IN_RUN(r) {
    FOR_EACH_LANE(lane) {
      const int place = r * RUN_STEP + lane;
      const Key key = search_key(a, lane_value(kFormatOwn, &x->vectors[r], lane));
      const bool wins = (place < count) & (key.x >= -INFINITY) & ((best_place < 0) | is_greater(key, best));
      best = wins ? key : best;
      best_place = wins ? place : best_place;
    }
  }
  return partial(best.x, best.y, 0, best_place < 0 ? -1 : first + best_place);
}

INLINE real sum_of_squares(const Run* x, real scale) {
  real sum = 0;
  FOR_EACH_IN_RUN(r) {
    UNROLL for (int part = 0; part < WIDTH; ++part) {
      const real scaled = real_from_stored(x->vectors[r].parts[part]) * scale;
      sum += scaled * scaled;
    }
  }
  return sum;
}

INLINE Partial norm_of_run(const Run* x) {
  const real squares = sum_of_squares(x, 1);
  const real scale = norm_scale(squares);
  if (scale == 1) return in_norm_class(squares, squares);
  return in_norm_class(squares, sum_of_squares(x, scale));
}

INLINE Partial reduce_run(const ReduceArguments* a, global const stored* x_data, global const stored* y_data,
                          Index first, int count) {
  const Run x = load_run(x_data, a->x, first, count);
  if (OPERATION == kReduceSearch) return search_run(a, &x, first, count);
  if (OPERATION == kReduceNorm) return norm_of_run(&x);
  Run y = x;
  if (OPERATION == kReduceDot) y = load_run(y_data, a->y, first, count);
  value sum = ZERO;
  FOR_EACH_IN_RUN(r) {
    FOR_EACH_LANE(lane) {
      const value element = lane_value(a->x.format, &x.vectors[r], lane);
      if (OPERATION == kReduceDot) {
        sum += value_times(value_conjugate_if(a->x.conjugated, element),
                           value_conjugate_if(a->y.conjugated, lane_value(a->y.format, &y.vectors[r], lane)));
      } else {
        sum += a->absolute ? fabs(element) : element;
      }
    }
  }
  return partial(real_part(sum), imaginary_part(sum), 0, 0);
}

INLINE void publish(Partial mine, local real4* sums, local Index* indices) {
  sums[LOCAL_ID] = mine.sums;
  if (OPERATION == kReduceSearch) indices[LOCAL_ID] = mine.index;
}

INLINE Partial published(int item, local const real4* sums, local const Index* indices) {
  return partial(sums[item].x, sums[item].y, sums[item].z, OPERATION == kReduceSearch ? indices[item] : 0);
}

// `out` is the result, or the partial results. When merging, these come in as `y`.
kernel void reduce(ReduceArguments a, global const stored* x, global const stored* y, global stored* out) {
  local real4 sums[GROUP];
  local Index indices[OPERATION == kReduceSearch ? GROUP : 1];
  const Index task = a.first_task + get_group_id(0);
  Partial total = NOTHING;
  real4 lost = 0;
  if (a.stage == kStageMerge) {
    NO_UNROLL for (Index i = LOCAL_ID; i < a.partial_count; i += LOCAL_SIZE) {
      accumulate(&total, &lost, load_partial(y, i));
    }
  } else {
    // With a 64-bit counter, compilers keep a pointer of its own for each element of a run.
    const Index first = task * a.task_elements;
    const uint count = MIN(a.task_elements, a.n - first);
    NO_UNROLL for (uint i = LOCAL_ID * LANES; i < count; i += RUN * RUN_STEP) {
      accumulate(&total, &lost, reduce_run(&a, x, y, first + i, count - i));
    }
  }
  publish(total, sums, indices);
  // The result may lie inside x or y.
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  for (int reach = LOCAL_SIZE / 2; reach > 0; reach /= 2) {
    if (LOCAL_ID < reach)
      publish(merge(published(LOCAL_ID, sums, indices), published(LOCAL_ID + reach, sums, indices)), sums,
              indices);
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  if (LOCAL_ID != 0) return;
  ReduceArguments taken = a;
  taken.result_format = taken_format(a.result_format);
  deliver(&taken, x, out, task, published(0, sums, indices));
}
