// Fetching panels of A from an image, which stands for the matrix with a row for each output position and a
// column for each channel and tap. CONVOLVES is the number of bits that positions in the image need.
#include "kernels/gpu/gemm_fetch.cl"

#if CONVOLVES

// Unsigned, so that one comparison finds the padding on both sides, and wrapping there is harmless.
#if CONVOLVES == 32
typedef uint coordinate;
#else
typedef ulong coordinate;
#endif

typedef struct {
  coordinate channel, y, x;
} Tap;

// A group has at least as many work-items as a column has vectors, so all of one's vectors have the same
// rows.
typedef struct {
  global const stored* image;
  coordinate y[LANES], x[LANES];  // Where each row's first tap falls.
  Tap taps[FETCHES(TILE_ROWS)];
  Tap step;
} ImageCursor;

INLINE Tap tap_at(const Image* image, coordinate depth) {
  const coordinate height = image->y.taps, width = image->x.taps;
  const coordinate line = depth / width, channel = line / height;
  const Tap tap = {channel, line - channel * height, depth - line * width};
  return tap;
}

INLINE void advance_tap(Tap* tap, const Image* image, Tap step) {
  const coordinate height = image->y.taps, width = image->x.taps;
  const bool carries_x = tap->x + step.x >= width;
  const bool carries_y = tap->y + step.y + carries_x >= height;
  tap->x += step.x - (carries_x ? width : 0);
  tap->y += step.y + carries_x - (carries_y ? height : 0);
  tap->channel += step.channel + carries_y;
}

INLINE coordinate first_pixel(const Image* image, Axis axis, coordinate output) {
  return output * (coordinate)axis.stride +
         (coordinate)((image->flipped ? (axis.taps - 1) * axis.dilation : 0) - axis.pad);
}

INLINE void seek_in_image(ImageCursor* cursor, const Image* image, Index depth) {
  FOR_EACH_FETCH(n, TILE_ROWS) cursor->taps[n] = tap_at(image, depth + place_of(false, TILE_ROWS, n).depth);
}

INLINE void start_in_image(ImageCursor* cursor, const Image* image, global const stored* data,
                           Index first_row, Index depth) {
  const coordinate row = first_row + place_of(false, TILE_ROWS, 0).row, width = image->x.outputs;
  coordinate y = row / width, x = row - y * width;
  UNROLL for (int lane = 0; lane < LANES; ++lane) {
    cursor->y[lane] = first_pixel(image, image->y, y);
    cursor->x[lane] = first_pixel(image, image->x, x);
    const bool ends_line = x + 1 == width;
    x = ends_line ? 0 : x + 1;
    y += ends_line;
  }
  cursor->image = data;
  cursor->step = tap_at(image, DEPTH);
  seek_in_image(cursor, image, depth);
}

// Zeros stand for the padding, and for all but the first `depths`.
INLINE void fetch_from_image(Fetched* fetched, ImageCursor* cursor, const Image* image, int depths) {
  const coordinate height = image->y.pixels, width = image->x.pixels;
  const Index sign = image->flipped ? -1 : 1;
  FOR_EACH_FETCH(n, TILE_ROWS) {
    const Tap tap = cursor->taps[n];
    const coordinate down = tap.y * (coordinate)(sign * image->y.dilation);
    const coordinate across = tap.x * (coordinate)(sign * image->x.dilation);
    const coordinate shift = (tap.channel * height + down) * width + across;
    const bool is_wanted = place_of(false, TILE_ROWS, n).depth < depths;
    StoredParts v = {(stored_vec)(0)};
    UNROLL for (int part = 0; part < WIDTH; ++part) {
      const coordinate y = cursor->y[part / PARTS], x = cursor->x[part / PARTS];
      if (is_wanted & (y + down < height) & (x + across < width))
        v.parts[part] = (cursor->image + part % PARTS)[(ulong)(y * width + x + shift) * PARTS];
    }
    fetched->of[n] = packed_parts(kFormatOwn, v.whole);
    advance_tap(&cursor->taps[n], image, cursor->step);
  }
}

#endif
