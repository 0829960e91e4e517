// Keeps long float sums accurate. Terms are added to `sums` in runs, and after each run the sums are carried
// into `totals`. What that rounds off stays in `sums` to start the next run, as in Kahan's summation.
#include "kernels/common/scalar.cl"

// Doubles have the digits for any sum that fits in memory.
#define CARRIES (!DOUBLE)

// Additions in a run. Together they lose at most 3e-5 of a float sum of equal terms.
#define RUN_LENGTH 1024

OUTLINE void carry(local value* sums, local value* totals, int count) {
  local real* sum = (local real*)sums;
  local real* total = (local real*)totals;
  for (int r = 0; r < count * PARTS; ++r) {
    const real next = total[r] + sum[r];
    const real dropped = sum[r] - (next - total[r]);
    total[r] = next;
    sum[r] = fabs(dropped) < (real)INFINITY ? dropped : 0;
  }
}

// After the last run: leaves the whole in `sums`.
OUTLINE void settle(local value* sums, local const value* totals, int count) {
  for (int i = 0; i < count; ++i) sums[i] += totals[i];
}
