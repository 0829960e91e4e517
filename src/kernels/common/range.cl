// Ranges of indices, and sharing them out. It is also C++, so that tests can count the shares.
#include "kernels/common/arguments.h"
#include "kernels/common/language.cl"

typedef struct {
  Index begin, end;
} Range;

INLINE Range range(Index begin, Index end) {
  const Range result = {begin, end};
  return result;
}
INLINE Range intersect(Range a, Range b) { return range(MAX(a.begin, b.begin), MIN(a.end, b.end)); }
INLINE Index size_of(Range a) { return a.end - a.begin; }
INLINE bool is_empty(Range a) { return a.end <= a.begin; }
INLINE bool contains(Range a, Index i) { return a.begin <= i && i < a.end; }
INLINE Index ceil_div(Index a, Index b) { return (a + b - 1) / b; }

INLINE Index boundary(Index n, Index part, Index parts, Index grain, Index slope) {
  if (part == 0) return 0;
  if (part == parts) return n;
  const Index grains = ceil_div(n, grain);
  if (slope == kFlat) return MIN(n, (grains * part + parts / 2) / parts * grain);
  const float done = (float)part / (float)parts;
  const float share = slope == kRising ? sqrt(done) : 1 - sqrt(1 - done);
  return MIN(n, (Index)(share * (float)grains + 0.5f) * grain);
}

// One of `parts` pieces of [0, n) with equal work, cut at multiples of `grain`. It may be empty.
INLINE Range share(Index n, Index part, Index parts, Index grain, Index slope) {
  return range(boundary(n, part, parts, grain, slope), boundary(n, part + 1, parts, grain, slope));
}

// Visits `whole` in consecutive pieces of at most `step`.
#define FOR_EACH_PIECE(piece, whole, step)                                                             \
  for (Range piece = range((whole).begin, MIN((whole).begin + (step), (whole).end)); !is_empty(piece); \
       piece = range(piece.end, MIN(piece.end + (step), (whole).end)))
