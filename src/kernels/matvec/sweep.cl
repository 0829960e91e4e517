// One pass down the stored columns of a block, which serves every product of a matrix and a vector:
//   scatter: sums[i] += A(i, j) * inputs[j]        collect: sums[j] += A(i, j) * inputs[i]
// A mirrored matrix does both at once, and so is read only once. Only stored elements are read or multiplied.

#define SWEEP_COLUMNS (COMPLEX || (FORM == kMatvecMirrored && sizeof(vec) < 64) ? 4 : 8)

// Two lines in local memory, and the index of the element that each starts with.
typedef struct {
  local const value* inputs;
  local value* sums;
  Index first_input, first_sum;
  bool scatter, collect;
} Lines;

#define INPUT(i) l->inputs[(i)-l->first_input]
#define SUM(i) l->sums[(i)-l->first_sum]
#define SCATTERS (FORM == kMatvecMirrored ? l->scatter : FORM == kMatvecPlain)
#define COLLECTS (FORM == kMatvecMirrored ? l->collect : FORM == kMatvecTransposed)

INLINE void sweep_elements(const Lines* l, global const stored* data, const Matrix* m, Range rows, Index j) {
  if (is_empty(rows)) return;
  const Index start = column_start(m, j);
  const value input = SCATTERS ? INPUT(j) : ZERO;
  value sum = ZERO;
  NO_UNROLL for (Index i = rows.begin; i < rows.end; ++i) {
    const value element = value_load(data, start + i);
    if (SCATTERS) SUM(i) += value_times(element, input);
    if (COLLECTS) sum += value_times(value_conjugate_if(m->mirror == kMirrorHermitian, element), INPUT(i));
  }
  if (COLLECTS) SUM(j) += sum;
}

typedef struct {
  global const stored* data[SWEEP_COLUMNS];
  value inputs[SWEEP_COLUMNS];
  vec straight[SWEEP_COLUMNS], across[SWEEP_COLUMNS];
} Columns;

// The lanes before `first_lane` were taken by the step before.
INLINE void sweep_step(const Lines* l, Columns* columns, const int count, Index i, int first_lane) {
  const vec old_sums = SCATTERS ? LOAD_LOCAL(&SUM(i)) : (vec)(0);
  const vec inputs = COLLECTS ? keep_lanes_from(first_lane, LOAD_LOCAL(&INPUT(i))) : (vec)(0);
  vec sums = old_sums;
  vec imaginary_sums = (vec)(0);
  FOR_FIRST(c, count, SWEEP_COLUMNS) {
    const vec elements = keep_lanes_from(first_lane, vec_load(columns->data[c], i));
    if (SCATTERS) sums += real_part(columns->inputs[c]) * elements;
    if (SCATTERS && COMPLEX) imaginary_sums += imaginary_part(columns->inputs[c]) * elements;
    if (COLLECTS) columns->straight[c] += elements * inputs;
    if (COLLECTS && COMPLEX) columns->across[c] += elements * crossed(inputs);
  }
#if COMPLEX
  sums += times_i(imaginary_sums);
#endif
  if (SCATTERS) STORE_LOCAL(&SUM(i), LANE_NUMBERS >= first_lane ? sums : old_sums);
}

// `count` columns from j, which all store these rows. There are at least LANES rows, so the last step can
// overlap the one before it.
INLINE void sweep_rectangle(const Lines* l, global const stored* data, const Matrix* m, Range rows, Index j,
                            const int count) {
  Columns columns;
  FOR_FIRST(c, count, SWEEP_COLUMNS) {
    columns.data[c] = data + column_start(m, j + c) * PARTS;
    columns.inputs[c] = SCATTERS ? INPUT(j + c) : ZERO;
    columns.straight[c] = columns.across[c] = (vec)(0);
  }
  Index i = rows.begin;
  NO_UNROLL for (; i + LANES <= rows.end; i += LANES) sweep_step(l, &columns, count, i, 0);
  if (i < rows.end) sweep_step(l, &columns, count, rows.end - LANES, i - (rows.end - LANES));
  if (!COLLECTS) return;
  FOR_FIRST(c, count, SWEEP_COLUMNS) {
    SUM(j + c) += finish_dot(columns.straight[c], columns.across[c], m->mirror == kMirrorHermitian);
  }
}

// Takes the stored elements within these rows and columns.
OUTLINE void sweep(const Lines* lines, global const stored* data, const Matrix* matrix, Range rows,
                   Range cols) {
  const Lines l = *lines;
  const Matrix m = *matrix;
  cols = intersect(cols, cols_of(&m, rows));
  FOR_EACH_PIECE(group, cols, SWEEP_COLUMNS) {
    const Range first = intersect(rows, rows_of_column(&m, group.begin));
    const Range last = intersect(rows, rows_of_column(&m, group.end - 1));
    const Range common = intersect(first, last);
    const bool is_rectangle = size_of(first) == size_of(common) && size_of(last) == size_of(common);
    // The ragged ends go element by element, which pays only beside a long common part.
    if (size_of(group) == SWEEP_COLUMNS && size_of(common) >= (is_rectangle ? LANES : 6 * LANES)) {
      sweep_rectangle(&l, data, &m, common, group.begin, SWEEP_COLUMNS);
      if (is_rectangle) continue;
      NO_UNROLL for (Index j = group.begin; j < group.end; ++j) {
        const Range own = intersect(rows, rows_of_column(&m, j));
        sweep_elements(&l, data, &m, range(own.begin, common.begin), j);
        sweep_elements(&l, data, &m, range(common.end, own.end), j);
      }
      continue;
    }
    NO_UNROLL for (Index j = group.begin; j < group.end; ++j) {
      const Range own = intersect(rows, rows_of_column(&m, j));
      if (size_of(own) >= LANES) {
        sweep_rectangle(&l, data, &m, own, j, 1);
      } else {
        sweep_elements(&l, data, &m, own, j);
      }
    }
  }
}
