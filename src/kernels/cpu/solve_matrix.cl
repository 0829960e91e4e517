// Solves X A = alpha B in place by substitution. The rows of X are independent, so groups share them out and
// vectors run down them. A block of X is packed, has the solved blocks eliminated from it, is solved while
// still packed, and is written back.
#include "kernels/common/division.cl"
#include "kernels/cpu/arguments.h"
#include "kernels/cpu/tile.cl"

typedef struct {
  local vec *block, *solved, *chunk;
  global const stored* a_data;
  Matrix a;
  Range rows, cols;  // Of the block.
  bool is_forward;
} Solver;

#define PACKED_COLUMN (TILE_VECTORS * PARTS)

// Pieces start at multiples of `step` from the beginning, in either order.
INLINE Range nth_piece(Range whole, Index n, Index step, bool is_forward) {
  const Index begin = whole.begin + (is_forward ? n : ceil_div(size_of(whole), step) - 1 - n) * step;
  return intersect(whole, range(begin, begin + step));
}

#define FOR_EACH_IN_ORDER(piece, whole, step, is_forward)                                    \
  for (Index piece##_number = 0; piece##_number * (step) < size_of(whole); ++piece##_number) \
    for (Range piece = nth_piece(whole, piece##_number, step, is_forward); !is_empty(piece); \
         piece.end = piece.begin)

INLINE int panel_rows(const Solver* s, int panel) {
  return MIN(TILE_ROWS, size_of(s->rows) - panel * TILE_ROWS);
}

INLINE local vec* block_column(const Solver* s, int panel, Index col) {
  return s->block + panel * A_PANEL_VECTORS + (col - s->cols.begin) * PACKED_COLUMN;
}

// Subtracts from the block what these solved columns of X, packed in `solved`, contribute.
INLINE void eliminate(const Solver* s, Range depths) {
  const int panel_count = ceil_div(size_of(s->rows), TILE_ROWS);
  FOR_EACH_PIECE(chunk, s->cols, CHUNK_COLS) {
    const TileColumns chunk_columns =
        load_chunk(s->chunk, s->a_data, &s->a, depths, chunk, /*must_copy=*/false);
    Lookahead ahead =
        look_ahead(s->a_data, &s->a, depths, range(chunk.end, MIN(chunk.end + CHUNK_COLS, s->cols.end)),
                   panel_count * (CHUNK_COLS / TILE_COLS));
    FOR_EACH_PIECE(tile, chunk, TILE_COLS) {
      const TileColumns columns = skip_columns(chunk_columns, tile.begin - chunk.begin);
      for (int panel = 0; panel < panel_count; ++panel) {
        fetch_some(&ahead);
        multiply_tile(panel_rows(s, panel), s->solved + panel * A_PANEL_VECTORS, columns,
                      relative_to(depths.begin, depths), block_column(s, panel, tile.begin), PACKED_COLUMN,
                      kTileSubtract);
      }
    }
  }
}

#if COMPLEX
// As value_divide.
INLINE vec vec_divide(vec v, value d) {
  if (d.y == 0) return v / d.x;
  if (d.x == 0) return times_i(v) / -d.y;
  const Divisor divisor = divisor_of(d);
  if (divisor.before != 1) v /= divisor.before;
  v = vec_times(divisor.factor, v);
  return divisor.after == 1 ? v : v / divisor.after;
}
#else
INLINE vec vec_divide(vec v, value d) { return v / d; }
#endif

// Finishes the columns of one tile. `triangle` is the packed element of A at the tile's first row and column.
INLINE void substitute(const Solver* s, local vec* tile, int vectors, int count,
                       local const value* triangle) {
  const Panels panels = a_panels(tile);
  NO_UNROLL for (int n = 0; n < count; ++n) {
    const int j = s->is_forward ? n : count - 1 - n;
    local const value* column = triangle + j * B_COLUMN_VECTORS * LANES;
    vec x[TILE_VECTORS];
    UNROLL for (int v = 0; v < TILE_VECTORS; ++v) x[v] = v < vectors ? tile[j * PACKED_COLUMN + v] : (vec)(0);
    NO_UNROLL for (int done = 0; done < n; ++done) {
      const int p = s->is_forward ? done : count - 1 - done;
      UNROLL for (int v = 0; v < TILE_VECTORS; ++v) {
        x[v] = vec_add_product(x[v], -column[p], tile[p * PACKED_COLUMN + v]);
      }
    }
    UNROLL for (int v = 0; v < TILE_VECTORS; ++v) {
      put(&panels, tile + j * PACKED_COLUMN + v, s->a.unit_diagonal ? x[v] : vec_divide(x[v], column[j]));
    }
  }
}

INLINE void solve_block(const Solver* s) {
  const int panel_count = ceil_div(size_of(s->rows), TILE_ROWS);
  FOR_EACH_IN_ORDER(chunk, s->cols, CHUNK_COLS, s->is_forward) {
    const Range depths = s->is_forward ? range(s->cols.begin, chunk.end) : range(chunk.begin, s->cols.end);
    // `substitute` counts on the packed layout.
    const TileColumns chunk_columns =
        load_chunk(s->chunk, s->a_data, &s->a, depths, chunk, /*must_copy=*/true);
    FOR_EACH_IN_ORDER(tile, chunk, TILE_COLS, s->is_forward) {
      const Range solved = s->is_forward ? range(depths.begin, tile.begin) : range(tile.end, depths.end);
      const TileColumns columns = skip_columns(chunk_columns, tile.begin - chunk.begin);
      for (int panel = 0; panel < panel_count; ++panel) {
        local vec* target = block_column(s, panel, tile.begin);
        multiply_tile(panel_rows(s, panel), block_column(s, panel, depths.begin), columns,
                      relative_to(depths.begin, solved), target, PACKED_COLUMN, kTileSubtract);
        substitute(s, target, ceil_div(panel_rows(s, panel), LANES), size_of(tile),
                   (local const value*)columns.first + (tile.begin - depths.begin));
      }
    }
  }
}

// Also clears the columns that fill up the last tile.
INLINE void scale_block(const Solver* s, value alpha) {
  const Index padded_end = s->cols.begin + ceil_div(size_of(s->cols), TILE_COLS) * TILE_COLS;
  for (int panel = 0; panel * TILE_ROWS < size_of(s->rows); ++panel) {
    NO_UNROLL for (Index col = is_one(alpha) ? s->cols.end : s->cols.begin; col < padded_end; ++col) {
      local vec* column = block_column(s, panel, col);
      NO_UNROLL for (int v = 0; v * LANES < panel_rows(s, panel); ++v) {
        column[v] = col < s->cols.end ? vec_scale(alpha, column[v]) : (vec)(0);
      }
    }
  }
}

kernel void solve_matrix(SolveArguments a, global const stored* a_data, global stored* x) {
  local vec block[A_BLOCK_VECTORS];
  local vec solved[A_BLOCK_VECTORS];
  local vec chunk[B_CHUNK_VECTORS];
  ALONE_IN_GROUP;
  const Panels block_panels = a_panels(block);
  const Panels solved_panels = a_panels(solved);
  Solver s = {.block = block,
              .solved = solved,
              .chunk = chunk,
              .a_data = a_data,
              .a = a.a,
              .is_forward = (a.a.below == 0) != a.a.transposed};
  const Range all = range(0, a.a.rows);
  const Range owned = share(row_count(&a.x), get_group_id(0), get_num_groups(0), LANES, kFlat);
  const Index row_step = even_step(size_of(owned), BLOCK_ROWS, TILE_ROWS);

  FOR_EACH_PIECE(rows, owned, row_step) {
    FOR_EACH_IN_ORDER(cols, all, DEPTH, s.is_forward) {
      s.rows = rows;
      s.cols = cols;
      pack(&block_panels, x, &a.x, rows, cols);
      scale_block(&s, decode(a.alpha));
      const Range earlier = s.is_forward ? range(0, cols.begin) : range(cols.end, all.end);
      FOR_EACH_PIECE(depths, earlier, DEPTH) {
        pack(&solved_panels, x, &a.x, rows, depths);
        eliminate(&s, depths);
      }
      solve_block(&s);
      unpack(&block_panels, x, &a.x, rows, cols);
    }
  }
}
