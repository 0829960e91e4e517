// Moving blocks between a Matrix and local memory. Transposition, conjugation and structure are all resolved
// here, a square of LANES by LANES elements at a time.
#include "kernels/common/matrix.cl"
#include "kernels/cpu/masked.cl"

// A block in local memory: panels of `height` vectors, each stored column by column. In a `doubled` one every
// column is followed by the same column times i, which lets real arithmetic compute a complex product.
typedef struct {
  local vec* data;
  int height, panel_stride;
  bool doubled;
} Panels;

INLINE int column_stride(const Panels* p) { return COMPLEX && p->doubled ? 2 * p->height : p->height; }

INLINE local vec* slot(const Panels* p, int vector, int col) {
  return p->data + vector / p->height * p->panel_stride + col * column_stride(p) + vector % p->height;
}

INLINE void put(const Panels* p, local vec* target, vec v) {
  *target = v;
#if COMPLEX
  if (p->doubled) target[p->height] = times_i(v);
#endif
}

// Each round rotates the bits of an element's number by one, so log2(LANES) rounds exchange row and column.
INLINE void transpose_square(vec* square) {
#if LANES > 1
  UNROLL for (int round = 1; round < LANES; round *= 2) {
    vec next[LANES];
    UNROLL for (int i = 0; i < LANES / 2; ++i) {
      next[i] = EVEN_LANES(square[2 * i], square[2 * i + 1]);
      next[i + LANES / 2] = ODD_LANES(square[2 * i], square[2 * i + 1]);
    }
    UNROLL for (int i = 0; i < LANES; ++i) square[i] = next[i];
  }
#endif
}

// For squares that straddle the edge of a triangle. Missing rows become zeros.
OUTLINE void pack_ragged_square(const Panels* p, local vec* target, global const stored* data,
                                const Matrix* m, Range rows, Range cols) {
  NO_UNROLL for (Index col = cols.begin; col < cols.end; ++col, target += column_stride(p)) {
    *target = (vec)(0);
    NO_UNROLL for (Index row = rows.begin; row < rows.end; ++row) {
      ((local value*)target)[row - rows.begin] = matrix_element(data, m, row, col);
    }
    if (COMPLEX) put(p, target, *target);
  }
}

// The first `count` of LANES elements.
INLINE vec load_first(global const stored* data, Index i, Index count) {
#ifndef LACKS_MASKED_ACCESS
  return vec_load_where(data, i, lanes_below(count));
#else
  return count == LANES ? vec_load(data, i) : vec_load_where(data, i, lanes_below(count));
#endif
}

INLINE void pack_square(const Panels* p, local vec* target, global const stored* data, const Matrix* m,
                        Range rows, Range cols) {
  const Range i = m->transposed ? cols : rows;
  const Range j = m->transposed ? rows : cols;
  const Index highest = i.begin - (j.end - 1);  // Diagonals are numbered downwards.
  const Index lowest = i.end - 1 - j.begin;
  const bool has_special_diagonal =
      (m->unit_diagonal || m->mirror == kMirrorHermitian) && highest <= 0 && lowest >= 0;
  const bool is_plain = lowest <= m->below && -highest <= m->above && !has_special_diagonal;
  const bool is_unstored = highest > m->below || -lowest > m->above;
  const int stride = column_stride(p);

  if (is_unstored && m->mirror == kMirrorZeros) {
    NO_UNROLL for (int c = 0; c < size_of(cols); ++c) put(p, target + c * stride, (vec)(0));
    return;
  }
  const bool is_across = m->transposed != is_unstored;
  const bool conjugate = m->conjugated != (is_unstored && m->mirror == kMirrorHermitian);
  if (!is_plain && !is_unstored) {
    pack_ragged_square(p, target, data, m, rows, cols);
  } else if (is_across) {
    vec square[LANES];
    UNROLL for (int r = 0; r < LANES; ++r) {
      square[r] = (vec)(0);
      if (r < size_of(rows))
        square[r] = load_first(data, m->offset + (rows.begin + r) * m->ld + cols.begin, size_of(cols));
    }
    transpose_square(square);
    UNROLL for (int c = 0; c < LANES; ++c)
        put(p, target + c * stride, vec_conjugate_if(conjugate, square[c]));
  } else {
    const Index first = m->offset + cols.begin * m->ld + rows.begin;
    UNROLL_2 for (int c = 0; c < size_of(cols); ++c) {
      put(p, target + c * stride,
          vec_conjugate_if(conjugate, load_first(data, first + c * m->ld, size_of(rows))));
    }
  }
}

// Whether memory runs along the rows of a block. In a mirrored matrix that is judged at the block's middle.
INLINE bool is_stored_across(const Matrix* m, Range rows, Range cols) {
  if (m->mirror == kMirrorZeros) return m->transposed;
  return !is_stored(m, (rows.begin + rows.end) / 2, (cols.begin + cols.end) / 2);
}

// Columns of memory between a load and its prefetch.
#define PREFETCH_COLUMNS MAX(LANES, 4)

// Whole squares one after another along LANES columns of memory, which is most of any large block. `vector`
// and `col` place the first square in the panels.
INLINE void pack_run(const Panels* p, int vector, int col, global const stored* from, Index ld, int squares,
                     bool is_across, bool conjugate) {
  const int stride = column_stride(p);
  local vec* target = slot(p, vector, col);
  int left_in_panel = p->height - vector % p->height;
  NO_UNROLL for (; squares > 0; --squares, from += WIDTH) {
    vec square[LANES];
    UNROLL for (int r = 0; r < LANES; ++r) {
      // The runs are too short for the processor to notice them in time.
      PREFETCH(from + (r + PREFETCH_COLUMNS) * ld * PARTS);
      square[r] = vec_conjugate_if(conjugate, vec_load(from, r * ld));
    }
    if (is_across) transpose_square(square);
    UNROLL for (int c = 0; c < LANES; ++c) put(p, target + c * stride, square[c]);
    target += is_across ? LANES * stride : 1;
    if (!is_across && --left_in_panel == 0) {
      target += p->panel_stride - p->height;
      left_in_panel = p->height;
    }
  }
}

// Packs a block of a dense, triangular or mirrored matrix. The block is filled up with zeros to whole vectors
// down, and may be across too.
OUTLINE void pack(const Panels* panels, global const stored* data, const Matrix* matrix, Range rows,
                  Range cols) {
  const Panels p = *panels;
  const Matrix m = *matrix;
  const Matrix plain = m.unit_diagonal || m.mirror == kMirrorHermitian ? without_diagonal(m) : m;
  const bool is_across = is_stored_across(&m, rows, cols);  // The inner loop follows memory.
  const bool conjugate = m.conjugated != (m.mirror == kMirrorHermitian && is_across != m.transposed);
  const Range outer = is_across ? rows : cols;
  const Range inner = is_across ? cols : rows;
  FOR_EACH_PIECE(strip, outer, LANES) {
    const Range run = intersect(
        inner, intersect(rows_of_column(&plain, strip.begin), rows_of_column(&plain, strip.end - 1)));
    NO_UNROLL for (Index at = inner.begin; at < inner.end;) {
      const Range piece = range(at, MIN(at + LANES, inner.end));
      const Range r = is_across ? strip : piece;
      const Range c = is_across ? piece : strip;
      const int vector = (uint)(r.begin - rows.begin) / LANES;
      const int squares = size_of(strip) == LANES && at >= run.begin ? (run.end - at) / LANES : 0;
      if (squares > 0) {
        pack_run(&p, vector, c.begin - cols.begin, data + (m.offset + strip.begin * m.ld + at) * PARTS, m.ld,
                 squares, is_across, conjugate);
      } else {
        pack_square(&p, slot(&p, vector, c.begin - cols.begin), data, &m, r, c);
      }
      at += MAX(squares, 1) * LANES;
    }
  }
}

// The reverse of pack, for a dense matrix that is not conjugated.
OUTLINE void unpack(const Panels* panels, global stored* data, const Matrix* matrix, Range rows, Range cols) {
  const Panels p = *panels;
  const Matrix m = *matrix;
  const int stride = column_stride(&p);
  const Range outer = m.transposed ? rows : cols;
  const Range inner = m.transposed ? cols : rows;
  FOR_EACH_PIECE(outer_piece, outer, LANES) {
    FOR_EACH_PIECE(inner_piece, inner, LANES) {
      const Range r = m.transposed ? outer_piece : inner_piece;
      const Range c = m.transposed ? inner_piece : outer_piece;
      local const vec* source = slot(&p, (uint)(r.begin - rows.begin) / LANES, c.begin - cols.begin);
      const Index first = dense_position(&m, r.begin, c.begin);
      if (size_of(r) < LANES || size_of(c) < LANES) {
        NO_UNROLL for (int j = 0; j < size_of(c); ++j) {
          NO_UNROLL for (int i = 0; i < size_of(r); ++i) {
            value_store(data, dense_position(&m, r.begin + i, c.begin + j),
                        ((local const value*)(source + j * stride))[i]);
          }
        }
        continue;
      }
      vec square[LANES];
      UNROLL for (int j = 0; j < LANES; ++j) square[j] = source[j * stride];
      if (m.transposed) transpose_square(square);
      UNROLL for (int j = 0; j < LANES; ++j) vec_store(data, first + j * m.ld, square[j]);
    }
  }
}
