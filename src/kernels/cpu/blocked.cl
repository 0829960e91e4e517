// A product of any size and structure. A is packed a block at a time, and each block meets all of B.
#include "kernels/cpu/carry.cl"
#include "kernels/cpu/chunk.cl"
#include "kernels/cpu/diagonal_tile.cl"
#include "kernels/cpu/image_line.cl"
#include "kernels/cpu/store_tile.cl"

#define TILE_ELEMENTS (TILE_ROWS * TILE_COLS)

// Only a tile of more depths than this gives a prefetch of its C the time to pay. A shallower one asks for
// the next tile's, if C is too large for the caches.
#define LEAST_DEPTH_TO_PREFETCH 64
#define MOST_CACHED_BYTES (24 << 20)

// Most products add to C after each DEPTH terms. Two kinds keep their sums beside A until the whole depth is
// done, which limits the rows and columns that they take at a time. A narrow C is so rounded only once. A
// long product would add to C too often, and keeps totals too.
typedef struct {
  Room room;
  int panel_stride;
  Index depth_step, most_rows;
  bool keeps_sums, is_long;
  local vec* sums;
  Index kept_cols, totals_distance;
} Workspace;

// Returning the struct would leave an intrinsic that Oclgrind lacks.
INLINE void lay_out(Workspace* w, const Room* room, const Product* p, Index terms) {
  const Workspace start = {.room = *room, .depth_step = even_step(p->k, DEPTH, LANES), .sums = room->spare};
  *w = start;
  w->panel_stride = MAX(1, vectors_for(MIN(p->k, w->depth_step))) * TILE_ROWS;
  w->is_long = CARRIES && p->k * terms > (Index)RUN_LENGTH * DEPTH;
  const bool is_rounded = HALF && !IS_FLOAT(p->c.format) && !p->partial;
  w->keeps_sums = w->is_long || (is_rounded && (p->k > DEPTH || terms > 1));
  if (!w->keeps_sums) {
    // A convolution's rows must fit one line.
    w->most_rows = CONVOLVES ? BLOCK_ROWS : A_BLOCK_VECTORS / w->panel_stride * TILE_ROWS;
    return;
  }
  // Sums get as much room as A, and at least a tile and its totals for each panel.
  const int room_per_panel = A_PANEL_VECTORS + MAX(A_PANEL_VECTORS, 2 * TILE_SUM_VECTORS);
  const int panels = MAX(1, MIN(A_ROOM_VECTORS / room_per_panel, BLOCK_ROWS / TILE_ROWS));
  const int tiles_across = (A_ROOM_VECTORS - panels * A_PANEL_VECTORS) / (panels * TILE_SUM_VECTORS);
  w->most_rows = panels * TILE_ROWS;
  w->sums = room->a + panels * A_PANEL_VECTORS;
  w->kept_cols = (w->is_long ? tiles_across / 2 : tiles_across) * TILE_COLS;
  w->totals_distance = panels * w->kept_cols * TILE_VECTORS;
}

// One block of A, and the columns of C that it adds to.
typedef struct {
  Range rows, cols, depths;
  bool is_first_term, is_last_term;
} Pass;

// The tile's sums as they are, added to those of earlier depths unless they are the first.
OUTLINE void store_partial_tile(const Product* p, Range rows, Range cols, local const vec* sums,
                                bool is_first) {
  NO_UNROLL for (Index j = cols.begin; j < cols.end; ++j, sums += TILE_VECTORS) {
    global value* column = p->partial + j * p->c.rows + rows.begin;
    NO_UNROLL for (int i = 0; i < size_of(rows); ++i) {
      column[i] = ((local const value*)sums)[i] + (is_first ? ZERO : column[i]);
    }
  }
}

// For a tile that meets the diagonal of a mirrored C.
OUTLINE void store_triangle(global stored* data, const Matrix* matrix, Range rows, Range cols,
                            local const vec* sums, value alpha, value beta) {
  const Matrix c = *matrix;
  NO_UNROLL for (Index j = cols.begin; j < cols.end; ++j, sums += TILE_VECTORS) {
    const Range own = intersect(rows, rows_of_column(&c, j));
    const Index start = c.offset + j * c.ld;
    NO_UNROLL for (Index v = 0, i = rows.begin; i < own.end; ++v, i += LANES) {
      update_lanes(c.format, data, start + i, stored_lanes(&c, i, rows.end, j), alpha, sums[v], beta);
    }
    if (COMPLEX && c.mirror == kMirrorHermitian && contains(own, j)) data[(start + j) * PARTS + 1] = 0;
  }
}

INLINE void prefetch_tile(global const stored* data, const Block* c, int rows_ahead) {
  const int size = STORED_PER_ELEMENT(c->format);
  global const stored* column = data + (c->first + rows_ahead) * size;
  NO_UNROLL for (int j = 0; j < c->cols; ++j, column += c->ld * size) {
    UNROLL for (int v = 0; v < TILE_VECTORS; ++v) PREFETCH(column + v * LANES * size);
    PREFETCH(column + TILE_ROWS * size - 1);
  }
}

INLINE void pack_rows(const Workspace* w, const Product* p, Range rows, Range depths) {
  const Panels panels = {.data = w->room.a, .height = TILE_VECTORS, .panel_stride = w->panel_stride};
#if CONVOLVES
  // B's chunk is idle now, and serves as the line.
  for (Index col = depths.begin; col < depths.end; ++col) {
    load_image_line((local value*)w->room.b, p->a_data, &p->image, rows, col);
    FOR_EACH_VECTOR(cursor, row, &panels, col - depths.begin, size_of(rows))
      *cursor.at = w->room.b[row / LANES];
  }
#else
  pack(&panels, p->a_data, &p->a, rows, depths);
#endif
}

OUTLINE void carry_tile(local vec* sums, local vec* totals, bool is_first, bool is_last) {
  if (is_first) clear_line((local value*)totals, TILE_ELEMENTS);
  if (is_last) {
    settle((local value*)sums, (local value*)totals, TILE_ELEMENTS);
  } else {
    carry((local value*)sums, (local value*)totals, TILE_ELEMENTS);
  }
}

// `reach` is every depth that the tile has, in this pass and in others.
INLINE void add_tile(const Workspace* w, const Product* p, const Pass* pass, const Tile* t, int triangle,
                     Range reach, local vec* sums, global stored* c_data) {
  const bool is_first = pass->is_first_term && (p->k == 0 || t->depths.begin == reach.begin);
  const bool is_stored_now = !w->keeps_sums || (pass->is_last_term && t->depths.end == reach.end);
  const Block c = {.first = p->c.offset + t->cols.begin * p->c.ld + t->rows.begin,
                   .ld = p->c.ld,
                   .rows = size_of(t->rows),
                   .cols = size_of(t->cols),
                   .format = p->c.format};
  if (is_stored_now && size_of(t->depths) > LEAST_DEPTH_TO_PREFETCH) {
    prefetch_tile(c_data, &c, /*rows_ahead=*/0);
  } else if (is_stored_now && p->c.rows * p->c.cols > MOST_CACHED_BYTES / (Index)sizeof(value)) {
    prefetch_tile(c_data, &c, /*rows_ahead=*/TILE_ROWS);
  }
  const bool adds = w->keeps_sums && !is_first;
  const bool is_first_store = w->keeps_sums || is_first;
  const value beta = is_first_store ? p->beta : ONE;
  const bool is_on_own_diagonal = p->c.mirror != kMirrorZeros && !is_empty(intersect(t->rows, t->cols));
  if (triangle != kNoTriangle && !is_empty(diagonal_depths(t, triangle))) {
    const Tile tile = *t;  // A copy, so that the original can stay in registers.
    multiply_diagonal_tile(&tile, p, triangle, sums, w->room.spare, adds);
  } else {
    const bool is_direct = !w->keeps_sums && !p->partial && !is_on_own_diagonal && can_write_in_place(&c);
    multiply_depths(t, t->depths,
                    is_direct ? target_in_place(c_data, &c, p->alpha, beta) : tile_sums(sums, adds));
    if (is_direct) return;
  }
  if (w->is_long) carry_tile(sums, sums + w->totals_distance, is_first, is_stored_now);
  if (!is_stored_now) return;
  if (p->partial) {
    store_partial_tile(p, t->rows, t->cols, sums, is_first_store);
  } else if (is_on_own_diagonal) {
    store_triangle(c_data, &p->c, t->rows, t->cols, sums, p->alpha, beta);
  } else {
    const Block block = c;
    store_tile(c_data, &block, sums, p->alpha, beta);
  }
}

// Multiplies the packed block of A by B, a chunk of columns at a time. Vectors outside a triangular C, and
// depths at which a triangular A or B is zero, are skipped.
OUTLINE void multiply_block(const Workspace* workspace, const Product* p, const Pass* pass,
                            global stored* c_data) {
  const Workspace w = *workspace;
  const Range rows = pass->rows;
  const Range cols = pass->cols;
  const Matrix b_transposed = transposed(p->b);
  const int triangle = triangle_of(p);
  const int panel_count = ceil_div(size_of(rows), TILE_ROWS);
  FOR_EACH_PIECE(chunk, cols, CHUNK_COLS) {
    const Range depths =
        p->k > 0 ? intersect(pass->depths, reach_of_rows(&b_transposed, chunk)) : pass->depths;
    if (p->k > 0 && is_empty(depths)) continue;
    const TileColumns chunk_columns =
        load_chunk(w.room.b, p->b_data, &p->b, depths, chunk, /*must_copy=*/p->overwrites_b);
    const Range next = range(chunk.end, MIN(chunk.end + CHUNK_COLS, cols.end));
    NextChunk ahead =
        next_chunk(p->b_data, &p->b, intersect(pass->depths, reach_of_rows(&b_transposed, next)), next,
                   panel_count * (CHUNK_COLS / TILE_COLS));
    FOR_EACH_PIECE(tile_cols, chunk, TILE_COLS) {
      const Range b_reach = intersect(range(0, p->k), reach_of_rows(&b_transposed, tile_cols));
      const Range c_rows = intersect(rows, rows_of(&p->c, tile_cols));
      NO_UNROLL for (int panel = 0; panel < panel_count; ++panel) {
        fetch_some(&ahead);
        const Index panel_row = rows.begin + panel * TILE_ROWS;
        const int skipped = MAX(0, c_rows.begin - panel_row) / LANES;
        const Range tile_rows = range(panel_row + skipped * LANES, MIN(panel_row + TILE_ROWS, c_rows.end));
        const Range reach = intersect(b_reach, reach_of_rows(&p->a, tile_rows));
        const Range now = p->k > 0 ? intersect(reach, depths) : depths;
        if ((p->k > 0 && is_empty(now)) || tile_rows.end <= MAX(tile_rows.begin, c_rows.begin)) continue;

        const Tile tile = {
            .a = packed_rows(w.room.a + panel * w.panel_stride + skipped, now.begin - pass->depths.begin),
            .b = moved(chunk_columns, now.begin - depths.begin, tile_cols.begin - chunk.begin),
            .rows = tile_rows,
            .cols = tile_cols,
            .depths = now};
        const Index sums_col = w.keeps_sums ? panel * w.kept_cols + tile_cols.begin - cols.begin : 0;
        add_tile(&w, p, pass, &tile, triangle, reach, w.sums + sums_col * TILE_VECTORS, c_data);
      }
    }
  }
}

// With two terms, the product's mirror image is added too. That changes `p`.
OUTLINE void multiply_in_blocks(const Room* room, Product* p, Index terms, global stored* c_data,
                                Range owned_rows, Range owned_cols) {
  Workspace w;
  lay_out(&w, room, p, terms);
  const Index row_step = even_step(size_of(owned_rows), w.most_rows, TILE_ROWS);
  FOR_EACH_PIECE(rows, owned_rows, row_step) {
    const Range reached_cols = intersect(owned_cols, cols_of(&p->c, rows));
    const Index col_step =
        w.keeps_sums ? even_step(size_of(reached_cols), w.kept_cols, TILE_COLS) : size_of(reached_cols);
    FOR_EACH_PIECE(cols, reached_cols, col_step) {
      NO_UNROLL for (Index term = 0; term < terms; ++term) {
        const Matrix b_transposed = transposed(p->b);
        const Range reach = p->k > 0 ? intersect(intersect(range(0, p->k), reach_of_rows(&p->a, rows)),
                                                 reach_of_rows(&b_transposed, cols))
                                     : range(0, 0);
        Pass pass = {.rows = rows,
                     .cols = cols,
                     .depths = range(reach.begin, reach.begin),
                     .is_first_term = term == 0,
                     .is_last_term = term == terms - 1};
        // With no depth at all, one empty pass scales C.
        do {
          pass.depths = range(pass.depths.end, MIN(pass.depths.end + w.depth_step, reach.end));
          pack_rows(&w, p, rows, pass.depths);
          multiply_block(&w, p, &pass, c_data);
        } while (pass.depths.end < reach.end);
        if (terms == 2) reflect(p);
      }
    }
  }
}
