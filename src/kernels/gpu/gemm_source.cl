// A tile's rows of a factor.
//
// Most of them are read without any test. Rows past the factor's end repeat its first ones, and a vector that
// crosses that end runs on towards the next column; their sums are never stored. The last column is never
// read like that, so nothing outside the factor's extent is touched.
#include "kernels/gpu/gemm_task.cl"

typedef struct {
  global const stored* first;  // At depth 0.
  Index ld;
  int rows, format;
  bool is_across, conjugated;
} Source;

// In units of `stored`.
INLINE Index distance_in(const Source* source, uint rows, uint depths) {
  return ((source->is_across ? rows : depths) * source->ld + (source->is_across ? depths : rows)) *
         STORED_PER_ELEMENT(source->format);
}

#ifdef FACTOR_FORMAT
#define format_of_factor(format) FACTOR_FORMAT
#else
#define format_of_factor taken_format
#endif

INLINE Source source_of(global const stored* data, int format, Factor factor, const int direction,
                        Index item_offset, int first_row, int rows) {
  const bool is_across = direction == kRunsEitherWay ? factor.is_across != 0 : direction == kRunsAcross;
  Source source = {.first = data + (factor.offset + item_offset) * STORED_PER_ELEMENT(format),
                   .ld = factor.ld,
                   .rows = rows,
                   .format = format,
                   .is_across = is_across,
                   .conjugated = factor.conjugated != 0};
  source.first += distance_in(&source, first_row, 0);
  return source;
}

INLINE vec vec_of(const Source* source, packed_vec packed) {
  const vec v = vec_from_packed(source->format, packed);
#if COMPLEX
  // Not a multiplication, which is slow for doubles on most GPUs.
  return REAL_NUMBERS % 2 * source->conjugated != 0 ? -v : v;
#else
  return v;
#endif
}
