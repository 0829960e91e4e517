// Solves X A = alpha B in place by substitution. The rows of X are independent, so groups share them out and
// vectors run down them. A block of X is packed, has the solved blocks eliminated from it, is solved while
// still packed, and is written back.
#include "kernels/common/division.cl"
#include "kernels/cpu/arguments.h"
#include "kernels/cpu/chunk.cl"

typedef struct {
  local vec *block, *solved, *chunk;
  global const stored* a_data;
  Matrix a;
  Range rows, cols;  // Of the block.
  bool is_forward;
} Solver;

// Pieces start at multiples of `step` from the beginning, in either order.
#define FOR_EACH_IN_ORDER(piece, whole, step, is_forward)                                                   \
  NO_UNROLL for (Index piece##_begin =                                                                      \
                     (whole).begin + ((is_forward) ? 0 : (size_of(whole) - 1) / (step) * (step));           \
                 contains(whole, piece##_begin);                                                            \
                 piece##_begin +=                                                                           \
                 (is_forward) ? (step) : -(step)) for (Range piece =                                        \
                                                           range(piece##_begin,                             \
                                                                 MIN(piece##_begin + (step), (whole).end)); \
                                                       !is_empty(piece); piece.end = piece.begin)

#define FOR_EACH_PANEL(panel, s) \
  NO_UNROLL for (int panel = 0; panel * TILE_ROWS < size_of((s)->rows); ++panel)

INLINE int panel_vectors(const Solver* s, int panel) {
  return MIN(TILE_VECTORS, vectors_for(size_of(s->rows) - panel * TILE_ROWS));
}

INLINE local vec* block_column(const Solver* s, int panel, Index col) {
  return s->block + panel * A_PANEL_VECTORS + (col - s->cols.begin) * TILE_VECTORS;
}

INLINE Panels x_panels(local vec* data) {
  const Panels panels = {.data = data, .height = TILE_VECTORS, .panel_stride = A_PANEL_VECTORS};
  return panels;
}

// Subtracts from a tile of the block the product of some solved columns of X with rows of A.
INLINE void subtract(const Solver* s, int panel, Range tile, local const vec* solved, TileColumns a,
                     int depth) {
  const TileProduct product = {
      .a = packed_rows(solved, 0),
      .b = a,
      .vectors = panel_vectors(s, panel),
      .cols = size_of(tile),
      .steps = depth,
      .c = local_target(block_column(s, panel, tile.begin), TILE_VECTORS, /*alpha=*/-1, /*beta=*/1)};
  multiply_tile(&product);
}

// Subtracts from the block what these solved columns of X, packed in `solved`, contribute.
OUTLINE void eliminate(const Solver* s, Range depths) {
  const int panel_count = ceil_div(size_of(s->rows), TILE_ROWS);
  FOR_EACH_PIECE(chunk, s->cols, CHUNK_COLS) {
    const TileColumns columns = load_chunk(s->chunk, s->a_data, &s->a, depths, chunk, /*must_copy=*/false);
    NextChunk ahead =
        next_chunk(s->a_data, &s->a, depths, range(chunk.end, MIN(chunk.end + CHUNK_COLS, s->cols.end)),
                   panel_count * (CHUNK_COLS / TILE_COLS));
    FOR_EACH_PIECE(tile, chunk, TILE_COLS) {
      FOR_EACH_PANEL(panel, s) {
        fetch_some(&ahead);
        subtract(s, panel, tile, s->solved + panel * A_PANEL_VECTORS,
                 moved(columns, 0, tile.begin - chunk.begin), size_of(depths));
      }
    }
  }
}

#if COMPLEX
// As value_divide, with one divisor for some vectors.
INLINE void divide_vectors(const int vectors, vec* x, value d) {
  real after = d.x;
  if (d.y != 0 && d.x == 0) {
    FOR_FIRST(v, vectors, TILE_VECTORS) x[v] = times_i(x[v]);
    after = -d.y;
  } else if (d.y != 0) {
    const Divisor divisor = divisor_of(d);
    FOR_FIRST(v, vectors, TILE_VECTORS) {
      x[v] = vec_times(divisor.factor, divisor.before == 1 ? x[v] : x[v] / divisor.before);
    }
    after = divisor.after;
  }
  if (after == 1) return;
  FOR_FIRST(v, vectors, TILE_VECTORS) x[v] /= after;
}
#else
INLINE void divide_vectors(const int vectors, vec* x, value d) {
  FOR_FIRST(v, vectors, TILE_VECTORS) x[v] /= d;
}
#endif

INLINE value element_of(TileColumns a, int row, int col) {
  local const real* at = moved(a, row, col).first;
  return VALUE(at[0], at[PARTS - 1]);
}

// Finishes `count` columns of a tile, which stay in registers meanwhile. Both `x` and `a` start at the first
// unknown to be solved, and step towards the last.
INLINE void substitute_vectors(const int vectors, local vec* x, int x_step, TileColumns a, int count,
                               bool is_unit) {
  vec solved[TILE_COLS][TILE_VECTORS];
  UNROLL for (int n = 0; n < TILE_COLS; ++n) {
    if (n >= count) return;
    FOR_FIRST(v, vectors, TILE_VECTORS) solved[n][v] = x[n * x_step + v];
    FOR_FIRST(p, n, TILE_COLS) {
      const value factor = -element_of(a, p, n);
      FOR_FIRST(v, vectors, TILE_VECTORS) solved[n][v] = vec_add_product(solved[n][v], factor, solved[p][v]);
    }
    if (!is_unit) divide_vectors(vectors, solved[n], element_of(a, n, n));
    FOR_FIRST(v, vectors, TILE_VECTORS) x[n * x_step + v] = solved[n][v];
  }
}

// `a` is at the tile's first row and column. Only its triangle is read.
INLINE void substitute(const Solver* s, int panel, Range tile, TileColumns a) {
  const int count = size_of(tile);
  local vec* x = block_column(s, panel, s->is_forward ? tile.begin : tile.end - 1);
  const int x_step = s->is_forward ? TILE_VECTORS : -TILE_VECTORS;
  if (!s->is_forward) {
    a = moved(a, count - 1, count - 1);
    a.step = -a.step;
    a.stride = -a.stride;
  }
  const int vectors = panel_vectors(s, panel);
  if (vectors == TILE_VECTORS) {
    substitute_vectors(TILE_VECTORS, x, x_step, a, count, s->a.unit_diagonal);
    return;
  }
  NO_UNROLL for (int v = 0; v < vectors; ++v)
      substitute_vectors(1, x + v, x_step, a, count, s->a.unit_diagonal);
}

// Nothing outside the triangle is read, so it need not be packed for its zeros.
INLINE TileColumns load_triangle(const Solver* s, Range depths, Range cols) {
  if (can_read_columns_in_place(&s->a)) return columns_in_place(s->a_data, &s->a, depths.begin, cols.begin);
  const Panels panels = chunk_panels(s->chunk);
  const Matrix a = s->a;  // A copy, so that the original can stay in registers.
  pack(&panels, s->a_data, &a, depths, cols);
  return packed_columns(s->chunk);
}

INLINE void solve_block(const Solver* s) {
  FOR_EACH_IN_ORDER(chunk, s->cols, CHUNK_COLS, s->is_forward) {
    const Range depths = s->is_forward ? range(s->cols.begin, chunk.end) : range(chunk.begin, s->cols.end);
    const TileColumns columns = load_triangle(s, depths, chunk);
    FOR_EACH_IN_ORDER(tile, chunk, TILE_COLS, s->is_forward) {
      const Range solved = s->is_forward ? range(depths.begin, tile.begin) : range(tile.end, depths.end);
      const TileColumns a = moved(columns, -depths.begin, tile.begin - chunk.begin);
      FOR_EACH_PANEL(panel, s) {
        if (!is_empty(solved))
          subtract(s, panel, tile, block_column(s, panel, solved.begin), moved(a, solved.begin, 0),
                   size_of(solved));
        substitute(s, panel, tile, moved(a, tile.begin, 0));
      }
    }
  }
}

// One row is moved an element at a time, which is quicker than transposing a square for it.
INLINE Index along_row(const Block* b, int col) { return b->first + col * (b->is_across ? 1 : b->ld); }

// Packs the block of alpha B. With alpha zero, B is not read.
INLINE void load_block(const Solver* s, global const stored* x, Block b, value alpha) {
  if (b.rows == 1 && !is_zero(alpha)) {
    NO_UNROLL for (int col = 0; col < b.cols; ++col) s->block[col * TILE_VECTORS] =
        vec_repeating(value_load(x, along_row(&b, col)));
  } else if (!is_zero(alpha)) {
    const Panels panels = x_panels(s->block);
    pack_small_block(&panels, x, &b);
  }
  if (is_one(alpha)) return;
  FOR_EACH_PANEL(panel, s) {
    local vec* column = block_column(s, panel, s->cols.begin);
    NO_UNROLL for (int col = 0; col < b.cols; ++col, column += TILE_VECTORS) {
      FOR_FIRST(v, panel_vectors(s, panel), TILE_VECTORS)
        column[v] = is_zero(alpha) ? (vec)(0) : vec_scale(alpha, column[v]);
    }
  }
}

INLINE void store_block(const Solver* s, global stored* x, Block b) {
  if (b.rows == 1) {
    NO_UNROLL for (int col = 0; col < b.cols; ++col)
        value_store(x, along_row(&b, col), *(local const value*)(s->block + col * TILE_VECTORS));
  } else {
    const Panels panels = x_panels(s->block);
    const Block block = b;
    unpack_block(&panels, x, &block);
  }
}

INLINE void solve_rows(Solver* s, global stored* x_data, const Matrix* x, value alpha) {
  const Range all = range(0, s->a.rows);
  FOR_EACH_IN_ORDER(cols, all, DEPTH, s->is_forward) {
    s->cols = cols;
    load_block(s, x_data, block_of(x, s->rows, cols), alpha);
    if (!is_zero(alpha)) {
      const Range earlier = s->is_forward ? range(0, cols.begin) : range(cols.end, all.end);
      FOR_EACH_PIECE(depths, earlier, DEPTH) {
        const Panels panels = x_panels(s->solved);
        const Block solved = block_of(x, s->rows, depths);
        pack_block(&panels, x_data, &solved);
        const Solver solver = *s;
        eliminate(&solver, depths);
      }
      solve_block(s);
    }
    store_block(s, x_data, block_of(x, s->rows, cols));
  }
}

OUTLINE void run_tasks(const SolveArguments* arguments, const Solver* solver, global stored* x_data,
                       global const BatchItem* table, Range tasks) {
  const SolveArguments a = *arguments;
  Solver s = *solver;
  Matrix x = a.x;
  const BatchItem first = {.a_offset = a.a.offset, .c_offset = a.x.offset, .alpha = a.alpha};
  NO_UNROLL for (Index task = tasks.begin; task < tasks.end; ++task) {
    // Dividing would cost a tiny item as much as its arithmetic.
    Index item = task;
    Range owned = range(0, row_count(&x));
    if (a.row_parts > 1) {
      item = task / a.row_parts;
      owned = share(owned.end, task % a.row_parts, a.row_parts, LANES, kFlat);
    }
    const BatchItem place = find_item(&a.spacing, table, first, item);
    s.a.offset = place.a_offset;
    x.offset = place.c_offset;
    const Index row_step = even_step(size_of(owned), BLOCK_ROWS, TILE_ROWS);
    FOR_EACH_PIECE(rows, owned, row_step) {
      s.rows = rows;
      solve_rows(&s, x_data, &x, decode(place.alpha));
    }
  }
}

kernel void solve_matrix(SolveArguments a, global const stored* a_data, global stored* x,
                         global const BatchItem* table) {
  local vec block[A_BLOCK_VECTORS];
  local vec solved[A_BLOCK_VECTORS];
  local vec chunk[B_CHUNK_VECTORS];
  ALONE_IN_GROUP;
  const Solver solver = {.block = block,
                         .solved = solved,
                         .chunk = chunk,
                         .a_data = a_data,
                         .a = a.a,
                         .is_forward = (a.a.below == 0) != a.a.transposed};
  run_tasks(&a, &solver, x, table,
            share(a.spacing.item_count * a.row_parts, get_group_id(0), get_num_groups(0), 1, kFlat));
}
