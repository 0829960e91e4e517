// Reading memory at the speed of the caches.
#include "kernels/common/vector.cl"

#define CACHE_LINE 64

// A Xeon stops prefetching at each page's end, so a loop that streams through memory asks ahead itself. With
// vectors shorter than a cache line, the repeated requests cost more than they gain.
#define PREFETCHES (sizeof(vec) == CACHE_LINE)
#define STREAM_LEAD_BYTES 2048
#define COLUMN_LEAD_BYTES 1024  // For each of several columns at once.

INLINE void stream_ahead(Index format, global const stored* data, Index i) {
  if (PREFETCHES) PREFETCH(data + i * STORED_PER_ELEMENT(format) + STREAM_LEAD_BYTES / sizeof(stored));
}

// The processor's own prefetching starts anew in each column of a matrix, and runs on past its end. So a loop
// down a column asks for the element `lead` further on, and from the row `turn` for those of the next column.
typedef struct {
  Index turn, lead, leap;
} Lookahead;

// `next` is where the next column's first element lies, as a row of this one.
INLINE Lookahead look_ahead(Range rows, Index next, Index most_lead) {
  const Index lead = MIN(most_lead, size_of(rows));
  const Lookahead ahead = {.turn = rows.end - lead, .lead = lead, .leap = next - (rows.end - lead)};
  return ahead;
}

INLINE Index row_ahead(Lookahead ahead, Index i) { return i + (i < ahead.turn ? ahead.lead : ahead.leap); }

// Hides a pointer's value from the compiler. It would otherwise read strided elements by gather instructions,
// or keep a pointer for each on the stack, and either takes about twice the time.
#if CLANG_ON_CPU
#define CONCEAL(p) __asm__("" : "+r"(p))
#else
#define CONCEAL(p) (void)(p)
#endif

// For a few elements at an edge, which the compiler would vectorise at the cost of long tests.
#if CLANG_ON_CPU
#define SCALAR_LOOP _Pragma("clang loop vectorize(disable) unroll(disable)")
#else
#define SCALAR_LOOP NO_UNROLL
#endif

// An element as it is stored, aligned only as one of its parts.
#if COMPLEX && CLANG_ON_CPU
#define PIECES_PER_ELEMENT 1
typedef value __attribute__((aligned(sizeof(real)))) stored_piece;
#else
#define PIECES_PER_ELEMENT PARTS
typedef stored stored_piece;
#endif

#define GATHER(Piece, pieces)                                                                            \
  global const Piece* from = (global const Piece*)data + first * PIECES_PER_ELEMENT;                     \
  UNROLL for (int lane = 0; lane < LANES; ++lane) {                                                      \
    CONCEAL(from);                                                                                       \
    UNROLL for (int p = 0; p < PIECES_PER_ELEMENT; ++p) pieces[lane * PIECES_PER_ELEMENT + p] = from[p]; \
    if (lane + 1 < count) from += inc * PIECES_PER_ELEMENT;                                              \
  }

// Elements `inc` apart. Lanes past `count` repeat the last of them.
INLINE vec vec_gather(Index format, global const stored* data, Index first, Index inc, int count) {
  union {
    stored_vec whole;
    stored_piece pieces[LANES * PIECES_PER_ELEMENT];
  } lanes;
#if HALF
  if (IS_FLOAT(format)) {
    union {
      vec whole;
      float pieces[LANES];
    } floats;
    GATHER(float, floats.pieces)
    return floats.whole;
  }
#endif
  GATHER(stored_piece, lanes.pieces)
#if HALF
  if (IS_BFLOAT16(format)) return vec_from_bfloat16(lanes.whole);
#endif
  return vec_from_stored(lanes.whole);
}
