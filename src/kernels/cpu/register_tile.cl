// The one loop that all of level 3 runs on. Its sums stay in registers: up to TILE_VECTORS vectors of A by
// TILE_COLS columns of B. A complex column takes two registers, for B's real and imaginary parts.
#include "kernels/cpu/tile_factors.cl"

#define REGISTER_COLS (TILE_COLS * PARTS)

// It becomes alpha times the product, plus beta times what it held. With beta zero it is not read. A kernel
// that WRITES_IN_PLACE touches only `last_lanes` of the last vector.
typedef struct {
  local real* first;
  Index stride;
  int last_lanes;
  value alpha, beta;
} TileTarget;

#if WRITES_IN_PLACE && CLANG_ON_CPU && !defined(LACKS_MASKED_REALS)
#define MASKS_TARGET 1
#else
#define MASKS_TARGET 0
#endif

// Columns of whole vectors, `stride` vectors apart.
INLINE TileTarget local_target(local vec* sums, int stride, real alpha, real beta) {
  const TileTarget target = {.first = (local real*)sums,
                             .stride = stride * WIDTH,
                             .last_lanes = LANES,
                             .alpha = VALUE(alpha, 0),
                             .beta = VALUE(beta, 0)};
  return target;
}

// One product of a batch. Its factors and target lie so many elements on from those of the tile.
typedef struct {
  Index a, b, c;
  value alpha, beta;
  int steps;
} TileItem;

typedef struct {
  TileRows a;
  TileColumns b;
  TileTarget c;
  int vectors, cols, steps;
#if REPEATS
  const TileItem *items, *items_end;  // Their scalars and steps replace the tile's.
#endif
} TileProduct;

// An odd real column out is taken twice.
#define COLUMN_OF(j) (!COMPLEX && (j) == cols - 1 ? t->cols - 1 : (j))
#define FOR_EACH_SUM(j, v)      \
  FOR_FIRST(j, cols, TILE_COLS) \
    FOR_FIRST(v, vectors, TILE_VECTORS)

INLINE vec old_vector(local const real* at, bool is_last, int last_lanes) {
#if MASKS_TARGET
  if (is_last) return LOAD_REALS_MASKED(at, LANE_NUMBERS < last_lanes);
#endif
  return LOAD_LOCAL(at);
}

// All of the target is loaded before any is stored: the columns of a small one share a vector's bytes, and a
// load would wait for the store before it. Factors scale as in vec_scale.
INLINE void finish_sums(const int vectors, const int cols, const TileProduct* t, vec sums[][TILE_VECTORS]) {
  const TileTarget c = t->c;
  local real* columns[TILE_COLS];
  FOR_FIRST(j, cols, TILE_COLS) columns[j] = c.first + COLUMN_OF(j) * c.stride;
  if (WRITES_IN_PLACE && imaginary_part(c.alpha) != 0) {
    FOR_EACH_SUM(j, v) sums[j][v] = vec_times(c.alpha, sums[j][v]);
  } else if (real_part(c.alpha) != 1) {
    FOR_EACH_SUM(j, v) sums[j][v] *= real_part(c.alpha);
  }
#define OLD(j, v) old_vector(columns[j] + (v)*WIDTH, (v) == vectors - 1, c.last_lanes)
  if (WRITES_IN_PLACE && imaginary_part(c.beta) != 0) {
    FOR_EACH_SUM(j, v) sums[j][v] = vec_add_product(sums[j][v], c.beta, OLD(j, v));
  } else if (real_part(c.beta) != 0) {
    FOR_EACH_SUM(j, v) sums[j][v] += real_part(c.beta) * OLD(j, v);
  }
  FOR_EACH_SUM(j, v) {
    if (v < vectors - 1) STORE_LOCAL(columns[j] + v * WIDTH, sums[j][v]);
  }
  const int last = vectors - 1;
#if MASKS_TARGET
  if (c.last_lanes < LANES) {
    FOR_FIRST(j, cols, TILE_COLS)
      STORE_REALS_MASKED(columns[j] + last * WIDTH, LANE_NUMBERS < c.last_lanes, sums[j][last]);
    return;
  }
#endif
  FOR_FIRST(j, cols, TILE_COLS) STORE_LOCAL(columns[j] + last * WIDTH, sums[j][last]);
}

// `vectors` and `registers` are constants.
INLINE void multiply_registers(const int vectors, const int registers, const TileProduct* t) {
  const int cols = registers / PARTS;
  TileRows a = t->a;
  TileColumns b = t->b;
  vec sums[REGISTER_COLS][TILE_VECTORS];
  Index offsets[REGISTER_COLS];
  FOR_FIRST(j, registers, REGISTER_COLS) {
    FOR_FIRST(v, vectors, TILE_VECTORS) sums[j][v] = (vec)(0);
    offsets[j] = COLUMN_OF(j / PARTS) * b.stride;
  }
  NO_UNROLL for (int steps = t->steps; steps > 0; --steps, a.first += a.step, b.first += b.step) {
    vec rows[TILE_VECTORS];
    FOR_FIRST(v, vectors, TILE_VECTORS) rows[v] = row_vector(a, v, v == vectors - 1);
    FOR_FIRST(j, registers, REGISTER_COLS) {
      const vec factor = column_factor(b, offsets[j], j % PARTS);
      FOR_FIRST(v, vectors, TILE_VECTORS) sums[j][v] += rows[v] * factor;
    }
  }
#if COMPLEX
  if (b.conjugated) FOR_EACH_SUM(j, v) sums[2 * j + 1][v] = -sums[2 * j + 1][v];
  FOR_EACH_SUM(j, v) sums[j][v] = JOINED_PARTS(sums[2 * j][v], sums[2 * j + 1][v]);
#endif
  finish_sums(vectors, cols, t, sums);
}

// A tiny product takes less time than the way here, so several come at once.
INLINE void multiply_each(const int vectors, const int registers, const TileProduct* t) {
#if REPEATS
  NO_UNROLL for (const TileItem* item = t->items; item != t->items_end; ++item) {
    TileProduct one = *t;
    one.a.first += item->a * PARTS;
    one.b.first += item->b * PARTS;
    one.c.first += item->c * PARTS;
    one.c.alpha = item->alpha;
    one.c.beta = item->beta;
    one.steps = item->steps;
    multiply_registers(vectors, registers, &one);
  }
#else
  multiply_registers(vectors, registers, t);
#endif
}

// One loop for each shape, up to the largest tile that may be asked for.
#define MOST_REGISTER_PAIRS 8
#define TILE_CASE(vectors, pairs)                                                                          \
  case (vectors)*MOST_REGISTER_PAIRS + (pairs):                                                            \
    if ((vectors) <= TILE_VECTORS && 2 * (pairs) <= REGISTER_COLS) multiply_each(vectors, 2 * (pairs), t); \
    break;
#define TILE_CASES(v) \
  TILE_CASE(v, 1)     \
  TILE_CASE(v, 2)     \
  TILE_CASE(v, 3) TILE_CASE(v, 4) TILE_CASE(v, 5) TILE_CASE(v, 6) TILE_CASE(v, 7) TILE_CASE(v, 8)

OUTLINE void multiply_tile(const TileProduct* t) {
  switch (t->vectors * MOST_REGISTER_PAIRS + (t->cols * PARTS + 1) / 2) {
    TILE_CASES(1)
    TILE_CASES(2)
    TILE_CASES(3)
    TILE_CASES(4)
  }
}
