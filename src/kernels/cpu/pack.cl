// Packing a block of a Matrix of any structure. Triangles and mirrors are resolved here.
#include "kernels/cpu/panels.cl"

// The lanes from stored row `first` on, up to `end`, that a stored column has.
INLINE vec_mask stored_lanes(const Matrix* m, Index first, Index end, Index j) {
  const Range stored_rows = rows_of_column(m, j);
  return lanes_below(MIN(end, stored_rows.end) - first) & ~lanes_below(MAX(0, stored_rows.begin - first));
}

INLINE bool is_mirror_conjugated(const Matrix* m, bool is_across) {
  return m->conjugated != (m->mirror == kMirrorHermitian && is_across != m->transposed);
}

// For squares that meet the diagonal. Part of such a square is stored down, and part across or not at all.
OUTLINE void pack_diagonal_square(local vec* target, int stride, global const stored* data,
                                  const Matrix* matrix, Range rows, Range cols) {
  const Matrix m = matrix->unit_diagonal ? without_diagonal(*matrix) : *matrix;
  vec square[LANES];
  UNROLL for (int r = 0; r < LANES; ++r) square[r] = (vec)(0);
  if (m.mirror != kMirrorZeros || m.transposed) {
    FOR_FIRST(r, size_of(rows), LANES) {
      const Index j = rows.begin + r;
      square[r] = vec_load_where_as(m.format, data, m.offset + j * m.ld + cols.begin,
                                    stored_lanes(&m, cols.begin, cols.end, j));
    }
    transpose_square(LANES, square);
  }
  UNROLL for (int c = 0; c < LANES; ++c) {
    target[c * stride] = vec_conjugate_if(is_mirror_conjugated(&m, /*is_across=*/true), square[c]);
  }
  const bool has_special_diagonal = m.unit_diagonal || (COMPLEX && m.mirror == kMirrorHermitian);
  NO_UNROLL for (Index j = cols.begin; j < cols.end; ++j, target += stride) {
    vec column = *target;
    if (m.mirror != kMirrorZeros || !m.transposed) {
      const vec_mask is_there = stored_lanes(&m, rows.begin, rows.end, j);
      const vec down = vec_load_where_as(m.format, data, m.offset + j * m.ld + rows.begin, is_there);
      column =
          CHOOSE(is_there, vec_conjugate_if(is_mirror_conjugated(&m, /*is_across=*/false), down), column);
    }
    if (has_special_diagonal && contains(rows, j)) {
      const vec diagonal = vec_repeating(stored_diagonal(data, matrix, j));
      column = CHOOSE(LANE_NUMBERS == (REAL_SIZED_INT)(j - rows.begin), diagonal, column);
    }
    *target = column;
  }
}

// Where some rows and columns lie in a matrix's structure.
enum { kAllStored, kNoneStored, kOnDiagonal };

INLINE int region_of(const Matrix* m, Range rows, Range cols) {
  const Range i = m->transposed ? cols : rows;
  const Range j = m->transposed ? rows : cols;
  const Index highest = i.begin - (j.end - 1);  // Diagonals are numbered downwards.
  const Index lowest = i.end - 1 - j.begin;
  if ((m->unit_diagonal || m->mirror == kMirrorHermitian) && highest <= 0 && lowest >= 0) return kOnDiagonal;
  if (lowest <= m->below && -highest <= m->above) return kAllStored;
  return highest > m->below || -lowest > m->above ? kNoneStored : kOnDiagonal;
}

// For a block that does not meet the diagonal.
INLINE void pack_region(const Panels* p, global const stored* data, const Matrix* m, int region, Range rows,
                        Range cols) {
  if (region == kNoneStored && m->mirror == kMirrorZeros) {
    NO_UNROLL for (int col = 0; col < size_of(cols); ++col) {
      FOR_EACH_VECTOR(cursor, row, p, col, size_of(rows)) *cursor.at = (vec)(0);
    }
    return;
  }
  const Matrix source = region == kAllStored ? *m : transposed(*m);
  Block block = block_of(&source, rows, cols);
  block.conjugated = is_mirror_conjugated(m, block.is_across);
  pack_block(p, data, &block);
}

// As pack_block, for a dense, triangular or mirrored matrix. It may write up to a whole vector of columns.
OUTLINE void pack(const Panels* panels, global const stored* data, const Matrix* matrix, Range rows,
                  Range cols) {
  const Matrix m = *matrix;
  if (is_empty(rows) || is_empty(cols)) return;
  // A block on the diagonal is taken a vector of rows at a time: what lies before the diagonal, on it, and
  // after.
  const Index strip_rows = region_of(&m, rows, cols) == kOnDiagonal ? LANES : size_of(rows);
  FOR_EACH_PIECE(strip, rows, strip_rows) {
    NO_UNROLL for (Range piece = cols; !is_empty(piece); piece = range(piece.end, cols.end)) {
      Panels p = *panels;
      p.data = slot(panels, (uint)(strip.begin - rows.begin) / LANES, piece.begin - cols.begin);
      if (region_of(&m, strip, piece) == kOnDiagonal) {
        const Index before = (strip.begin - piece.begin) & -LANES;
        piece.end = MIN(piece.begin + MAX(before, LANES), piece.end);
      }
      const int region = region_of(&m, strip, piece);
      if (region == kOnDiagonal) {
        pack_diagonal_square(p.data, p.height, data, matrix, strip, piece);
      } else {
        pack_region(&p, data, &m, region, strip, piece);
      }
    }
  }
}
