// C = alpha A B + beta C. A group of ITEMS_DOWN by ITEMS_ACROSS work-items computes a tile of TILE_ROWS by
// TILE_COLS, DEPTH terms at a time. While one step's panels of A and B are multiplied from local memory, the
// next step's are already on their way into registers. B is handled as its transpose, so both panels are
// "some rows by DEPTH" and share their code.
#include "kernels/common/image.cl"
#include "kernels/common/product.cl"
#include "kernels/common/vector.cl"
#include "kernels/gpu/tiles.cl"

#define ITEMS (ITEMS_DOWN * ITEMS_ACROSS)
// A work-item's rows and columns come as vectors that interleave with its neighbours', so that neighbours
// read consecutive local addresses.
#define VECTORS_DOWN (TILE_ROWS / LANES / ITEMS_DOWN)
#define VECTORS_ACROSS (TILE_COLS / LANES / ITEMS_ACROSS)
// The spare vector spreads a transposing store over the banks.
#define PITCH(rows) ((rows) / LANES + 1)
#define FETCHES(rows) (((rows)*DEPTH / LANES + ITEMS - 1) / ITEMS)
#define MOST_FETCHES MAX(FETCHES(TILE_ROWS), FETCHES(TILE_COLS))

typedef union {
  vec whole;
  value lanes[LANES];
} Lanes;

typedef struct {
  global const stored* data;
  const Matrix* matrix;
  const Image* image;  // Stands in for the matrix, if there is one.
  Index first_row, row_end, depth_end;
  value factor;
} Source;

// Where a work-item's n-th vector of a panel starts. Vectors follow memory: down the rows, or along the
// depth.
INLINE int2 place_of(bool is_across, const int rows, int n) {
  const int number = LOCAL_ID + n * ITEMS;
  return is_across ? (int2)(number / (DEPTH / LANES), number % (DEPTH / LANES) * LANES)
                   : (int2)(number % (rows / LANES) * LANES, number / (rows / LANES));
}

// For vectors on an edge of the matrix or of its structure.
OUTLINE vec fetch_ragged(const Source* s, Index row, Index depth) {
  Lanes v = {(vec)(0)};
  const bool is_across = s->matrix->transposed;
  NO_UNROLL for (int lane = 0; lane < LANES; ++lane, row += !is_across, depth += is_across) {
    if (row >= s->row_end || depth >= s->depth_end) break;
    v.lanes[lane] = CONVOLVES && s->image ? image_element(s->data, s->image, row, depth)
                                          : matrix_element(s->data, s->matrix, row, depth);
  }
  return v.whole;
}

INLINE vec fetch_vector(const Source* s, Index row, Index depth) {
  const Matrix* m = s->matrix;
  const Index i = m->transposed ? depth : row;
  const Index j = m->transposed ? row : depth;
  const bool is_inside = m->transposed ? row < s->row_end && depth + LANES <= s->depth_end
                                       : row + LANES <= s->row_end && depth < s->depth_end;
  const bool meets_diagonal =
      (m->unit_diagonal || m->mirror == kMirrorHermitian) && contains(range(i, i + LANES), j);
  if ((CONVOLVES && s->image) || !is_inside || !is_stored(m, i, j) || !is_stored(m, i + LANES - 1, j) ||
      meets_diagonal) {
    return fetch_ragged(s, row, depth);
  }
  global const stored* first = s->data + (m->offset + j * m->ld + i) * PARTS;
  // Only an aligned load is one instruction on most GPUs.
  const bool is_aligned = (size_t)first % sizeof(stored_vec) == 0;
  return vec_conjugate_if(
      m->conjugated, vec_from_stored(is_aligned ? *(global const stored_vec*)first : LOAD_STORED(first)));
}

INLINE void fetch(vec* fetched, const Source* s, const int rows, Index first_depth) {
  FOR_FIRST(n, FETCHES(rows), MOST_FETCHES) {
    const int2 place = place_of(s->matrix->transposed, rows, n);
    if (place.x < rows && place.y < DEPTH)
      fetched[n] = fetch_vector(s, s->first_row + place.x, first_depth + place.y);
  }
}

INLINE void stash(local vec* panel, const vec* fetched, const Source* s, const int rows) {
  FOR_FIRST(n, FETCHES(rows), MOST_FETCHES) {
    const int2 place = place_of(s->matrix->transposed, rows, n);
    if (place.x >= rows || place.y >= DEPTH) continue;
    const Lanes v = {is_one(s->factor) ? fetched[n] : vec_scale(s->factor, fetched[n])};
    if (s->matrix->transposed) {
      UNROLL for (int lane = 0; lane < LANES;
                  ++lane)((local value*)(panel + (place.y + lane) * PITCH(rows)))[place.x] = v.lanes[lane];
    } else {
      panel[place.y * PITCH(rows) + place.x / LANES] = v.whole;
    }
  }
}

typedef struct {
  vec of[VECTORS_ACROSS * LANES][VECTORS_DOWN];
} Sums;

INLINE void multiply_panels(Sums* sums, local const vec* a_panel, local const vec* b_panel) {
  a_panel += LOCAL_ID % ITEMS_DOWN;
  b_panel += LOCAL_ID / ITEMS_DOWN;
  UNROLL_4 for (int p = 0; p < DEPTH; ++p) {
    vec a[VECTORS_DOWN];
    UNROLL for (int v = 0; v < VECTORS_DOWN; ++v) a[v] = a_panel[p * PITCH(TILE_ROWS) + v * ITEMS_DOWN];
    UNROLL for (int u = 0; u < VECTORS_ACROSS; ++u) {
      const Lanes b = {b_panel[p * PITCH(TILE_COLS) + u * ITEMS_ACROSS]};
      UNROLL for (int lane = 0; lane < LANES; ++lane) {
        UNROLL for (int v = 0; v < VECTORS_DOWN; ++v) {
          sums->of[u * LANES + lane][v] = vec_add_product(sums->of[u * LANES + lane][v], b.lanes[lane], a[v]);
        }
      }
    }
  }
}

OUTLINE void store_vector(const Product* p, global stored* c_data, Index row, Index j, value alpha,
                          vec sums) {
  const Lanes v = {sums};
  const Range rows = intersect(range(row, row + LANES), rows_of_column(&p->c, j));
  if (!p->partial && size_of(rows) == LANES && p->c.mirror != kMirrorHermitian) {
    UPDATE(vec, c_data, p->c.offset + j * p->c.ld + row, alpha, sums, p->beta);
    return;
  }
  NO_UNROLL for (Index i = rows.begin; i < rows.end; ++i) {
    if (p->partial) {
      p->partial[j * p->c.rows + i] = v.lanes[i - row];
    } else {
      store_element(c_data, &p->c, i, j, alpha, v.lanes[i - row], p->beta);
    }
  }
}

INLINE void store_sums(const Product* p, global stored* c_data, Range rows, Range cols, value alpha,
                       const Sums* sums) {
  UNROLL for (int column = 0; column < VECTORS_ACROSS * LANES; ++column) {
    const Index j =
        cols.begin + (column / LANES * ITEMS_ACROSS + LOCAL_ID / ITEMS_DOWN) * LANES + column % LANES;
    UNROLL for (int v = 0; v < VECTORS_DOWN; ++v) {
      const Index row = rows.begin + (v * ITEMS_DOWN + LOCAL_ID % ITEMS_DOWN) * LANES;
      if (j < cols.end && row < rows.end) store_vector(p, c_data, row, j, alpha, sums->of[column][v]);
    }
  }
}

kernel __attribute__((reqd_work_group_size(ITEMS, 1, 1))) void gemm(GemmArguments a,
                                                                    global const stored* a_data,
                                                                    global const stored* b_data,
                                                                    global stored* c_data,
                                                                    global stored* extra) {
  local vec a_panel[DEPTH * PITCH(TILE_ROWS)];
  local vec b_panel[DEPTH * PITCH(TILE_COLS)];
  if (a.stage == kStageMerge) merge_slices(&a, (global const value*)extra, c_data);
  const Index tiles_down = ceil_div(a.c.rows, TILE_ROWS);
  const Index tiles = tiles_down * ceil_div(a.c.cols, TILE_COLS);

  FOR_EACH_OF_OURS(task, a.stage == kStageMerge ? 0 : tiles * a.item_count) {
    Product p;
    find_product(&p, &a, a_data, b_data, extra, task / tiles);
    const Index first_row = task % tiles % tiles_down * TILE_ROWS;
    const Index first_col = task % tiles / tiles_down * TILE_COLS;
    const Range rows = range(first_row, MIN(a.c.rows, first_row + TILE_ROWS));
    const Range cols = range(first_col, MIN(a.c.cols, first_col + TILE_COLS));
    const bool is_needed = !is_empty(intersect(rows, rows_of(&a.c, cols))) && !(p.k == 0 && is_one(p.beta));
    // Two terms have factors of their own, so those go onto A as it is read.
    const value alpha = a.terms == 2 ? ONE : p.alpha;
    Sums sums = {{{(vec)(0)}}};

    for (Index term = 0; term < a.terms; ++term) {
      if (term > 0) reflect(&p);
      Matrix b = p.b;
      b.transposed ^= 1;
      const Range depths = intersect(range(0, is_needed ? p.k : 0),
                                     intersect(reach_of_rows(&p.a, rows), reach_of_rows(&b, cols)));
      const Source a_source = {
          p.a_data, &p.a, &p.image, rows.begin, rows.end, depths.end, a.terms == 2 ? p.alpha : ONE};
      const Source b_source = {p.b_data, &b, 0, cols.begin, cols.end, depths.end, ONE};
      vec a_next[MOST_FETCHES], b_next[MOST_FETCHES];
      fetch(a_next, &a_source, TILE_ROWS, depths.begin);
      fetch(b_next, &b_source, TILE_COLS, depths.begin);
      for (Index depth = depths.begin; depth < depths.end; depth += DEPTH) {
        barrier(CLK_LOCAL_MEM_FENCE);
        stash(a_panel, a_next, &a_source, TILE_ROWS);
        stash(b_panel, b_next, &b_source, TILE_COLS);
        // The global fence lets C be one of the factors.
        barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
        fetch(a_next, &a_source, TILE_ROWS, depth + DEPTH);
        fetch(b_next, &b_source, TILE_COLS, depth + DEPTH);
        multiply_panels(&sums, a_panel, b_panel);
      }
    }
    if (is_needed) store_sums(&p, c_data, rows, cols, alpha, &sums);
  }
}
