// Tiles whose vectors run down the rows of A, on factors that are packed or are read where they lie.
#include "kernels/cpu/panels.cl"
#include "kernels/cpu/register_tile.cl"

#define TILE_ROWS (TILE_VECTORS * LANES)
#define TILE_SUM_VECTORS (TILE_VECTORS * TILE_COLS)

// A is packed BLOCK_ROWS by DEPTH, for the second-level cache. B is packed DEPTH by CHUNK_COLS, column by
// column; the spare vector keeps its columns out of each other's cache sets.
#define A_PANEL_VECTORS (TILE_VECTORS * DEPTH)
#define A_BLOCK_VECTORS (BLOCK_ROWS / TILE_ROWS * A_PANEL_VECTORS)
#define B_COLUMN_VECTORS (DEPTH / LANES + 1)
#define B_CHUNK_VECTORS (B_COLUMN_VECTORS * CHUNK_COLS)

// On a processor local and global addresses are of one kind, so one loop reads either.
#define CAN_READ_IN_PLACE(format) (CLANG_ON_CPU && (!HALF || IS_FLOAT(format)))
INLINE local const real* in_place(global const stored* data, Index i) {
  return (local const real*)(size_t)data + i * PARTS;
}

INLINE int vectors_for(int rows) { return (uint)(rows + LANES - 1) / LANES; }

// A panel of TILE_VECTORS vectors, from one of its depths on.
INLINE TileRows packed_rows(local const vec* panel, int depth) {
  const TileRows rows = {.first = (local const real*)(panel + depth * TILE_VECTORS),
                         .step = TILE_VECTORS * WIDTH,
                         .last_lanes = LANES};
  return rows;
}

INLINE TileTarget tile_sums(local vec* sums, bool adds) {
  return local_target(sums, TILE_VECTORS, /*alpha=*/1, /*beta=*/adds ? 1 : 0);
}

INLINE Panels chunk_panels(local vec* chunk) {
  const Panels panels = {.data = chunk, .height = B_COLUMN_VECTORS};
  return panels;
}

INLINE TileColumns packed_columns(local const vec* chunk) {
  const TileColumns columns = {
      .first = (local const real*)chunk, .step = PARTS, .stride = B_COLUMN_VECTORS * WIDTH};
  return columns;
}

// Rows of B that are further apart cost the tiles more in missed caches than packing would.
#define MOST_UNPACKED_ROW_BYTES 2048

INLINE bool can_read_columns_in_place(const Matrix* m) {
  const bool is_near = !m->transposed || m->ld * (Index)sizeof(value) <= MOST_UNPACKED_ROW_BYTES;
  return CAN_READ_IN_PLACE(m->format) && is_near;
}

INLINE TileColumns columns_in_place(global const stored* data, const Matrix* m, Index depth, Index col) {
  const TileColumns columns = {.first = in_place(data, dense_position(m, depth, col)),
                               .step = (m->transposed ? m->ld : 1) * PARTS,
                               .stride = (m->transposed ? 1 : m->ld) * PARTS,
                               .conjugated = COMPLEX && m->conjugated};
  return columns;
}
