// A += alpha x y^T over the stored elements of A. With two TERMS, the transpose of that product is added too,
// conjugated if A is Hermitian.
#include "kernels/common/matrix.cl"
#include "kernels/cpu/line.cl"
#include "kernels/cpu/stream.cl"

typedef struct {
  local const value* lines[2];
  value factors[2];
} Terms;

INLINE vec updated(const Terms* terms, global const stored* column, Index i) {
  stream_ahead(kFormatOwn, column, i);
  vec sum = vec_load(column, i);
  UNROLL for (int t = 0; t < TERMS; ++t) {
    sum = vec_add_product(sum, terms->factors[t], LOAD_LOCAL(terms->lines[t] + i));
  }
  return sum;
}

INLINE void update_column(const Terms* terms, global stored* column, Range rows) {
  if (size_of(rows) < LANES) {
    NO_UNROLL for (Index i = rows.begin; i < rows.end; ++i) {
      value sum = value_load(column, i);
      UNROLL for (int t = 0; t < TERMS; ++t) sum += value_times(terms->factors[t], terms->lines[t][i]);
      value_store(column, i, sum);
    }
    return;
  }
  // The last vector overlaps the one before it, so it is computed first, from the old values.
  const Index last = rows.end - LANES;
  const vec tail = updated(terms, column, last);
  UNROLL_2 for (Index i = rows.begin; i < last; i += LANES) vec_store(column, i, updated(terms, column, i));
  vec_store(column, last, tail);
}

kernel void rank_update(RankUpdateArguments a, global const stored* x, global const stored* y,
                        global stored* a_data) {
  LOCAL_LINE(lines, TERMS * LINE);
  ALONE_IN_GROUP;
  const bool is_hermitian = a.a.mirror == kMirrorHermitian;
  const value alpha = decode(a.alpha);
  const Index group = get_group_id(0);
  const Range owned_rows = share(a.a.rows, group % a.row_parts, a.row_parts, SHARE_GRAIN, kFlat);
  const Range owned_cols =
      share(a.a.cols, group / a.row_parts, get_num_groups(0) / a.row_parts, 1, a.col_slope);
  Vector mirrored_y = a.y;
  mirrored_y.conjugated ^= is_hermitian;

  const Range reached_rows = intersect(owned_rows, rows_of(&a.a, owned_cols));
  FOR_EACH_PIECE(rows, reached_rows, LINE) {
    load_line(lines, x, a.x, rows);
    if (TERMS == 2) load_line(lines + LINE, y, mirrored_y, rows);
    const Range cols = intersect(owned_cols, cols_of(&a.a, rows));
    for (Index j = cols.begin; j < cols.end; ++j) {
      Terms terms = {.lines = {lines, lines + (TERMS - 1) * LINE},
                     .factors = {value_scale(alpha, vector_element(y, a.y, j))}};
      if (TERMS == 2)
        terms.factors[1] = value_conjugate_if(is_hermitian, value_scale(alpha, vector_element(x, a.x, j)));
      const Range own = intersect(rows, rows_of_column(&a.a, j));
      update_column(&terms, a_data + (column_start(&a.a, j) + rows.begin) * PARTS,
                    range(own.begin - rows.begin, own.end - rows.begin));
      if (COMPLEX && is_hermitian && contains(own, j)) a_data[(column_start(&a.a, j) + j) * PARTS + 1] = 0;
    }
  }
}
