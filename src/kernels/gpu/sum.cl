// A sum that stays accurate however long it grows. Add a few terms to `pending`, then settle it.
#include "kernels/common/scalar.cl"

typedef struct {
  value total, pending;
} Sum;

INLINE Sum empty_sum(void) {
  const Sum sum = {.total = ZERO, .pending = ZERO};
  return sum;
}

// Kahan's summation: what rounding drops stays pending. Doubles have digits to spare, and are slow on most
// GPUs.
INLINE void settle(Sum* sum) {
  if (DOUBLE) return;
  const value total = sum->total + sum->pending;
  const value dropped = sum->pending - (total - sum->total);
  sum->pending = fabs(dropped) < (real)INFINITY ? dropped : ZERO;
  sum->total = total;
}

INLINE value value_of_sum(Sum sum) { return DOUBLE ? sum.pending : sum.total + sum.pending; }
