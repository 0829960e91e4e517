// A product of a small dense matrix and a contiguous vector, whose sums stay in registers. For such an item
// of a batch, copying to and from lines would cost more than the arithmetic.
#include "kernels/common/matrix.cl"
#include "kernels/cpu/column_step.cl"

typedef struct {
  global const stored* a;
  global const stored* x;  // When merging, the partial sums.
  global stored* y;        // The output, or the partial sums: one whole vector for each slice.
  global const BatchItem* table;
} Operands;

// Updates `count` elements of y from i.
INLINE void update_outputs(const MatvecArguments* a, const Operands* data, Index i, int count, vec sums) {
  update_lanes(a->y.format, data->y, a->y.offset + i, LANE_NUMBERS < count, decode(a->alpha),
               vec_conjugate_if(a->y.conjugated, sums), decode(a->beta));
}

// `count` columns from j.
INLINE vec scatter_small(const MatvecArguments* a, const Operands* data, int i, Edges edges, int j,
                         const int count, vec sums) {
  Columns columns;
  FOR_FIRST(c, count, SWEEP_COLUMNS) {
    start_column(&columns, c, data->a, a->a.offset + (j + c) * a->a.ld, vector_element(data->x, a->x, j + c));
  }
  return multiply_step(&columns, count, i, edges, /*inputs=*/(vec)(0), sums);
}

INLINE void multiply_small_plain(const MatvecArguments* a, const Operands* data) {
  const int rows = a->a.rows;
  const int cols = a->a.cols;
  NO_UNROLL for (int i = 0; i < rows; i += LANES) {
    const Edges edges = {.kind = kSameLanes, .lanes = LANE_NUMBERS < rows - i};
    vec sums = (vec)(0);
    int j = 0;
    NO_UNROLL for (; j + SWEEP_COLUMNS <= cols; j += SWEEP_COLUMNS) sums =
        scatter_small(a, data, i, edges, j, SWEEP_COLUMNS, sums);
    NO_UNROLL for (; j < cols; ++j) sums = scatter_small(a, data, i, edges, j, 1, sums);
    update_outputs(a, data, i, rows - i, sums);
  }
}

INLINE void multiply_small_transposed(const MatvecArguments* a, const Operands* data) {
  const int rows = a->a.rows;
  const int cols = a->a.cols;
  NO_UNROLL for (int j = 0; j < cols; j += SWEEP_COLUMNS) {
    const int distinct = MIN(cols - j, SWEEP_COLUMNS);
    Columns columns;
    UNROLL for (int c = 0; c < SWEEP_COLUMNS; ++c) {
      start_column(&columns, c, data->a, a->a.offset + (j + MIN(c, distinct - 1)) * a->a.ld, ZERO);
    }
    NO_UNROLL for (int i = 0; i < rows; i += LANES) {
      const Edges edges = {.kind = kSameLanes, .lanes = LANE_NUMBERS < rows - i};
      const vec inputs = vec_load_where_as(a->x.format, data->x, a->x.offset + i, edges.lanes);
      multiply_step(&columns, SWEEP_COLUMNS, i, edges, vec_conjugate_if(a->x.conjugated, inputs),
                    /*sums=*/(vec)(0));
    }
    Collected sums;
    collect_columns(&sums, &columns, /*conjugate=*/false);
    FOR_FIRST(v, (distinct + LANES - 1) / LANES, (SWEEP_COLUMNS + LANES - 1) / LANES) {
      update_outputs(a, data, j + v * LANES, distinct - v * LANES, sums.vectors[v]);
    }
  }
}

INLINE void multiply_small(MatvecArguments a, const Operands* data) {
  a.x.inc = 1;
  if (FORM == kMatvecPlain) {
    multiply_small_plain(&a, data);
  } else {
    multiply_small_transposed(&a, data);
  }
}
