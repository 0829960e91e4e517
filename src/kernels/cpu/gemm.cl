// C = alpha A B + beta C. Each group owns a part of C and packs what it needs of A and B into its own local
// memory, so there is one launch and no scratch buffer.
#include "kernels/cpu/carry.cl"
#include "kernels/cpu/diagonal_tile.cl"
#include "kernels/cpu/image_line.cl"

#define TILE_SUM_VECTORS (TILE_VECTORS * TILE_COLS)
#define TILE_ELEMENTS (TILE_ROWS * TILE_COLS)

// Most products add to C after each DEPTH terms. Two kinds keep their sums in local memory until the whole
// depth is done, which limits the columns that they take at a time. Half does, so as to be rounded once.
#define SUM_VECTORS MAX(BLOCK_ROWS / LANES * SUM_COLS, 2 * TILE_SUM_VECTORS)

// So does a long product, which would add to C too often. It packs a third of the rows of A, and the room
// that this frees holds its sums and their totals.
#define LONG_PANELS MAX(1, BLOCK_ROWS / TILE_ROWS / 3)
#define LONG_ROOM (A_BLOCK_VECTORS - LONG_PANELS * A_PANEL_VECTORS + SUM_VECTORS)
#define LONG_COLS (LONG_ROOM / (2 * LONG_PANELS * TILE_SUM_VECTORS) * TILE_COLS)
#define LONG_SUM_VECTORS (LONG_PANELS * LONG_COLS * TILE_VECTORS)

// Only a tile of more depths than this gives a prefetch of C the time to pay.
#define LEAST_DEPTH_TO_PREFETCH 64

typedef struct {
  local vec *a, *b, *sums, *spare;
  bool is_long;
} Workspace;

INLINE bool keeps_sums(const Workspace* w) { return HALF || w->is_long; }
INLINE Index kept_cols(const Workspace* w) { return w->is_long ? LONG_COLS : SUM_COLS; }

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

INLINE void store_ragged_tile(global stored* data, const Matrix* c, Range rows, Range cols,
                              local const vec* sums, value alpha, value beta) {
  NO_UNROLL for (Index j = cols.begin; j < cols.end; ++j, sums += TILE_VECTORS) {
    const Range own = intersect(rows, rows_of_column(c, j));
    const Index start = c->offset + j * c->ld;
    NO_UNROLL for (Index v = 0, i = rows.begin; i < own.end; ++v, i += LANES) {
      update_lanes(c->format, data, start + i, lanes_below(own.end - i) & ~lanes_below(own.begin - i), alpha,
                   sums[v], beta);
    }
    if (COMPLEX && c->mirror == kMirrorHermitian && contains(own, j)) data[(start + j) * PARTS + 1] = 0;
  }
}

INLINE void store_tile(global stored* data, const Matrix* c, Range rows, Range cols, local const vec* sums,
                       value alpha, value beta) {
  const bool meets_diagonal = c->mirror != kMirrorZeros && !is_empty(intersect(rows, cols));
  if (size_of(rows) < TILE_ROWS || meets_diagonal) {
    store_ragged_tile(data, c, rows, cols, sums, alpha, beta);
    return;
  }
  Index first = dense_position(c, rows.begin, cols.begin);
  NO_UNROLL for (Index j = cols.begin; j < cols.end; ++j, sums += TILE_VECTORS, first += c->ld) {
    UNROLL for (int v = 0; v < TILE_VECTORS; ++v) UPDATE(vec, data, first + v * LANES, alpha, sums[v], beta);
  }
}

INLINE void prefetch_tile(global const stored* data, const Matrix* c, Range rows, Range cols) {
  global const stored* column = data + dense_position(c, rows.begin, cols.begin) * PARTS;
  NO_UNROLL for (Index j = cols.begin; j < cols.end; ++j, column += c->ld * PARTS) {
    UNROLL for (int i = 0; i < TILE_ROWS * PARTS; i += CACHE_LINE) PREFETCH(column + i);
    PREFETCH(column + TILE_ROWS * PARTS - 1);
  }
}

INLINE void pack_block(const Workspace* w, const Product* p, Range rows, Range depths) {
  const Panels panels = a_panels(w->a);
#if CONVOLVES
  // B's chunk is idle now, and serves as the line.
  for (Index col = depths.begin; col < depths.end; ++col) {
    load_image_line((local value*)w->b, p->a_data, &p->image, rows, col);
    for (int v = 0; v * LANES < size_of(rows); ++v)
      put(&panels, slot(&panels, v, col - depths.begin), w->b[v]);
  }
#else
  pack(&panels, p->a_data, &p->a, rows, depths);
#endif
}

// For triangular and long products. It is out of line so that the others, whose tiles may be very shallow, do
// not pay for it.
OUTLINE void multiply_special_tile(const Workspace* w, const Product* p, const Tile* t, int triangle,
                                   local vec* sums, int mode, bool is_last) {
  if (triangle != kNoTriangle && !is_empty(diagonal_depths(t, triangle))) {
    multiply_diagonal_tile(t, p, triangle, sums, w->spare, mode);
  } else {
    multiply_depths(t, t->depths, sums, mode);
  }
  if (!w->is_long) return;
  local value* totals = (local value*)(sums + LONG_SUM_VECTORS);
  if (mode == kTileAssign) clear_line(totals, TILE_ELEMENTS);
  if (is_last) {
    settle((local value*)sums, totals, TILE_ELEMENTS);
  } else {
    carry((local value*)sums, totals, TILE_ELEMENTS);
  }
}

// `reach` is every depth that the tile has, in this pass and in others.
INLINE void add_tile(const Workspace* w, const Product* p, const Pass* pass, const Tile* t, int triangle,
                     Range reach, local vec* sums, global stored* c_data) {
  const bool is_first = pass->is_first_term && (p->k == 0 || t->depths.begin == reach.begin);
  const bool is_stored_now = !keeps_sums(w) || (pass->is_last_term && t->depths.end == reach.end);
  if (is_stored_now && size_of(t->depths) > LEAST_DEPTH_TO_PREFETCH)
    prefetch_tile(c_data, &p->c, t->rows, t->cols);
  const int mode = keeps_sums(w) && !is_first ? kTileAdd : kTileAssign;
  if (triangle != kNoTriangle || w->is_long) {
    // Copies, so that the originals can stay in registers.
    const Workspace workspace = *w;
    const Tile tile = *t;
    multiply_special_tile(&workspace, p, &tile, triangle, sums, mode, is_stored_now);
  } else {
    multiply_depths(t, t->depths, sums, mode);
  }
  if (!is_stored_now) return;
  const bool is_first_store = keeps_sums(w) || is_first;
  if (p->partial) {
    store_partial_tile(p, t->rows, t->cols, sums, is_first_store);
  } else {
    store_tile(c_data, &p->c, t->rows, t->cols, sums, p->alpha, is_first_store ? p->beta : ONE);
  }
}

// Multiplies the packed block of A by B, a chunk of columns at a time. Tiles outside a triangular C, and
// depths at which a triangular A or B is zero, are skipped.
INLINE void multiply_block(const Workspace* w, const Product* p, const Pass* pass, global stored* c_data) {
  const Range rows = pass->rows;
  const Range cols = pass->cols;
  const Range depths = pass->depths;
  const Matrix b_transposed = transposed(p->b);
  const int triangle = triangle_of(p);
  const int panel_count = ceil_div(size_of(rows), TILE_ROWS);
  FOR_EACH_PIECE(chunk, cols, CHUNK_COLS) {
    if (p->k > 0 && is_empty(intersect(depths, reach_of_rows(&b_transposed, chunk)))) continue;
    const TileColumns chunk_columns =
        load_chunk(w->b, p->b_data, &p->b, depths, chunk, /*must_copy=*/p->b_data == c_data);
    Lookahead ahead =
        look_ahead(p->b_data, &p->b, depths, range(chunk.end, MIN(chunk.end + CHUNK_COLS, cols.end)),
                   panel_count * (CHUNK_COLS / TILE_COLS));
    FOR_EACH_PIECE(tile_cols, chunk, TILE_COLS) {
      const Range b_reach = intersect(range(0, p->k), reach_of_rows(&b_transposed, tile_cols));
      for (int panel = 0; panel < panel_count; ++panel) {
        fetch_some(&ahead);
        const Range tile_rows =
            intersect(rows, range(rows.begin + panel * TILE_ROWS, rows.begin + (panel + 1) * TILE_ROWS));
        const Range reach = intersect(b_reach, reach_of_rows(&p->a, tile_rows));
        const Range now = p->k > 0 ? intersect(reach, depths) : depths;
        if ((p->k > 0 && is_empty(now)) || is_empty(intersect(tile_rows, rows_of(&p->c, tile_cols))))
          continue;

        const Tile tile = {.panel = w->a + panel * A_PANEL_VECTORS,
                           .columns = skip_columns(chunk_columns, tile_cols.begin - chunk.begin),
                           .first_depth = depths.begin,
                           .rows = tile_rows,
                           .cols = tile_cols,
                           .depths = now};
        const Index sums_col = keeps_sums(w) ? panel * kept_cols(w) + tile_cols.begin - cols.begin : 0;
        add_tile(w, p, pass, &tile, triangle, reach, w->sums + sums_col * TILE_VECTORS, c_data);
      }
    }
  }
}

INLINE void multiply_part(const Workspace* w, Product p, Index terms, global stored* c_data, Range owned_rows,
                          Range owned_cols) {
  const Index most_rows = w->is_long ? LONG_PANELS * TILE_ROWS : BLOCK_ROWS;
  const Index row_step = even_step(size_of(owned_rows), most_rows, TILE_ROWS);
  const Index depth_step = even_step(p.k, DEPTH, LANES);
  FOR_EACH_PIECE(rows, owned_rows, row_step) {
    const Range reached_cols = intersect(owned_cols, cols_of(&p.c, rows));
    FOR_EACH_PIECE(cols, reached_cols, keeps_sums(w) ? kept_cols(w) : size_of(reached_cols)) {
      NO_UNROLL for (Index term = 0; term < terms; ++term) {
        const Range reach = p.k > 0 ? intersect(range(0, p.k), reach_of_rows(&p.a, rows)) : range(0, 0);
        Pass pass = {.rows = rows,
                     .cols = cols,
                     .depths = range(reach.begin, reach.begin),
                     .is_first_term = term == 0,
                     .is_last_term = term == terms - 1};
        // With no depth at all, one empty pass scales C.
        do {
          pass.depths = range(pass.depths.end, MIN(pass.depths.end + depth_step, reach.end));
          pack_block(w, &p, rows, pass.depths);
          multiply_block(w, &p, &pass, c_data);
        } while (pass.depths.end < reach.end);
        if (terms == 2) reflect(&p);
      }
    }
  }
}

kernel void gemm(GemmArguments a, global const stored* a_data, global const stored* b_data,
                 global stored* c_data, global stored* extra) {
  local vec a_and_sums[A_BLOCK_VECTORS + SUM_VECTORS];
  local vec b_chunk[MAX(B_CHUNK_VECTORS, BLOCK_ROWS / LANES)];
  local vec spare[TILE_SUM_VECTORS];
  ALONE_IN_GROUP;
  const Index depth = a.stage == kStagePartial ? a.slice_depth : a.k;
  const bool is_long = CARRIES && depth * a.terms > (Index)RUN_LENGTH * DEPTH;
  const Workspace w = {.a = a_and_sums,
                       .b = b_chunk,
                       .sums = a_and_sums + (is_long ? LONG_PANELS * A_PANEL_VECTORS : A_BLOCK_VECTORS),
                       .spare = spare,
                       .is_long = is_long};
  if (a.stage == kStageMerge) {
    merge_slices(&a, (global const value*)extra, c_data);
    return;
  }

  const Index parts = a.row_parts * a.col_parts;
  const Range tasks = share(a.item_count * parts, get_group_id(0), get_num_groups(0), 1, kFlat);
  for (Index task = tasks.begin; task < tasks.end; ++task) {
    Product p;
    find_product(&p, &a, a_data, b_data, extra, parts == 1 ? task : task / parts);
    if (p.k == 0 && is_one(p.beta)) continue;
    // Dividing would cost a tiny item as much as its arithmetic.
    Range rows = range(0, a.c.rows);
    Range cols = range(0, a.c.cols);
    if (parts > 1) {
      rows = share(a.c.rows, task % parts % a.row_parts, a.row_parts, LANES, a.row_slope);
      cols = share(a.c.cols, task % parts / a.row_parts, a.col_parts, TILE_COLS, kFlat);
    }
    multiply_part(&w, p, a.terms, c_data, rows, cols);
  }
}
