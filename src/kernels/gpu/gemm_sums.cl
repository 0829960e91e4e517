// One work-item's sums, when ITEMS_DOWN by ITEMS_ACROSS of them share a tile. Its rows and columns come as
// vectors that interleave with its neighbours', so that neighbours touch consecutive addresses.
#include "kernels/gpu/gemm_store.cl"

#define VECTORS_DOWN (TILE_ROWS / LANES / ITEMS_DOWN)
#define VECTORS_ACROSS (TILE_COLS / LANES / ITEMS_ACROSS)
#define SUM_COUNT (VECTORS_DOWN * VECTORS_ACROSS * LANES)
#define OWN_ROWS (VECTORS_DOWN * LANES)
#define OWN_COLS (VECTORS_ACROSS * LANES)

// NVIDIA reads local memory twice as fast if work-items share each vector in pairs, so they go in squares.
#define PAIRED MIN(ITEMS_ACROSS, 2)
#define ITEM_DOWN ((uint)get_local_id(0) / PAIRED % ITEMS_DOWN)
#define ITEM_ACROSS \
  ((uint)get_local_id(0) % FETCHERS / (PAIRED * ITEMS_DOWN) * PAIRED + (uint)get_local_id(0) % PAIRED)

typedef struct {
  vec of[VECTORS_ACROSS * LANES][VECTORS_DOWN];
} Sums;

// This work-item's elements of the two factors at one depth.
typedef struct {
  Lanes a[VECTORS_DOWN], b[VECTORS_ACROSS];
} Operands;

#define FOR_EACH_SUM(j, v) \
  UNROLL for (int j = 0; j < VECTORS_ACROSS * LANES; ++j) UNROLL for (int v = 0; v < VECTORS_DOWN; ++v)

INLINE int row_of_sum(int v) { return (v * ITEMS_DOWN + ITEM_DOWN) * LANES; }
INLINE int col_of_sum(int j) { return (j / LANES * ITEMS_ACROSS + ITEM_ACROSS) * LANES + j % LANES; }

INLINE void clear_sums(Sums* sums) { FOR_EACH_SUM(j, v) sums->of[j][v] = (vec)(0); }

// Unrolled on any device.
INLINE void add_products(Sums* sums, const Operands* x) {
  _Pragma("unroll") for (int n = 0; n < SUM_COUNT; ++n) {
    const int j = n / VECTORS_DOWN, v = n % VECTORS_DOWN;
    sums->of[j][v] = vec_add_product(sums->of[j][v], x->b[j / LANES].lanes[j % LANES], x->a[v].whole);
  }
}

INLINE void store_some_sums(const Output* out, const Sums* sums, bool is_direct, const int first,
                            const int way) {
  Result results[STORED_TOGETHER];
  FOR_FIRST(n, SUM_COUNT, STORED_TOGETHER) {
    const int j = (first + n) / VECTORS_DOWN, v = (first + n) % VECTORS_DOWN;
    results[n].row = is_direct ? v * LANES : row_of_sum(v);
    results[n].col = is_direct ? j : col_of_sum(j);
    results[n].sums = sums->of[j][v];
  }
  store_results(out, results, MIN(SUM_COUNT, STORED_TOGETHER), way);
}

INLINE void store_sums_by(const Output* out, const Sums* sums, bool is_direct, const int way) {
#define STORE_SOME(n) store_some_sums(out, sums, is_direct, (n)*STORED_TOGETHER, way)
  REPEAT((SUM_COUNT + STORED_TOGETHER - 1) / STORED_TOGETHER, STORE_SOME);
}

// With `is_direct`, the tile is this work-item's alone, of OWN_ROWS by OWN_COLS.
INLINE void store_sums(const Output* out, const Sums* sums, bool is_direct) {
  if (!out->tile.is_needed) return;
  if (out->tile.is_partial) {
    store_sums_by(out, sums, is_direct, kStorePartial);
  } else if (is_whole(out, is_direct ? OWN_ROWS : TILE_ROWS, is_direct ? OWN_COLS : TILE_COLS)) {
    store_sums_by(out, sums, is_direct, kStoreWhole);
  } else {
    store_sums_by(out, sums, is_direct, kStoreLanes);
  }
}
