#include "kernels/common/image.cl"
#include "kernels/cpu/line.cl"

// Copies a part of one column of an Image's matrix into a line of local memory, rounded up to whole vectors.
OUTLINE void load_image_line(local value* line, global const stored* data, const Image* image, Range rows,
                             Index col) {
  const Tap tap = tap_of_column(image, col);
  const Index width = image->x.outputs;
  const Index inc = image->x.stride;
  const Range inside = outputs_on(&image->x, tap.x, range(0, image->x.pixels));
  const Range out_ys = intersect(outputs_on(&image->y, tap.y, range(0, image->y.pixels)),
                                 range(rows.begin / width, ceil_div(rows.end, width)));
  clear_line(line, size_of(rows));
  for (Index out_y = out_ys.begin; out_y < out_ys.end; ++out_y) {
    const Range run = intersect(inside, range(rows.begin - out_y * width, rows.end - out_y * width));
    const Index source = tap.plane + (tap.y + out_y * image->y.stride) * image->x.pixels + tap.x;
    const Index target = out_y * width - rows.begin;
    if (inc == 1 && size_of(run) >= LANES) {
      // The last vector overlaps the one before it.
      NO_UNROLL for (Index x = run.begin; x < run.end; x += LANES) {
        const Index start = MIN(x, run.end - LANES);
        STORE_LOCAL(line + (target + start), vec_load(data, source + start));
      }
    } else {
      for (Index x = run.begin; x < run.end; ++x) line[target + x] = value_load(data, source + x * inc);
    }
  }
}
