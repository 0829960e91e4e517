// A += alpha x y^T over the stored elements of A. With two TERMS, the transpose of that product is added too,
// conjugated if A is Hermitian.
#include "kernels/common/matrix.clh"
#include "kernels/cpu/support/line.clh"

// Columns that are updated together. They share the loads of the lines, and keep more of memory on its way.
#define COLUMNS 4
#define PREFETCH_DISTANCE (COLUMN_PREFETCH_BYTES / (PARTS * (Index)sizeof(stored)))

// Stretches of x and y, which start at `rows.begin`.
typedef struct {
  local const value* lines[2];
  Range rows;
} RowFactors;

typedef struct {
  global stored* data;
  value factors[TERMS];
} Column;

#define TERM(t, i) (down->lines[t] + ((i)-down->rows.begin))

INLINE vec updated(const RowFactors* down, const Column* column, Index i) {
  vec sum = vec_load(column->data, i);
  UNROLL for (int t = 0; t < TERMS; ++t) {
    sum = vec_add_product(sum, column->factors[t], LOAD_LOCAL(TERM(t, i)));
  }
  return sum;
}

INLINE void update_elements(const RowFactors* down, const Column* column, Range rows) {
  SCALAR_LOOP for (Index i = rows.begin; i < rows.end; ++i) {
    value sum = value_load(column->data, i);
    UNROLL for (int t = 0; t < TERMS; ++t) sum += value_times(column->factors[t], *TERM(t, i));
    value_store(column->data, i, sum);
  }
}

INLINE void compute_step(vec* sums, const RowFactors* down, const Column* columns, const int count, Index i,
                         Lookahead ahead) {
  FOR_FIRST(c, count, COLUMNS) {
    if (PREFETCHES) PREFETCH(columns[c].data + row_ahead(ahead, i) * PARTS);
    sums[c] = updated(down, &columns[c], i);
  }
}

INLINE void store_step(const vec* sums, const Column* columns, const int count, Index i) {
  FOR_FIRST(c, count, COLUMNS) vec_store(columns[c].data, i, sums[c]);
}

// For at least a vector of rows, which all the columns have.
INLINE void update_vectors(const RowFactors* down, const Column* columns, const int count, Range rows,
                           Lookahead ahead) {
  const Index last = rows.end - LANES;
  vec sums[COLUMNS], last_sums[COLUMNS];
  Index i = rows.begin;
  NO_UNROLL for (; i + LANES < last; i += LANES) {
    compute_step(sums, down, columns, count, i, ahead);
    store_step(sums, columns, count, i);
  }
  // The last vector overlaps the one before it, so both are computed from the old values.
  compute_step(sums, down, columns, count, i, ahead);
  compute_step(last_sums, down, columns, count, last, ahead);
  store_step(sums, columns, count, i);
  store_step(last_sums, columns, count, last);
}

// `count` columns from j, `gap` apart. Only in a dense matrix may that be other than 1.
INLINE void update_columns(const RankUpdateArguments* a, global const stored* x, global const stored* y,
                           global stored* a_data, const RowFactors* down, Index j, Index gap,
                           const int count) {
  const Matrix* m = &a->a;
  const bool is_hermitian = COMPLEX && m->mirror == kMirrorHermitian;
  const value alpha = decode(a->alpha);
  Column columns[COLUMNS];
  const Index first_start = column_start(m, j);
  Index start = first_start;
  FOR_FIRST(c, count, COLUMNS) {
    columns[c].data = a_data + start * PARTS;
    CONCEAL(columns[c].data);
    start += gap * m->ld + m->curve * (j + c + 1);
    columns[c].factors[0] = value_scale(alpha, vector_element(y, a->y, j + c * gap));
    if (TERMS == 2)
      columns[c].factors[TERMS - 1] =
          value_conjugate_if(is_hermitian, value_scale(alpha, vector_element(x, a->x, j + c * gap)));
  }
  const Range reached = intersect(down->rows, rows_of(m, range(j, j + count)));
  Range common = intersect(down->rows, intersect(rows_of_column(m, j), rows_of_column(m, j + count - 1)));
  if (size_of(common) >= LANES) {
    const Index next = (gap > 1 ? m->ld : start - first_start) + MAX(down->rows.begin, j + count - m->above);
    update_vectors(down, columns, count, common, look_ahead(common, next, PREFETCH_DISTANCE));
  } else {
    common = range(reached.end, reached.end);
  }
  FOR_FIRST(c, count, COLUMNS) {
    if (size_of(common) < size_of(reached)) {
      const Range own = intersect(down->rows, rows_of_column(m, j + c));
      update_elements(down, &columns[c], range(own.begin, MIN(own.end, common.begin)));
      if (count > 1) update_elements(down, &columns[c], range(common.end, own.end));
    }
    if (is_hermitian && contains(down->rows, j + c)) columns[c].data[(j + c) * PARTS + 1] = 0;
  }
}

OUTLINE void update_share(const RankUpdateArguments* arguments, global const stored* x,
                          global const stored* y, global stored* a_data, local value* lines, Index group,
                          Index groups) {
  const RankUpdateArguments a = *arguments;
  const Range owned_rows = share(a.a.rows, group % a.row_parts, a.row_parts, SHARE_GRAIN, kFlat);
  const Range owned_cols = share(a.a.cols, group / a.row_parts, groups / a.row_parts, COLUMNS, a.col_slope);
  if (is_empty(owned_cols)) return;
  Vector mirrored_y = a.y;
  mirrored_y.conjugated ^= a.a.mirror == kMirrorHermitian;

  const Range reached_rows = intersect(owned_rows, rows_of(&a.a, owned_cols));
  FOR_EACH_PIECE(rows, reached_rows, LINE) {
    load_line(lines, x, a.x, rows);
    if (TERMS == 2) load_line(lines + LINE, y, mirrored_y, rows);
    const RowFactors down = {.lines = {lines, lines + (TERMS - 1) * LINE}, .rows = rows};
    const Range cols = intersect(owned_cols, cols_of(&a.a, rows));
    // As in sweep.clh, a rectangle's panels are interleaved.
    const Index panels = size_of(cols) / COLUMNS;
    const bool is_interleaved = a.a.mirror == kMirrorZeros && panels > 1;
    NO_UNROLL for (Index p = 0; p < panels; ++p) {
      update_columns(&a, x, y, a_data, &down, cols.begin + (is_interleaved ? p : p * COLUMNS),
                     is_interleaved ? panels : 1, COLUMNS);
    }
    NO_UNROLL for (Index j = cols.begin + MAX(0, panels) * COLUMNS; j < cols.end; ++j) {
      update_columns(&a, x, y, a_data, &down, j, /*gap=*/1, /*count=*/1);
    }
  }
}

kernel void rank_update(RankUpdateArguments a, global const stored* x, global const stored* y,
                        global stored* a_data) {
  LOCAL_LINE(lines, TERMS * LINE);
  ALONE_IN_GROUP;
  update_share(&a, x, y, a_data, lines, get_group_id(0), get_num_groups(0));
}
