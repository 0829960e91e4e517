// Adding a tile to C: straight from the registers if it can be, or else from sums in local memory.
#include "kernels/cpu/tile.cl"

INLINE bool can_write_in_place(const Block* c) {
  return CAN_READ_IN_PLACE(c->format) && (MASKS_TARGET || c->rows % LANES == 0);
}

INLINE TileTarget target_in_place(global stored* data, const Block* c, value alpha, value beta) {
  const TileTarget target = {.first = (local real*)in_place(data, c->first),
                             .stride = c->ld * PARTS,
                             .last_lanes = (uint)(c->rows - 1) % LANES + 1,
                             .alpha = alpha,
                             .beta = beta};
  return target;
}

// As vec_scale on each column, with one decision for all.
INLINE void scale_columns(vec* columns, value factor) {
  if (imaginary_part(factor) == 0) {
    UNROLL for (int j = 0; j < TILE_COLS; ++j) columns[j] *= real_part(factor);
  } else {
    UNROLL for (int j = 0; j < TILE_COLS; ++j) columns[j] = vec_times(factor, columns[j]);
  }
}

// One vector of each column, all loaded before any is stored.
INLINE void store_vectors(global stored* data, const Block* c, Index first, const bool is_whole, int lanes,
                          local const vec* sums, value alpha, value beta) {
  vec results[TILE_COLS];
  UNROLL for (int j = 0; j < TILE_COLS; ++j) results[j] = (vec)(0);
  FOR_FIRST(j, c->cols, TILE_COLS) results[j] = sums[j * TILE_VECTORS];
  scale_columns(results, alpha);
  if (!is_zero(beta)) {
    vec old[TILE_COLS];
    UNROLL for (int j = 0; j < TILE_COLS; ++j) old[j] = (vec)(0);
    FOR_FIRST(j, c->cols, TILE_COLS) {
      old[j] = is_whole ? vec_load_as(c->format, data, first + j * c->ld)
                        : vec_load_where_as(c->format, data, first + j * c->ld, lanes_below(lanes));
    }
    scale_columns(old, beta);
    UNROLL for (int j = 0; j < TILE_COLS; ++j) results[j] += old[j];
  }
  FOR_FIRST(j, c->cols, TILE_COLS) {
    if (is_whole) {
      vec_store_as(c->format, data, first + j * c->ld, results[j]);
    } else {
      vec_store_where_as(c->format, data, first + j * c->ld, lanes_below(lanes), results[j]);
    }
  }
}

// `c` is the tile's own block, all of which is stored.
OUTLINE void store_tile(global stored* data, const Block* block, local const vec* sums, value alpha,
                        value beta) {
  const Block own = *block;
  const Block* c = &own;
  int row = 0;
  NO_UNROLL for (; row + LANES <= c->rows; row += LANES, ++sums)
      store_vectors(data, c, c->first + row, /*is_whole=*/true, LANES, sums, alpha, beta);
  if (row < c->rows)
    store_vectors(data, c, c->first + row, /*is_whole=*/false, c->rows - row, sums, alpha, beta);
}
