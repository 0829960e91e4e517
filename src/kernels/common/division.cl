// Dividing by a pivot.
#include "kernels/common/scalar.cl"

#if COMPLEX

// Division by d as (a / before) * factor / after, chosen so that no step overflows or underflows unless the
// quotient does.
typedef struct {
  real before, after;
  value factor;
} Divisor;

// A part of a pivot over the larger of its two parts. With an infinite one, only the direction is left.
INLINE real relative_part(real part, real size) {
  if (fabs(part) == (real)INFINITY) return part > 0 ? 1 : -1;
  return part / size;
}

INLINE Divisor divisor_of(value d) {
  const real size = MAX(fabs(d.x), fabs(d.y));
  const value unit = VALUE(relative_part(d.x, size), relative_part(d.y, size));
  const value inverse = VALUE(unit.x, -unit.y) / (unit.x * unit.x + unit.y * unit.y);
  const Divisor large = {.before = 1, .after = size / 2, .factor = inverse / 2};
  const Divisor small = {.before = 2 * size, .after = 1, .factor = 2 * inverse};
  if (size >= 2) return large;
  return small;
}

INLINE value value_divide(value a, value d) {
  // A pivot on an axis divides the two parts separately, so that an infinity in one puts no NaN in the other.
  if (d.y == 0) return a / d.x;
  if (d.x == 0) return VALUE(a.y, -a.x) / d.y;
  const Divisor divisor = divisor_of(d);
  return value_times(divisor.factor, a / divisor.before) / divisor.after;
}

#else

INLINE value value_divide(value a, value d) { return a / d; }

#endif
