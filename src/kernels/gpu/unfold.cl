// Writes out the matrix that an image stands for: a row for each output, and a column for each channel and
// tap.
#include "kernels/gpu/patch.cl"
#include "kernels/gpu/unfold_arguments.h"

// A column's channel and tap, counted in the order of the columns.
typedef struct {
  Index channel, y, x;
} ColumnTap;

INLINE ColumnTap tap_at(const UnfoldingArguments* a, Index col) {
  const Division along = divide(col, a->taps_across);
  const Division down = divide(along.quotient, a->taps_down);
  const ColumnTap tap = {.channel = down.quotient, .y = down.remainder, .x = along.remainder};
  return tap;
}

INLINE ColumnTap next_tap(const Image* image, ColumnTap tap) {
  if (++tap.x < image->x.taps) return tap;
  tap.x = 0;
  if (++tap.y < image->y.taps) return tap;
  tap.y = 0;
  ++tap.channel;
  return tap;
}

// Where a tap falls for output 0.
INLINE Index pixel_of_tap(const Image* image, const Axis* axis, Index tap) {
  return (image->flipped ? axis->taps - 1 - tap : tap) * axis->dilation - axis->pad;
}

kernel void unfold(UnfoldingArguments a, global const stored* pixels, global stored* columns) {
  const Image* image = &a.image;
  const bool is_aligned = is_aligned_matrix(&a.columns);
  const Corner corner = corner_in_task(&a.tasks, is_aligned);
  if (has_none(outline_of(&a.columns, corner))) return;
  const ColumnTap first_tap = tap_at(&a, corner.col);
  Patch patch;
  FOR_EACH_LANE(lane) {
    const Index row = MIN(corner.row + lane * corner.row_step, a.columns.rows - 1);
    const Division output = divide(row, a.outputs_across);
    const Index top = output.quotient * image->y.stride;
    const Index left = output.remainder * image->x.stride;
    const ulong shift = (ulong)top * image->x.pixels + left;
    ColumnTap tap = first_tap;
    FOR_EACH_COL(col) {
      const Index y = pixel_of_tap(image, &image->y, tap.y);
      const Index x = pixel_of_tap(image, &image->x, tap.x);
      const bool is_inside = (tap.channel < image->channels) & ((ulong)(top + y) < image->y.pixels) &
                             ((ulong)(left + x) < image->x.pixels);
      // Unsigned, since far out in the padding these wrap.
      const ulong start = image->offset + ((ulong)tap.channel * image->y.pixels + y) * image->x.pixels + x;
      load_lane(&patch.cols[col], lane, pixels, start + shift, is_inside);
      tap = next_tap(image, tap);
    }
  }
  store_patch(columns, &a.columns, corner, is_aligned, &patch);
}
