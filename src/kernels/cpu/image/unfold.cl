// Between an image and its matrix of columns, in either direction.
#include "kernels/common/matrix.clh"
#include "kernels/cpu/arguments.h"
#include "kernels/cpu/image/image_line.clh"
#include "kernels/cpu/support/compensated_sum.clh"

INLINE void unfold_image(const UnfoldArguments* a, local value* line, global const stored* pixels,
                         global stored* columns) {
  const Image* image = &a->image;
  const Index length = image->y.outputs * image->x.outputs;
  const Index group = get_group_id(0);
  const Range owned_rows = share(length, group % a->row_parts, a->row_parts, SHARE_GRAIN, kFlat);
  const Range cols = share(image->channels * image->y.taps * image->x.taps, group / a->row_parts,
                           get_num_groups(0) / a->row_parts, 1, kFlat);
  for (Index col = cols.begin; col < cols.end; ++col) {
    FOR_EACH_PIECE(rows, owned_rows, LINE) {
      load_image_line(line, pixels, image, rows, col);
      update_from_line(columns, contiguous(a->columns_offset + col * length), rows, ONE, line, ZERO);
    }
  }
}

// Adds to `line` what one row of outputs of one column contributes to these pixels.
INLINE void fold_run(local value* line, Range pixels, global const stored* run, const Axis* axis,
                     Index start) {
  const Range outputs = outputs_on(axis, start, pixels);
  Index x = outputs.begin;
  if (axis->stride == 1) {
    NO_UNROLL for (; x + LANES <= outputs.end; x += LANES) {
      local value* target = line + (start + x - pixels.begin);
      STORE_LOCAL(target, LOAD_LOCAL(target) + vec_load(run, x));
    }
  }
  NO_UNROLL for (; x < outputs.end; ++x) line[start + x * axis->stride - pixels.begin] += value_load(run, x);
}

// The most taps that fall on one pixel.
INLINE Index overlap_of(const Axis* axis) {
  return MIN(MIN(axis->taps, axis->outputs), (axis->taps - 1) * axis->dilation / axis->stride + 1);
}

// Leaves in `line` what the columns add to these pixels of one channel.
INLINE void sum_strip(const UnfoldArguments* a, local value* line, local value* totals, bool is_long,
                      global const stored* columns, Index channel, Range ys, Range xs) {
  const Image* image = &a->image;
  const Index count = size_of(ys) * size_of(xs);
  clear_line(line, count);
  if (is_long) clear_line(totals, count);
  Index taps_done = 0;
  for (Index tap_y = 0; tap_y < image->y.taps; ++tap_y) {
    const Index start_y = tap_y * image->y.dilation - image->y.pad;
    const Range out_ys = outputs_on(&image->y, start_y, ys);
    if (is_empty(out_ys)) continue;
    for (Index tap_x = 0; tap_x < image->x.taps; ++tap_x) {
      const Index first_row = column_of_tap(image, channel, tap_y, tap_x) * image->y.outputs;
      for (Index out_y = out_ys.begin; out_y < out_ys.end; ++out_y) {
        fold_run(line + (start_y + out_y * image->y.stride - ys.begin) * image->x.pixels, xs,
                 columns + (a->columns_offset + (first_row + out_y) * image->x.outputs) * PARTS, &image->x,
                 tap_x * image->x.dilation - image->x.pad);
      }
      if (is_long && ++taps_done % RUN_LENGTH == 0) compensate(line, totals, count);
    }
  }
  if (is_long) add_totals(line, totals, count);
}

// A group owns whole rows of pixels, so no two add to the same one. It sums a strip of rows at a time.
INLINE void fold_columns(const UnfoldArguments* a, local value* line, local value* totals,
                         global const stored* columns, global stored* pixels) {
  const Image* image = &a->image;
  const Index height = image->y.pixels;
  const Index width = image->x.pixels;
  const bool is_long = COMPENSATES && overlap_of(&image->y) * overlap_of(&image->x) > RUN_LENGTH;
  const Range owned = share(image->channels * height, get_group_id(0), get_num_groups(0), 1, kFlat);
  for (Index channel = owned.begin / height; channel * height < owned.end; ++channel) {
    const Range owned_ys =
        intersect(range(0, height), range(owned.begin - channel * height, owned.end - channel * height));
    FOR_EACH_PIECE(ys, owned_ys, MAX(1, LINE / width)) {
      FOR_EACH_PIECE(xs, range(0, width), LINE) {
        sum_strip(a, line, totals, is_long, columns, channel, ys, xs);
        const Index first = image->offset + (channel * height + ys.begin) * width + xs.begin;
        update_from_line(pixels, contiguous(first), range(0, size_of(ys) * size_of(xs)), ONE, line, ONE);
      }
    }
  }
}

kernel void unfold(UnfoldArguments a, global const stored* from, global stored* to) {
  LOCAL_LINE(line, LINE);
  LOCAL_LINE(totals, FOLDS && COMPENSATES ? LINE : 1);
  ALONE_IN_GROUP;
  if (FOLDS) {
    fold_columns(&a, line, totals, from, to);
  } else {
    unfold_image(&a, line, from, to);
  }
}
