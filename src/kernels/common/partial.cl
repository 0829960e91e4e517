// The result of a reduction over some of the elements: how two are merged, and how the last is written.
#include "kernels/common/scalar.cl"

// Dot and sum keep (re, im) in `sums`; norm keeps sums of squares that were scaled up, not scaled, and scaled
// down; a search keeps the greatest key, with a negative index until it has seen one.
typedef struct {
  real4 sums;
  Index index;
} Partial;

// A sum of squares between these bounds has lost nothing to underflow, and has room for 2^40 more like it.
#if DOUBLE
#define SQUARES_LOW 0x1p-800
#define SQUARES_HIGH 0x1p800
#define NORM_SCALE 0x1p600
#else
#define SQUARES_LOW 0x1p-80f
#define SQUARES_HIGH 0x1p80f
#define NORM_SCALE 0x1p86f
#endif

INLINE Partial partial(real x, real y, real z, Index index) {
  const Partial result = {(real4)(x, y, z, 0), index};
  return result;
}

#define NOTHING partial(0, 0, 0, -1)

INLINE Partial merge(Partial a, Partial b) {
  if (OPERATION != kReduceSearch) {
    a.sums += b.sums;
    return a;
  }
  const bool b_wins =
      b.index >= 0 && (a.index < 0 || b.sums.x > a.sums.x || (b.sums.x == a.sums.x && b.index < a.index));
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

// What a search compares. The least key is found as the greatest of the negated ones.
INLINE real search_key(const ReduceArguments* a, value element) {
  const real key =
      a->absolute || COMPLEX ? fabs(real_part(element)) + fabs(imaginary_part(element)) : real_part(element);
  return a->least ? -key : key;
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

INLINE void deliver(const ReduceArguments* a, global const stored* x, global stored* result, Partial total) {
  if (a->stage == kStagePartial) {
    ((global Partial*)result)[get_group_id(0)] = total;
  } else if (OPERATION == kReduceSearch) {
    // As in Netlib, nothing displaces a NaN in first place, and a NaN elsewhere displaces nothing.
    const real first = search_key(a, value_load(x, a->x.offset));
    ((global uint*)result)[a->result_offset] = first != first ? 0 : (uint)total.index;
  } else if (OPERATION == kReduceNorm || (OPERATION == kReduceSum && a->absolute)) {
    const real answer = OPERATION == kReduceNorm ? norm_from(total.sums) : total.sums.x + total.sums.y;
    result[a->result_offset * PARTS] = stored_from_real(answer);
  } else {
    value_store(result, a->result_offset, VALUE(total.sums.x, total.sums.y));
  }
}
