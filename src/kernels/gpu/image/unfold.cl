// Writes out the matrix that an image stands for: a row for each output, and a column for each channel and
// tap.
#include "kernels/gpu/arguments.h"
#include "kernels/gpu/matvec/patch.clh"

// The pixel that an output's tap falls on. Outside the image it may be negative.
INLINE Index pixel_of(const Image* image, const Axis* axis, Index output, Index tap) {
  return output * axis->stride + (image->flipped ? axis->taps - 1 - tap : tap) * axis->dilation - axis->pad;
}

// A patch is one tap of COLS channels, so that they share the finding of its pixels.
kernel void unfold(UnfoldingArguments a, global const stored* pixels, global stored* columns) {
  const Image* image = &a.image;
  const bool is_aligned = is_aligned_matrix(&a.first_taps) && starts_lanes(a.first_taps.rows);
  Corner corner = corner_in_task(&a.tasks, is_aligned);
  const Division across = divide((ulong)corner.col / COLS, a.taps);
  const Division tap = divide(across.remainder, a.taps_across);
  corner.col = across.quotient * COLS;
  Matrix target = a.first_taps;
  target.offset += across.remainder * target.rows;
  const Outline outline = outline_of(&target, corner);
  if (has_none(outline)) return;

  const Index plane = image->y.pixels * image->x.pixels;
  Patch patch;
  FOR_EACH_LANE(lane) {
    const Division output =
        divide(MIN(corner.row + lane * corner.row_step, target.rows - 1), a.outputs_across);
    const ulong y = pixel_of(image, &image->y, output.quotient, tap.quotient);
    const ulong x = pixel_of(image, &image->x, output.remainder, tap.remainder);
    const bool is_inside = (y < image->y.pixels) & (x < image->x.pixels);
    ulong at = image->offset + corner.col * plane + y * image->x.pixels + x;
    FOR_EACH_COL(col) {
      load_lane(kFormatOwn, &patch.cols[col], lane, pixels, at, is_inside & (col < outline.cols));
      at += plane;
    }
  }
  store_patch(columns, &target, corner, is_aligned, &patch);
}
