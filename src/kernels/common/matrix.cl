// Reading a Matrix. "Stored" coordinates are those of the column-major storage; the others are those of the
// matrix that it stands for.
#include "kernels/common/scalar.cl"

INLINE Index column_start(const Matrix* m, Index j) {
  return m->offset + j * m->ld + m->curve * (j * (j + 1) >> 1);
}
INLINE Index row_count(const Matrix* m) { return m->transposed ? m->cols : m->rows; }
INLINE Index col_count(const Matrix* m) { return m->transposed ? m->rows : m->cols; }

// The stored rows that any of these stored columns has, and the reverse.
INLINE Range rows_of(const Matrix* m, Range cols) {
  return range(MAX(0, cols.begin - m->above), MIN(m->rows, cols.end + m->below));
}
INLINE Range cols_of(const Matrix* m, Range rows) {
  return range(MAX(0, rows.begin - m->below), MIN(m->cols, rows.end + m->above));
}
INLINE Range rows_of_column(const Matrix* m, Index j) { return rows_of(m, range(j, j + 1)); }

INLINE bool is_stored(const Matrix* m, Index i, Index j) { return i - j <= m->below && j - i <= m->above; }

// The columns in which any of these rows can be other than zero.
INLINE Range reach_of_rows(const Matrix* m, Range rows) {
  if (m->mirror == kMirrorZeros) return m->transposed ? rows_of(m, rows) : cols_of(m, rows);
  const Index band = MAX(m->below, m->above);
  return range(MAX(0, rows.begin - band), MIN(m->cols, rows.end + band));
}

INLINE Matrix transposed(Matrix m) {
  m.transposed = !m.transposed;
  return m;
}

INLINE Matrix without_diagonal(Matrix m) {
  if (m.below == 0) {
    m.below = -1;
  } else {
    m.above = -1;
  }
  return m;
}

// Before the conjugation flag is applied.
INLINE value stored_diagonal(global const stored* data, const Matrix* m, Index j) {
  if (m->unit_diagonal) return ONE;
  const value element = value_load_as(m->format, data, column_start(m, j) + j);
  return m->mirror == kMirrorHermitian ? without_imaginary(element) : element;
}

// Any element, whatever the structure. Reads nothing that BLAS leaves unreferenced.
INLINE value matrix_element(global const stored* data, const Matrix* m, Index row, Index col) {
  const Index i = m->transposed ? col : row;
  const Index j = m->transposed ? row : col;
  if (i == j) return value_conjugate_if(m->conjugated, stored_diagonal(data, m, j));
  if (is_stored(m, i, j))
    return value_conjugate_if(m->conjugated, value_load_as(m->format, data, column_start(m, j) + i));
  if (m->mirror == kMirrorZeros || !is_stored(m, j, i)) return ZERO;
  return value_conjugate_if(m->conjugated != (m->mirror == kMirrorHermitian),
                            value_load_as(m->format, data, column_start(m, i) + j));
}

// Where an element of a dense matrix is.
INLINE Index dense_position(const Matrix* m, Index row, Index col) {
  return m->offset + (m->transposed ? row * m->ld + col : col * m->ld + row);
}

// Where one item of a batch lies, and its scalars. `first` is that of the first item, unless there is a
// table.
INLINE BatchItem find_item(const Spacing* spacing, global const BatchItem* table, BatchItem first,
                           Index item) {
  if (spacing->has_table) return table[item];
  first.a_offset += item * spacing->a_stride;
  first.b_offset += item * spacing->b_stride;
  first.c_offset += item * spacing->c_stride;
  return first;
}

INLINE Vector contiguous(Index offset) {
  const Vector vector = {.offset = offset, .inc = 1};
  return vector;
}
