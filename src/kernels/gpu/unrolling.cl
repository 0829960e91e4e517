// Unrolling in the kernels for products, whose arrays stay in registers only if every index is a constant.
#include "kernels/common/scalar.cl"

#if CLANG_ON_CPU
// A processor runs these kernels only in tests, which would spend most of their time on compiling them.
#undef UNROLL
#define UNROLL NO_UNROLL
#define REPEAT(count, STEP) NO_UNROLL for (int step = 0; step < (count); ++step) STEP(step);
// PoCL copies all that follows a barrier that may be skipped, so loops with one run once even with nothing to
// do.
#define TRIPS(count) MAX(count, 1)
#else
#define TRIPS(count) (count)
// STEP(0); STEP(1); and so on, up to 32 times. Intel's compiler unrolls no long loop, whatever the pragma.
#define STEP_IF(count, STEP, i) \
  if ((i) < (count)) STEP(i);
#define REPEAT_4(count, STEP, i) \
  STEP_IF(count, STEP, i) STEP_IF(count, STEP, i + 1) STEP_IF(count, STEP, i + 2) STEP_IF(count, STEP, i + 3)
#define REPEAT_16(count, STEP, i) \
  REPEAT_4(count, STEP, i)        \
  REPEAT_4(count, STEP, i + 4) REPEAT_4(count, STEP, i + 8) REPEAT_4(count, STEP, i + 12)
#define REPEAT(count, STEP) REPEAT_16(count, STEP, 0) REPEAT_16(count, STEP, 16)
#endif
