// C = alpha A B + beta C. Each group owns a part of C and packs what it needs of A and B into its own local
// memory, so there is one launch and no scratch buffer.
#include "kernels/common/product.cl"
#include "kernels/cpu/image_line.cl"
#include "kernels/cpu/tile.cl"

// Half is rounded once: its sums wait in local memory until the whole depth is done, which limits the
// columns.
#define SUM_VECTORS (HALF ? BLOCK_ROWS / LANES * SUM_COLS : TILE_VECTORS * TILE_COLS)

typedef struct {
  local vec *a, *b, *sums;
} Workspace;

// The tile's sums as they are, added to those of earlier depths unless they are the first.
OUTLINE void store_partial_tile(const Product* p, Range rows, Range cols, local const vec* sums,
                                bool is_first) {
  NO_UNROLL for (Index j = cols.begin; j < cols.end; ++j, sums += TILE_VECTORS) {
    global value* column = p->partial + j * p->c.rows + rows.begin;
    NO_UNROLL for (int i = 0; i < size_of(rows); ++i) column[i] =
        ((local const value*)sums)[i] + (is_first ? ZERO : column[i]);
  }
}

INLINE void store_ragged_tile(global stored* data, const Matrix* c, Range rows, Range cols,
                              local const vec* sums, value alpha, value beta) {
  NO_UNROLL for (Index j = cols.begin; j < cols.end; ++j, sums += TILE_VECTORS) {
    const Range own = intersect(rows, rows_of_column(c, j));
    const Index start = c->offset + j * c->ld;
    NO_UNROLL for (Index v = 0, i = rows.begin; i < own.end; ++v, i += LANES) {
      update_lanes(data, start + i, lanes_below(own.end - i) & ~lanes_below(own.begin - i), alpha, sums[v],
                   beta);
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

// Multiplies the packed block of A by B, a chunk of columns at a time. Tiles outside a triangular C, and
// depths at which a triangular A or B is zero, are skipped.
INLINE void multiply_block(const Workspace* w, const Product* p, bool is_first_term, bool is_last_term,
                           global stored* c_data, Range rows, Range cols, Range depths) {
  const Matrix* c = &p->c;
  const Matrix b_transposed = transposed(p->b);
  const int panel_count = ceil_div(size_of(rows), TILE_ROWS);
  FOR_EACH_PIECE(chunk, cols, CHUNK_COLS) {
    if (p->k > 0 && is_empty(intersect(depths, reach_of_rows(&b_transposed, chunk)))) continue;
    const TileColumns chunk_columns = load_chunk(w->b, p->b_data, &p->b, depths, chunk, p->b_data == c_data);
    Lookahead ahead =
        look_ahead(p->b_data, &p->b, depths, range(chunk.end, MIN(chunk.end + CHUNK_COLS, cols.end)),
                   panel_count * (CHUNK_COLS / TILE_COLS));
    FOR_EACH_PIECE(tile_cols, chunk, TILE_COLS) {
      const Range b_reach = intersect(range(0, p->k), reach_of_rows(&b_transposed, tile_cols));
      const TileColumns columns = skip_columns(chunk_columns, tile_cols.begin - chunk.begin);
      for (int panel = 0; panel < panel_count; ++panel) {
        fetch_some(&ahead);
        const Range tile_rows =
            intersect(rows, range(rows.begin + panel * TILE_ROWS, rows.begin + (panel + 1) * TILE_ROWS));
        const Range reach = intersect(b_reach, reach_of_rows(&p->a, tile_rows));
        const Range now = p->k > 0 ? intersect(reach, depths) : depths;
        if ((p->k > 0 && is_empty(now)) || is_empty(intersect(tile_rows, rows_of(c, tile_cols)))) continue;

        const bool is_first = is_first_term && (p->k == 0 || now.begin == reach.begin);
        const bool is_stored_now = !HALF || (is_last_term && now.end == reach.end);
        local vec* sums =
            w->sums + (HALF ? (panel * SUM_COLS + tile_cols.begin - cols.begin) * TILE_VECTORS : 0);
        // Only a deep tile gives the prefetch time to pay.
        if (is_stored_now && size_of(now) > 64) prefetch_tile(c_data, c, tile_rows, tile_cols);
        multiply_tile(size_of(tile_rows), w->a + panel * A_PANEL_VECTORS, columns,
                      relative_to(depths.begin, now), sums, TILE_VECTORS,
                      HALF && !is_first ? kTileAdd : kTileAssign);
        if (!is_stored_now) continue;
        if (p->partial) {
          store_partial_tile(p, tile_rows, tile_cols, sums, HALF || is_first);
        } else {
          store_tile(c_data, c, tile_rows, tile_cols, sums, p->alpha, HALF || is_first ? p->beta : ONE);
        }
      }
    }
  }
}

INLINE void multiply_part(const Workspace* w, Product p, Index terms, global stored* c_data, Range owned_rows,
                          Range owned_cols) {
  const Index row_step = even_step(size_of(owned_rows), BLOCK_ROWS, TILE_ROWS);
  const Index depth_step = even_step(p.k, DEPTH, LANES);
  FOR_EACH_PIECE(rows, owned_rows, row_step) {
    const Range reached_cols = intersect(owned_cols, cols_of(&p.c, rows));
    FOR_EACH_PIECE(cols, reached_cols, HALF ? SUM_COLS : size_of(reached_cols)) {
      NO_UNROLL for (Index term = 0; term < terms; ++term) {
        const Range reach = p.k > 0 ? intersect(range(0, p.k), reach_of_rows(&p.a, rows)) : range(0, 0);
        // With no depth at all, one empty pass scales C.
        Range depths = range(reach.begin, reach.begin);
        do {
          depths = range(depths.end, MIN(depths.end + depth_step, reach.end));
          pack_block(w, &p, rows, depths);
          multiply_block(w, &p, term == 0, term == terms - 1, c_data, rows, cols, depths);
        } while (depths.end < reach.end);
        if (terms == 2) reflect(&p);
      }
    }
  }
}

kernel void gemm(GemmArguments a, global const stored* a_data, global const stored* b_data,
                 global stored* c_data, global stored* extra) {
  local vec a_block[A_BLOCK_VECTORS];
  local vec b_chunk[MAX(B_CHUNK_VECTORS, BLOCK_ROWS / LANES)];
  local vec sums[SUM_VECTORS];
  ALONE_IN_GROUP;
  const Workspace w = {a_block, b_chunk, sums};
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
    Range rows = range(0, a.c.rows), cols = range(0, a.c.cols);
    if (parts > 1) {
      rows = share(a.c.rows, task % parts % a.row_parts, a.row_parts, LANES, a.row_slope);
      cols = share(a.c.cols, task % parts / a.row_parts, a.col_parts, TILE_COLS, kFlat);
    }
    multiply_part(&w, p, a.terms, c_data, rows, cols);
  }
}
