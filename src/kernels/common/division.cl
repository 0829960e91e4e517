// Dividing by a pivot.
#include "kernels/common/scalar.cl"

#if COMPLEX

// Division by d as (a / before) * factor / after, chosen so that no step overflows or underflows unless the
// quotient does.
typedef struct {
  real before, after;
  value factor;
} Divisor;

INLINE Divisor divisor_of(value d) {
  const real size = MAX(fabs(d.x), fabs(d.y));
  const value unit = d / size;
  const value inverse = VALUE(unit.x, -unit.y) / (unit.x * unit.x + unit.y * unit.y);
  const Divisor large = {1, size / 2, inverse / 2};
  const Divisor small = {2 * size, 1, 2 * inverse};
  if (size >= 2) return large;
  return small;
}

INLINE value value_divide(value a, value d) {
  if (d.y == 0) return a / d.x;
  const Divisor divisor = divisor_of(d);
  return value_times(divisor.factor, a / divisor.before) / divisor.after;
}

#else

INLINE value value_divide(value a, value d) { return a / d; }

#endif
