// The result of a reduction over some of the elements: how two are merged, and how the last is written.
#include "kernels/common/scalar.cl"

// Dot and sum keep (re, im) in `sums`; norm keeps sums of squares that were scaled up, not scaled, and scaled
// down; a search keeps the greatest Key, with a negative index until it has seen one.
typedef struct {
  real4 sums;
  Index index;
} Partial;

// A sum of squares between these bounds has lost nothing to underflow, and has room for 2^40 more like it.
#if DOUBLE
#define SQUARES_LOW POWER_OF_TWO(-800)
#define SQUARES_HIGH POWER_OF_TWO(800)
#define NORM_SCALE POWER_OF_TWO(600)
#else
#define SQUARES_LOW POWER_OF_TWO(-80)
#define SQUARES_HIGH POWER_OF_TWO(80)
#define NORM_SCALE POWER_OF_TWO(86)
#endif

INLINE Partial partial(real x, real y, real z, Index index) {
  const Partial result = {(real4)(x, y, z, 0), index};
  return result;
}

// Field by field: NVIDIA's compiler copies a struct's padding through the stack.
INLINE Partial load_partial(global const stored* data, Index slot) {
  global const Partial* kept = (global const Partial*)data + slot;
  return partial(kept->sums.x, kept->sums.y, kept->sums.z, kept->index);
}

#define NOTHING partial(0, 0, 0, -1)

// What a search compares; the least is found as the greatest of the negated ones. Where |re| + |im| is
// infinite, y is half of it, which orders the sums that merely overflowed. Otherwise y is zero.
typedef real2 Key;

INLINE Key search_key(const ReduceArguments* a, value element) {
  if (!COMPLEX) {
    const real key = a->absolute ? fabs(real_part(element)) : real_part(element);
    return (Key)(a->least ? -key : key, 0);
  }
  const real re = fabs(real_part(element));
  const real im = fabs(imaginary_part(element));
  const Key key = (Key)(re + im, re + im == INFINITY ? re / 2 + im / 2 : 0);
  return a->least ? -key : key;
}

INLINE bool is_greater(Key a, Key b) { return a.x > b.x || (COMPLEX && a.x == b.x && a.y > b.y); }
INLINE bool is_same(Key a, Key b) { return a.x == b.x && (!COMPLEX || a.y == b.y); }

INLINE Partial merge(Partial a, Partial b) {
  if (OPERATION != kReduceSearch) {
    a.sums += b.sums;
    return a;
  }
  const bool b_wins = b.index >= 0 && (a.index < 0 || is_greater(b.sums.xy, a.sums.xy) ||
                                       (is_same(b.sums.xy, a.sums.xy) && b.index < a.index));
  if (b_wins) return b;
  return a;
}

// Kahan's summation: `lost` is what rounding has dropped so far, which keeps long sums accurate.
INLINE void accumulate(Partial* total, real4* lost, Partial next) {
  if (OPERATION == kReduceSearch) {
    *total = merge(*total, next);
    return;
  }
  const real4 term = next.sums + *lost;
  const real4 sum = total->sums + term;
  const real4 dropped = term - (sum - total->sums);
  *lost = fabs(dropped) < (real)INFINITY ? dropped : (real4)(0);
  total->sums = sum;
}

// What to multiply elements by, given the plain sum of their squares.
INLINE real norm_scale(real squares) {
  if (squares < SQUARES_LOW) return NORM_SCALE;
  return squares > SQUARES_HIGH ? 1 / NORM_SCALE : 1;
}

INLINE Partial in_norm_class(real squares, real scaled_squares) {
  const real scale = norm_scale(squares);
  return partial(scale > 1 ? scaled_squares : 0, scale == 1 ? scaled_squares : 0,
                 scale < 1 ? scaled_squares : 0, 0);
}

// Only the two highest classes that hold anything matter.
INLINE real norm_from(real4 sums) {
  if (sums.z != 0) return sqrt(sums.z + sums.y / NORM_SCALE / NORM_SCALE) * NORM_SCALE;
  if (sums.y != 0) return sqrt(sums.y + sums.x / NORM_SCALE / NORM_SCALE);
  return sqrt(sums.x) / NORM_SCALE;
}

// Searches pass over NaN, and give 0 if there is nothing else. Amax is Netlib's, where nothing displaces a
// NaN in first place.
INLINE uint found_index(const ReduceArguments* a, global const stored* x, Partial total) {
  const real first = search_key(a, value_load(x, a->x.offset)).x;
  const bool is_amax = a->absolute && !a->least;
  return total.index < 0 || (is_amax && first != first) ? 0 : (uint)total.index;
}

// `slot` is the number of a partial result.
INLINE void deliver(const ReduceArguments* a, global const stored* x, global stored* result, Index slot,
                    Partial total) {
  if (a->stage == kStagePartial) {
    ((global Partial*)result)[slot].sums = total.sums;
    ((global Partial*)result)[slot].index = total.index;
  } else if (OPERATION == kReduceSearch) {
    ((global uint*)result)[a->result_offset] = found_index(a, x, total);
  } else if (OPERATION == kReduceNorm || (OPERATION == kReduceSum && a->absolute)) {
    const real answer = OPERATION == kReduceNorm ? norm_from(total.sums) : total.sums.x + total.sums.y;
    result[a->result_offset] = stored_from_real(answer);
  } else {
    value_store_as(a->result_format, result, a->result_offset, VALUE(total.sums.x, total.sums.y));
  }
}
