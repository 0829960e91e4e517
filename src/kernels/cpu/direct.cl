// A dense product that is small enough to take in one pass, with no blocks. Factors that need no transposing
// or converting are read where they lie, so that a product of 3 by 3 costs little more than its loads.
#include "kernels/cpu/product.cl"
#include "kernels/cpu/store_tile.cl"

// With more columns than this, a packed A repays the packing: its vectors are aligned and follow each other.
#define MOST_COLS_FOR_UNPACKED_A (12 * TILE_COLS)

INLINE bool can_read_rows_in_place(const Matrix* m, int rows, int cols) {
  const bool has_safe_edge = MASKS_ROWS || rows % LANES == 0;
  return CAN_READ_IN_PLACE(m->format) && !m->transposed && !(COMPLEX && m->conjugated) && has_safe_edge &&
         cols <= MOST_COLS_FOR_UNPACKED_A;
}

// Takes at most BLOCK_ROWS rows and DEPTH terms.
INLINE void multiply_directly(const Room* room, const Product* p, global stored* c_data, Range rows,
                              Range cols) {
  const int row_count = size_of(rows);
  const Range depths = range(0, p->k);
  // Two panels of two vectors are quicker than one of three and one of one.
  const int height = vectors_for(row_count) == TILE_VECTORS + 1 ? (TILE_VECTORS + 2) / 2 : TILE_VECTORS;
  TileRows first_panel = {.first = in_place(p->a_data, p->a.offset + rows.begin), .step = p->a.ld * PARTS};
  int panel_stride = height * WIDTH;
  if (!can_read_rows_in_place(&p->a, row_count, size_of(cols))) {
    const Panels panels = {
        .data = room->a, .height = height, .panel_stride = height * vectors_for(p->k) * LANES};
    const Block block = block_of(&p->a, rows, depths);
    pack_block(&panels, p->a_data, &block);
    first_panel.first = (local const real*)room->a;
    first_panel.step = height * WIDTH;
    panel_stride = panels.panel_stride * WIDTH;
  }
  const bool packs_b = !can_read_columns_in_place(&p->b);
  TileProduct tile = {.a = first_panel, .steps = p->k};
  FOR_EACH_PIECE(chunk, cols, CHUNK_COLS) {
    tile.b = packs_b ? packed_columns(room->b) : columns_in_place(p->b_data, &p->b, 0, chunk.begin);
    if (packs_b) {
      const Panels panels = chunk_panels(room->b);
      const Block block = block_of(&p->b, depths, chunk);
      pack_block(&panels, p->b_data, &block);
    }
    NO_UNROLL for (Index col = chunk.begin; col < chunk.end; col += TILE_COLS) {
      Block c = {.first = p->c.offset + col * p->c.ld + rows.begin,
                 .ld = p->c.ld,
                 .cols = MIN(TILE_COLS, chunk.end - col),
                 .format = p->c.format};
      tile.cols = c.cols;
      tile.a.first = first_panel.first;
      NO_UNROLL for (int left = row_count; left > 0; left -= height * LANES) {
        c.rows = MIN(left, height * LANES);
        tile.vectors = vectors_for(c.rows);
        tile.a.last_lanes = c.rows - (tile.vectors - 1) * LANES;
        const bool is_direct = can_write_in_place(&c);
        tile.c = is_direct ? target_in_place(c_data, &c, p->alpha, p->beta)
                           : tile_sums(room->spare, /*adds=*/false);
        multiply_tile(&tile);
        if (!is_direct) {
          const Block block = c;  // A copy, so that the original can stay in registers.
          store_tile(c_data, &block, room->spare, p->alpha, p->beta);
        }
        tile.a.first += panel_stride;
        c.first += c.rows;
      }
      tile.b = moved(tile.b, 0, TILE_COLS);
    }
  }
}
