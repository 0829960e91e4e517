// Between an image and its matrix of columns, in either direction.
#include "kernels/common/image.cl"
#include "kernels/gpu/tiles.cl"

// The output whose tap falls on this pixel, or -1.
INLINE Index output_at(const Axis* axis, Index pixel, Index tap) {
  const Index shifted = pixel + axis->pad - tap * axis->dilation;
  const Index output = axis->stride == 1 ? shifted : shifted / axis->stride;
  return shifted >= 0 && output * axis->stride == shifted && output < axis->outputs ? output : -1;
}

// Each pixel collects its own contributions, so nothing is added atomically.
INLINE value folded(const UnfoldArguments* a, global const stored* columns, Index pixel, Index channel) {
  const Image* image = &a->image;
  value sum = ZERO;
  for (Index tap_y = 0; tap_y < image->y.taps; ++tap_y) {
    const Index out_y = output_at(&image->y, pixel / image->x.pixels, tap_y);
    for (Index tap_x = 0; out_y >= 0 && tap_x < image->x.taps; ++tap_x) {
      const Index out_x = output_at(&image->x, pixel % image->x.pixels, tap_x);
      const Index col = column_of_tap(image, channel, tap_y, tap_x);
      if (out_x >= 0)
        sum += value_load(columns,
                          a->columns_offset + (col * image->y.outputs + out_y) * image->x.outputs + out_x);
    }
  }
  return sum;
}

// What is written is tiled as a matrix: pixels by channels, or outputs by taps.
kernel void unfold(UnfoldArguments a, global const stored* from, global stored* to) {
  const Image* image = &a.image;
  const Index rows = FOLDS ? image->y.pixels * image->x.pixels : image->y.outputs * image->x.outputs;
  const Index cols = image->channels * (FOLDS ? 1 : image->y.taps * image->x.taps);
  FOR_EACH_OF_OURS(tile, tile_count(a.tiling, rows, cols)) {
    const Strip strip = strip_of(a.tiling, rows, cols, tile);
    FOR_EACH_COLUMN(j, strip) {
      const Index at = (FOLDS ? image->offset : a.columns_offset) + j * rows + strip.row;
      value_store(to, at,
                  FOLDS ? value_load(to, at) + folded(&a, from, strip.row, j)
                        : image_element(from, image, strip.row, j));
    }
  }
}
