// Tiles that meet the diagonal of a triangular factor. Packing fills in its zeros, and multiplying those is
// harmless unless the other factor holds an infinity or a NaN. That leaves a NaN among the tile's sums, and
// only then is the tile done again, without the zeros.
#include "kernels/cpu/product.cl"

typedef struct {
  TileRows a;     // From the first of the depths on,
  TileColumns b;  // as is this.
  Range rows, cols, depths;
} Tile;

INLINE void multiply_depths(const Tile* t, Range depths, TileTarget target) {
  const int skipped = depths.begin - t->depths.begin;
  const TileProduct product = {.a = packed_rows((local const vec*)t->a.first, skipped),
                               .b = moved(t->b, skipped, 0),
                               .vectors = vectors_for(size_of(t->rows)),
                               .cols = size_of(t->cols),
                               .steps = size_of(depths),
                               .c = target};
  multiply_tile(&product);
}

enum { kNoTriangle, kTriangularA, kTriangularB };

INLINE bool is_triangular(const Matrix* m) {
  return m->mirror == kMirrorZeros && (m->unit_diagonal || m->below + m->above < m->rows + m->cols - 2);
}

INLINE int triangle_of(const Product* p) {
  if (CONVOLVES) return kNoTriangle;
  if (is_triangular(&p->a)) return kTriangularA;
  return is_triangular(&p->b) ? kTriangularB : kNoTriangle;
}

// The tile's other depths all lie to one side of these.
INLINE Range diagonal_depths(const Tile* t, int triangle) {
  return intersect(t->depths, triangle == kTriangularA ? t->rows : t->cols);
}

// Also true, harmlessly, if infinities of both signs meet.
INLINE bool has_nan(const Tile* t, local const vec* sums) {
  vec all = (vec)(0);
  FOR_FIRST(v, ceil_div(size_of(t->rows), LANES), TILE_VECTORS) {
    vec row = sums[v];
    FOR_FIRST(j, size_of(t->cols) - 1, TILE_COLS - 1) row += sums[(j + 1) * TILE_VECTORS + v];
    all += row;
  }
  const real2 pair = sum_pairs(all);
  return pair.x != pair.x || pair.y != pair.y;
}

// One depth's part of vector `v` in column `j` of the tile.
INLINE vec structured_term(const Tile* t, const Matrix* m, int triangle, int v, int j, Index depth) {
  const vec a =
      row_vector(packed_rows((local const vec*)t->a.first, depth - t->depths.begin), v, /*is_last=*/false);
  local const real* b = moved(t->b, depth - t->depths.begin, j).first;
  // How far below its diagonal each lane's element of the triangle lies.
  vec_mask below = (vec_mask)((REAL_SIZED_INT)(depth - (t->cols.begin + j)));
  if (triangle == kTriangularA) below = LANE_NUMBERS + (REAL_SIZED_INT)(t->rows.begin + v * LANES - depth);
  vec term = a * b[0];
#if COMPLEX
  const real imaginary = t->b.conjugated ? -b[1] : b[1];
  term += times_i(a) * imaginary;
  const vec other_factor = triangle == kTriangularA ? ALTERNATING(b[0], imaginary) : a;
  if (m->unit_diagonal) term = CHOOSE(below == 0, other_factor, term);
#endif
  const bool is_lower = (m->above == 0) != m->transposed;
  const vec_mask is_there = is_lower ? below >= 0 : below <= 0;
  return CHOOSE(is_there, term, (vec)(0));
}

OUTLINE void multiply_without_zeros(const Tile* t, const Product* p, int triangle, local vec* sums) {
  const Matrix* m = triangle == kTriangularA ? &p->a : &p->b;
  const Range diagonal = diagonal_depths(t, triangle);
  const Range before = range(t->depths.begin, diagonal.begin);
  multiply_depths(t, is_empty(before) ? range(diagonal.end, t->depths.end) : before,
                  tile_sums(sums, /*adds=*/false));
  NO_UNROLL for (int j = 0; j < size_of(t->cols); ++j) {
    NO_UNROLL for (int v = 0; v * LANES < size_of(t->rows); ++v) {
      vec sum = sums[j * TILE_VECTORS + v];
      NO_UNROLL for (Index depth = diagonal.begin; depth < diagonal.end; ++depth) {
        sum += structured_term(t, m, triangle, v, j, depth);
      }
      sums[j * TILE_VECTORS + v] = sum;
    }
  }
}

// `spare` has room for a tile.
OUTLINE void multiply_diagonal_tile(const Tile* t, const Product* p, int triangle, local vec* sums,
                                    local vec* spare, bool adds) {
  local vec* products = adds ? spare : sums;
  multiply_depths(t, t->depths, tile_sums(products, /*adds=*/false));
  if (has_nan(t, products)) multiply_without_zeros(t, p, triangle, products);
  if (!adds) return;
  NO_UNROLL for (int i = 0; i < TILE_SUM_VECTORS; ++i) sums[i] += products[i];
}
