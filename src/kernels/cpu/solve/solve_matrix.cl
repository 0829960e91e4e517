// Solves X A = alpha B in place by substitution. The rows of X are independent, so groups share them out and
// vectors run down them. A block of X is packed, has the solved blocks eliminated from it, is solved while
// still packed, and is written back.
#include "kernels/cpu/arguments.h"
#include "kernels/cpu/gemm/chunk.clh"
#include "kernels/cpu/solve/substitute.clh"

typedef struct {
  local vec *block, *solved, *chunk;
  global const stored* a_data;
  Matrix a;
  Range rows, cols;  // Of the block.
  bool is_forward;
} Solver;

INLINE Range piece_from(Range whole, Index begin, Index step) {
  return intersect(whole, range(begin, begin + step));
}

INLINE Range first_in_order(Range whole, Index step, bool is_forward) {
  return piece_from(whole, whole.begin + (is_forward ? 0 : (size_of(whole) - 1) / step * step), step);
}

// As FOR_EACH_PIECE, in either order.
#define FOR_EACH_IN_ORDER(piece, whole, step, is_forward)                                 \
  NO_UNROLL for (Range piece = first_in_order(whole, step, is_forward); !is_empty(piece); \
                 piece = piece_from(whole, piece.begin + ((is_forward) ? (step) : -(step)), step))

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

// `a` is at the tile's first row and column.
INLINE void substitute(const Solver* s, int panel, Range tile, TileColumns a) {
  Substitution step = substitution(block_column(s, panel, tile.begin), a, size_of(tile), s->is_forward);
  step.is_unit = s->a.unit_diagonal;
  const int vectors = panel_vectors(s, panel);
  if (vectors == TILE_VECTORS) {
    substitute_panel(&step);
    return;
  }
  NO_UNROLL for (int v = 0; v < vectors; ++v, ++step.x) substitute_vector(&step);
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
    SCALAR_LOOP for (int col = 0; col < b.cols; ++col) {
      s->block[col * TILE_VECTORS] = vec_repeating(value_load(x, along_row(&b, col)));
    }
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
    SCALAR_LOOP for (int col = 0; col < b.cols; ++col) {
      value_store(x, along_row(&b, col), *(local const value*)(s->block + col * TILE_VECTORS));
    }
  } else {
    const Panels panels = x_panels(s->block);
    unpack_small_block(&panels, x, &b);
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

INLINE BatchItem first_place(const SolveMatrixArguments* a) {
  const BatchItem first = {.a_offset = a->a.offset, .c_offset = a->x.offset, .alpha = a->alpha};
  return first;
}

INLINE bool is_tiny(const SolveMatrixArguments* a) {
  return CAN_READ_IN_PLACE(a->a.format) && a->row_parts == 1 &&
         a->a.rows <= MIN(DEPTH, MOST_SUBSTITUTED_COLS) && row_count(&a->x) <= TILE_ROWS;
}

// Finding blocks and tiles would cost such items several times their arithmetic.
OUTLINE void solve_tiny_items(const SolveMatrixArguments* arguments, const Solver* solver,
                              global stored* x_data, global const BatchItem* table, Range items) {
  const SolveMatrixArguments a = *arguments;
  Solver s = *solver;
  s.rows = range(0, row_count(&a.x));
  s.cols = range(0, a.a.rows);
  Block x = block_of(&a.x, s.rows, s.cols);
  Substitution step = substitution(s.block, columns_in_place(s.a_data, &a.a, 0, 0), x.cols, s.is_forward);
  step.is_unit = a.a.unit_diagonal;
  const Substitution first_step = step;
  NO_UNROLL for (Index item = items.begin; item < items.end; ++item) {
    const BatchItem place = find_item(&a.spacing, table, first_place(&a), item);
    const value alpha = decode(place.alpha);
    x.first = place.c_offset;
    load_block(&s, x_data, x, alpha);
    step.a.first = first_step.a.first + (place.a_offset - a.a.offset) * PARTS;
    NO_UNROLL for (int v = 0; v * LANES < x.rows && !is_zero(alpha); ++v) {
      step.x = first_step.x + v;
      substitute_vector(&step);
    }
    store_block(&s, x_data, x);
  }
}

OUTLINE void run_tasks(const SolveMatrixArguments* arguments, const Solver* solver, global stored* x_data,
                       global const BatchItem* table, Range tasks) {
  const SolveMatrixArguments a = *arguments;
  Solver s = *solver;
  Matrix x = a.x;
  NO_UNROLL for (Index task = tasks.begin; task < tasks.end; ++task) {
    // Dividing would cost a tiny item as much as its arithmetic.
    Index item = task;
    Range owned = range(0, row_count(&x));
    if (a.row_parts > 1) {
      item = task / a.row_parts;
      owned = share(owned.end, task % a.row_parts, a.row_parts, LANES, kFlat);
    }
    const BatchItem place = find_item(&a.spacing, table, first_place(&a), item);
    s.a.offset = place.a_offset;
    x.offset = place.c_offset;
    const Index row_step = even_step(size_of(owned), BLOCK_ROWS, TILE_ROWS);
    FOR_EACH_PIECE(rows, owned, row_step) {
      s.rows = rows;
      solve_rows(&s, x_data, &x, decode(place.alpha));
    }
  }
}

kernel void solve_matrix(SolveMatrixArguments a, global const stored* a_data, global stored* x,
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
  const Range tasks = share(a.spacing.item_count * a.row_parts, get_group_id(0), get_num_groups(0), 1, kFlat);
  if (is_tiny(&a)) {
    solve_tiny_items(&a, &solver, x, table, tasks);
  } else {
    run_tasks(&a, &solver, x, table, tasks);
  }
}
