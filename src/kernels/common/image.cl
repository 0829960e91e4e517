// Reading an Image as the matrix with a row per output position and a column per channel and tap.
#include "kernels/common/scalar.cl"

// Where a column's tap falls for output (0, 0).
typedef struct {
  Index plane, y, x;
} Tap;

INLINE Tap tap_of_column(const Image* image, Index col) {
  const Index taps = image->y.taps * image->x.taps;
  const Index channel = col / taps;
  const Index tap = image->flipped ? taps - 1 - col % taps : col % taps;
  const Tap result = {image->offset + channel * image->y.pixels * image->x.pixels,
                      tap / image->x.taps * image->y.dilation - image->y.pad,
                      tap % image->x.taps * image->x.dilation - image->x.pad};
  return result;
}

INLINE Index column_of_tap(const Image* image, Index channel, Index tap_y, Index tap_x) {
  const Index taps = image->y.taps * image->x.taps;
  const Index tap = tap_y * image->x.taps + tap_x;
  return channel * taps + (image->flipped ? taps - 1 - tap : tap);
}

// The outputs whose tap, at `start` for output 0, falls on these pixels.
INLINE Range outputs_on(const Axis* axis, Index start, Range pixels) {
  const Index first = MAX(0, pixels.begin - start);
  const Index end = MAX(0, pixels.end - start);
  if (axis->stride == 1) return range(first, MIN(end, axis->outputs));
  return range(ceil_div(first, axis->stride), MIN(ceil_div(end, axis->stride), axis->outputs));
}
