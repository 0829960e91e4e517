// The one loop that all of level 3 runs on. Its sums stay in registers: up to TILE_VECTORS vectors of A by
// TILE_COLS columns of B. A complex column takes two registers, for B's real and imaginary parts.
#include "kernels/cpu/tile_factors.cl"

#define REGISTER_COLS (TILE_COLS * PARTS)

enum { kTileAssign, kTileAdd, kTileSubtract };

typedef struct {
  TileRows a;
  TileColumns b;
  int vectors, cols, steps;
  local vec* out;  // Gets `cols` columns, rounded up to an even number if they are real.
  int out_stride, mode;
} TileProduct;

// `vectors` and `registers` are constants.
INLINE void multiply_registers(const int vectors, const int registers, const TileProduct* t) {
  TileRows a = t->a;
  TileColumns b = t->b;
  vec sums[REGISTER_COLS][TILE_VECTORS];
  Index offsets[REGISTER_COLS];
  FOR_FIRST(j, registers, REGISTER_COLS) {
    FOR_FIRST(v, vectors, TILE_VECTORS) sums[j][v] = (vec)(0);
    // An odd column out is taken twice.
    offsets[j] = (!COMPLEX && j == registers - 1 ? t->cols - 1 : j / PARTS) * b.stride;
  }
  NO_UNROLL for (int steps = t->steps; steps > 0; --steps, a.first += a.step, b.first += b.step) {
    vec rows[TILE_VECTORS];
    FOR_FIRST(v, vectors, TILE_VECTORS) rows[v] = row_vector(a, v, v == vectors - 1);
    FOR_FIRST(j, registers, REGISTER_COLS) {
      const vec factor = column_factor(b, offsets[j], j % PARTS);
      FOR_FIRST(v, vectors, TILE_VECTORS) sums[j][v] += rows[v] * factor;
    }
  }
  local vec* out = t->out;
  const int out_stride = t->out_stride;
  const int mode = t->mode;
  FOR_FIRST(j, registers / PARTS, TILE_COLS) {
    FOR_FIRST(v, vectors, TILE_VECTORS) {
      vec sum = sums[j * PARTS][v];
#if COMPLEX
      sum = JOINED_PARTS(sum, sums[j * PARTS + 1][v]);
#endif
      sums[j][v] = sum;
    }
  }
  if (mode != kTileAssign) {
    const real sign = mode == kTileSubtract ? -1 : 1;
    FOR_FIRST(j, registers / PARTS, TILE_COLS) {
      FOR_FIRST(v, vectors, TILE_VECTORS) sums[j][v] = out[j * out_stride + v] + sign * sums[j][v];
    }
  }
  FOR_FIRST(j, registers / PARTS, TILE_COLS) {
    FOR_FIRST(v, vectors, TILE_VECTORS) out[j * out_stride + v] = sums[j][v];
  }
}

// One loop for each shape, up to the largest tile that may be asked for.
#define MOST_REGISTER_PAIRS 8
#define TILE_CASE(vectors, pairs)                                  \
  case (vectors)*MOST_REGISTER_PAIRS + (pairs):                    \
    if ((vectors) <= TILE_VECTORS && 2 * (pairs) <= REGISTER_COLS) \
      multiply_registers(vectors, 2 * (pairs), t);                 \
    break;
#define TILE_CASES(v)                                                                             \
  TILE_CASE(v, 1)                                                                                 \
  TILE_CASE(v, 2) TILE_CASE(v, 3) TILE_CASE(v, 4) TILE_CASE(v, 5) TILE_CASE(v, 6) TILE_CASE(v, 7) \
      TILE_CASE(v, 8)

OUTLINE void multiply_tile(const TileProduct* t) {
  switch (t->vectors * MOST_REGISTER_PAIRS + (t->cols * PARTS + 1) / 2) {
    TILE_CASES(1)
    TILE_CASES(2)
    TILE_CASES(3)
    TILE_CASES(4)
  }
}
