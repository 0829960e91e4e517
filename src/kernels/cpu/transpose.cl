// Transposing a square of elements that is held in vectors.
#include "kernels/common/vector.cl"

// Cut two vectors into blocks of `d` reals. The first result has the even blocks of both, and the second the
// odd ones. These are the sources of their real `i`, counting on from one vector through the other.
#define EVEN_BLOCKS(i, d) (((i) & (d)) != 0 ? WIDTH + (i) - (d) : (i))
#define ODD_BLOCKS(i, d) (((i) & (d)) != 0 ? WIDTH + (i) : (i) + (d))

// Swizzles of halves would take Clang three times the instructions.
#if CLANG_ON_CPU
#define SOURCES_2(source, d, i) source(i, d) % (2 * WIDTH), source((i) + 1, d) % (2 * WIDTH)
#define SOURCES_4(source, d, i) SOURCES_2(source, d, i), SOURCES_2(source, d, (i) + 2)
#define SOURCES_8(source, d, i) SOURCES_4(source, d, i), SOURCES_4(source, d, (i) + 4)
#define SOURCES_16(source, d, i) SOURCES_8(source, d, i), SOURCES_8(source, d, (i) + 8)
#define SHUFFLED(a, b, source, d) __builtin_shufflevector(a, b, JOIN(SOURCES_, WIDTH)(source, d, 0))
#else
#define SHUFFLED(a, b, source, d) \
  shuffle2(a, b, JOIN(JOIN(as_u, REAL_SIZED_INT), WIDTH)(source(REAL_NUMBERS, d)))
#endif

// Exchanges the two blocks of `size` elements a side that lie off the diagonal of each block of twice that.
#define EXCHANGE_BLOCKS(square, side, size)                                            \
  if ((size) < (side)) {                                                               \
    FOR_FIRST(i, side, LANES) {                                                        \
      if ((i & (size)) != 0) continue;                                                 \
      const vec upper = square[i];                                                     \
      const vec lower = square[(i + (size)) % LANES];                                  \
      square[i] = SHUFFLED(upper, lower, EVEN_BLOCKS, (size)*PARTS);                   \
      square[(i + (size)) % LANES] = SHUFFLED(upper, lower, ODD_BLOCKS, (size)*PARTS); \
    }                                                                                  \
  }

// `side` is a constant power of two. Lanes past it that are zero in all the vectors stay so.
INLINE void transpose_square(const int side, vec* square) {
  EXCHANGE_BLOCKS(square, side, 1)
  EXCHANGE_BLOCKS(square, side, 2)
  EXCHANGE_BLOCKS(square, side, 4)
  EXCHANGE_BLOCKS(square, side, 8)
}
