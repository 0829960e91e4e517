// Adds each element of an image's matrix of columns to the pixel that it came from. A work-item collects one
// pixel of COLS channels, so nothing is added atomically, and it visits only the taps that fall on that
// pixel.
#include "kernels/gpu/arguments.h"
#include "kernels/gpu/support/lanes.clh"
#include "kernels/gpu/support/sum.clh"
#include "kernels/gpu/support/tasks.clh"

// Taps whose loads are in flight together.
#define RUN 3

#define FOR_EACH_CHANNEL(c) UNROLL for (int c = 0; c < COLS; ++c)

// The taps of one axis that fall on a pixel. From one to the next, the tap rises by the axis's tap period and
// the output falls by its output period.
typedef struct {
  Index tap, output, count;
} Hits;

// By doubling, since the product may not fit. Without dilation `factor` is 0 or 1.
INLINE Index times_modulo(Index number, Index factor, Index modulus) {
  Index product = 0;
  NO_UNROLL for (; factor != 0; factor >>= 1) {
    if (factor & 1) product += number;
    if (product >= modulus) product -= modulus;
    number += number;
    if (number >= modulus) number -= modulus;
  }
  return product;
}

// Solves tap * dilation + output * stride = pixel + pad.
INLINE Hits hits_on(const Axis* axis, const Periods* periods, Index pixel) {
  const Hits none = {.count = 0};
  const Division target = divide(pixel + axis->pad, periods->common);
  const Index tap =
      times_modulo(divide(target.quotient, periods->tap).remainder, periods->inverse, periods->tap.value);
  if (target.remainder != 0 || tap >= axis->taps) return none;
  const Index rest = target.quotient - tap * periods->output.value;
  if (rest < 0) return none;
  const Index output = divide(rest, periods->tap).quotient;
  const Index excess = MAX(0, output - (axis->outputs - 1));
  const Index first = divide(excess + periods->output.value - 1, periods->output).quotient;
  const Index last =
      MIN(divide(axis->taps - 1 - tap, periods->tap).quotient, divide(output, periods->output).quotient);
  if (first > last) return none;
  const Hits hits = {.tap = tap + first * periods->tap.value,
                     .output = output - first * periods->output.value,
                     .count = last - first + 1};
  return hits;
}

kernel void fold(FoldingArguments a, global const stored* columns, global stored* pixels) {
  const Image* image = &a.image;
  const Index plane = image->y.pixels * image->x.pixels;
  const Index rows = image->y.outputs * image->x.outputs;
  const Index taps = image->y.taps * image->x.taps;
  const int items_down = a.tasks.items_down;
  const Place place = place_in_group(items_down);

  const Place tile = place_of_task(a.tasks);
  const Index pixel = tile.down * items_down + place.down;
  const Index channel = (tile.across * items_across(items_down) + place.across) * COLS;
  if (pixel >= plane || channel >= image->channels) return;
  const int channels = MIN(COLS, image->channels - channel);
  const Division at = divide(pixel, a.pixels_across);
  const Hits down = hits_on(&image->y, &a.y, at.quotient);
  const Hits across = hits_on(&image->x, &a.x, at.remainder);
  const Index tap = down.tap * image->x.taps + across.tap;
  const Index first = a.columns_offset + (channel * taps + (image->flipped ? taps - 1 - tap : tap)) * rows +
                      down.output * image->x.outputs + across.output;

  Sum sums[COLS];
  FOR_EACH_CHANNEL(c) sums[c] = empty_sum();
  NO_UNROLL for (Index y = 0; y < down.count; ++y) {
    NO_UNROLL for (Index x = 0; x < across.count; x += RUN) {
      const Index hit = first + y * a.y.step + x * a.x.step;
      const int count = narrowed(across.count - x);
      Lanes terms[RUN][COLS];
      UNROLL for (int r = 0; r < RUN; ++r) {
        FOR_EACH_CHANNEL(c) {
          load_lane(kFormatOwn, &terms[r][c], 0, columns, hit + r * a.x.step + c * taps * rows,
                    (r < count) & (c < channels));
        }
      }
      UNROLL for (int r = 0; r < RUN; ++r) {
        FOR_EACH_CHANNEL(c) sums[c].pending += lane_value(kFormatOwn, &terms[r][c], 0);
      }
      FOR_EACH_CHANNEL(c) settle(&sums[c]);
    }
  }
  Lanes old[COLS];
  const Index target = image->offset + channel * plane + pixel;
  FOR_EACH_CHANNEL(c) load_lane(kFormatOwn, &old[c], 0, pixels, target + c * plane, c < channels);
  value totals[COLS];
  FOR_EACH_CHANNEL(c) totals[c] = lane_value(kFormatOwn, &old[c], 0) + value_of_sum(sums[c]);
  FOR_FIRST(c, channels, COLS) value_store(pixels, target + c * plane, totals[c]);
}
