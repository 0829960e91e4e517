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

// The operands of the next product in a batch, which are fetched a little with each tile of this one.
#define OPERANDS 3
typedef struct {
  global const char* at[OPERANDS];
  int bytes[OPERANDS];
} Upcoming;

// The processor keeps up with smaller operands by itself, and larger ones would push this product's out.
#define LEAST_UPCOMING_BYTES (6 << 10)
#define MOST_UPCOMING_BYTES (128 << 10)

INLINE void foresee(Upcoming* next, int operand, global const stored* data, const Matrix* m) {
  const int size = STORED_PER_ELEMENT(m->format);
  const Index bytes = m->cols * m->ld * size * sizeof(stored);
  const bool is_worth_it = m->ld <= 2 * m->rows && bytes <= MOST_UPCOMING_BYTES;
  next->at[operand] = (global const char*)(data + m->offset * size);
  next->bytes[operand] = is_worth_it ? bytes : 0;
}

INLINE bool is_worth_foreseeing(const Product* p) {
  const Index elements = p->a.rows * p->a.cols + p->b.rows * p->b.cols + p->c.rows * p->c.cols;
  return CLANG_ON_CPU && elements * (Index)sizeof(value) >= LEAST_UPCOMING_BYTES;
}

INLINE Upcoming upcoming(const Product* p, global const stored* c_data) {
  Upcoming next;
  foresee(&next, 0, p->a_data, &p->a);
  foresee(&next, 1, p->b_data, &p->b);
  foresee(&next, 2, c_data, &p->c);
  return next;
}

OUTLINE void fetch_share(Upcoming* next, float share) {
  UNROLL for (int operand = 0; operand < OPERANDS; ++operand) {
    global const char* at = next->at[operand];
    global const char* end = at + (int)(next->bytes[operand] * share);
    NO_UNROLL for (; at < end; at += CACHE_LINE) PREFETCH_FAR(at);
    next->at[operand] = end;
  }
}

// Packs the block of each item that reads it, `spacing` vectors apart, and points its field `place` there.
#define PACK_EACH(panels, spacing, source, block, items, count, place) \
  NO_UNROLL for (int i = 0; i < (count); ++i) {                        \
    Panels to = panels;                                                \
    Block from = block;                                                \
    to.data += i * (spacing);                                          \
    from.first += items[i].place;                                      \
    if (items[i].steps > 0) pack_small_block(&to, source, &from);      \
    items[i].place = i * (spacing)*LANES;                              \
  }

// Takes at most BLOCK_ROWS rows, and DEPTH terms in all the items, each rounded up to whole vectors. Several
// items must have at most CHUNK_COLS columns, and be written in place. They are changed.
INLINE void multiply_directly(const Room* room, const Product* p, global stored* c_data, Range rows,
                              Range cols, TileItem* items, int count, Upcoming* next) {
  const int row_count = size_of(rows);
  const Range depths = range(0, p->k);
  // Two panels of two vectors are quicker than one of three and one of one.
  const int height = vectors_for(row_count) == TILE_VECTORS + 1 ? (TILE_VECTORS + 2) / 2 : TILE_VECTORS;
  TileRows first_panel = {.first = in_place(p->a_data, p->a.offset + rows.begin), .step = p->a.ld * PARTS};
  int panel_stride = height * WIDTH;
  if (!can_read_rows_in_place(&p->a, row_count, size_of(cols))) {
    const int spacing = height * vectors_for(p->k) * LANES;
    const Panels panels = {.data = room->a, .height = height, .panel_stride = count * spacing};
    PACK_EACH(panels, spacing, p->a_data, block_of(&p->a, rows, depths), items, count, a)
    first_panel.first = (local const real*)room->a;
    first_panel.step = height * WIDTH;
    panel_stride = panels.panel_stride * WIDTH;
  }
  const bool packs_b = !can_read_columns_in_place(&p->b);
  const bool fetches = next != 0;
  const float tile_share = fetches
                               ? 1.0f / (float)(ceil_div(size_of(cols), TILE_COLS) *
                                                ((vectors_for(row_count) + TILE_VECTORS - 1) / TILE_VECTORS))
                               : 0;
  TileProduct tile = {.a = first_panel, .steps = p->k};
#if REPEATS
  tile.items = items;
  tile.items_end = items + count;
#endif
  FOR_EACH_PIECE(chunk, cols, CHUNK_COLS) {
    tile.b = packs_b ? packed_columns(room->b) : columns_in_place(p->b_data, &p->b, 0, chunk.begin);
    if (packs_b) {
      PACK_EACH(chunk_panels(room->b), vectors_for(p->k), p->b_data, block_of(&p->b, depths, chunk), items,
                count, b)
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
        if (REPEATS && count == 1) {
          items->alpha = tile.c.alpha;
          items->beta = tile.c.beta;
        }
        if (fetches) fetch_share(next, tile_share);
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
