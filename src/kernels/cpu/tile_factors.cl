// How the register tile reads its factors. Steps are from depth to depth.
#include "kernels/cpu/masked.cl"

// The step, and the stride from column to column, count reals.
typedef struct {
  local const real* first;
  Index step, stride;
  bool conjugated;
} TileColumns;

INLINE TileColumns moved(TileColumns columns, Index depths, Index cols) {
  columns.first += depths * columns.step + cols * columns.stride;
  return columns;
}

#ifdef STREAMED_FORMAT

#define WRITES_IN_PLACE 0
#define REPEATS 0

// A comes straight from its buffer, and is read only once. Distances count `stored`s.
typedef struct {
  global const stored* first;
  Index step, stride, prefetch_distance;
} TileRows;

INLINE vec row_vector(TileRows a, int v, bool is_last) {
  global const stored* at =
      a.first + v * (ALONG_DEPTH ? a.stride : LANES * STORED_PER_ELEMENT(STREAMED_FORMAT));
  PREFETCH(at + a.prefetch_distance);
  return vec_load_as(STREAMED_FORMAT, at, 0);
}

#else

// A is packed, or lies in its buffer as if it were. Then only `last_lanes` of the last vector may be touched.
typedef struct {
  local const real* first;
  Index step;
  int last_lanes;
} TileRows;

#define ALONG_DEPTH 0

#if READS_A_IN_PLACE && CLANG_ON_CPU && !defined(LACKS_MASKED_REALS)
#define MASKS_ROWS 1
#else
#define MASKS_ROWS 0
#endif

INLINE vec row_vector(TileRows a, int v, bool is_last) {
#if MASKS_ROWS
  if (is_last) return LOAD_REALS_MASKED(a.first + v * WIDTH, LANE_NUMBERS < a.last_lanes);
#endif
  return LOAD_LOCAL(a.first + v * WIDTH);
}

#endif

// A complex column has two parts, whose sums are kept apart until the end.
#if ALONG_DEPTH

// Each vector of A is a stretch of one row, and each sum has yet to be added up across its lanes.
INLINE vec column_factor(TileColumns b, Index offset, int part) {
  const vec factor = LOAD_LOCAL(b.first + offset);
  return part == 0 ? factor : crossed(factor);
}
#define JOINED_PARTS(straight, across) lane_products(straight, across, /*conjugate_a=*/false)

#else

INLINE vec column_factor(TileColumns b, Index offset, int part) { return (vec)(b.first[offset + part]); }
#define JOINED_PARTS(by_real, by_imaginary) ((by_real) + times_i(by_imaginary))

#endif
