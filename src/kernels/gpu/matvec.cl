// y = alpha A x + beta y. A group takes `tile_outputs` outputs at a time, with the rest of its work-items
// sharing each sum. They are arranged so that neighbours read neighbouring elements in either direction.
#include "kernels/common/matrix.cl"
#include "kernels/gpu/tiles.cl"

// The stored row `i`, times x.
INLINE value row_sum(const MatvecArguments* a, const Matrix* m, global const stored* data,
                     global const stored* x, Range tile, Index i, Range slice, int part, int parts) {
  // Neighbours stay on one column, unless the band is so narrow that most of them would idle.
  const bool is_narrow = m->below + m->above < size_of(tile);
  const Range cols = intersect(slice, cols_of(m, is_narrow ? range(i, i + 1) : tile));
  value sum = ZERO;
  UNROLL_4 for (Index j = cols.begin + part; j < cols.end; j += parts) {
    if (is_stored(m, i, j))
      sum += value_times(value_load(data, column_start(m, j) + i), vector_element(x, a->x, j));
  }
  return sum;
}

// The stored column `j`, times x.
INLINE value column_sum(const MatvecArguments* a, const Matrix* m, global const stored* data,
                        global const stored* x, Index j, Range slice, int part, int parts) {
  const Range rows = intersect(slice, rows_of_column(m, j));
  const Index start = column_start(m, j);
  value sum = ZERO;
  UNROLL_4 for (Index i = rows.begin + part; i < rows.end; i += parts) {
    sum += value_times(value_conjugate_if(m->mirror == kMirrorHermitian, value_load(data, start + i)),
                       vector_element(x, a->x, i));
  }
  return sum;
}

INLINE void store_output(const MatvecArguments* a, global stored* y, Index i, value sum) {
  UPDATE(value, y, position(a->y, i), decode(a->alpha), value_conjugate_if(a->y.conjugated, sum),
         decode(a->beta));
}

// `y` is the output, or the partial sums: one whole vector per slice. When merging, these come in as `x`.
kernel void matvec(MatvecArguments a, global const stored* a_data, global const stored* x, global stored* y) {
  local value tree[GROUP];
  const bool has_special_diagonal = FORM == kMatvecMirrored || a.a.unit_diagonal;
  const Matrix m = has_special_diagonal ? without_diagonal(a.a) : a.a;
  const Index length = row_count(&a.a);
  const int outputs = a.tile_outputs;
  const int parts = LOCAL_SIZE / outputs;
  const Index slices = a.stage == kStagePartial ? a.slices : 1;

  FOR_EACH_OF_OURS(task, ceil_div(length, outputs) * slices) {
    const Range tile = range(task / slices * outputs, MIN(length, (task / slices + 1) * outputs));
    const Range slice = is_zero(decode(a.alpha)) || a.stage == kStageMerge
                            ? range(0, 0)
                            : share(col_count(&a.a), task % slices, slices, 32, kFlat);
    const Index i = tile.begin + LOCAL_ID % outputs;
    const int part = LOCAL_ID / outputs;
    value sum = ZERO;
    if (i < tile.end) {
      if (FORM != kMatvecTransposed) sum = row_sum(&a, &m, a_data, x, tile, i, slice, part, parts);
      if (has_special_diagonal && part == 0 && contains(slice, i))
        sum += value_scale(stored_diagonal(a_data, &m, i), vector_element(x, a.x, i));
      for (Index s = part; a.stage == kStageMerge && s < a.slices; s += parts)
        sum += ((global const value*)x)[s * length + i];
    }
    tree[LOCAL_ID] = sum;
    barrier(CLK_LOCAL_MEM_FENCE);
    const int output = LOCAL_ID / parts;
    if (FORM != kMatvecPlain && output < size_of(tile)) {
      tree[LOCAL_ID % parts * outputs + output] +=
          column_sum(&a, &m, a_data, x, tile.begin + output, slice, LOCAL_ID % parts, parts);
    }
    for (int reach = LOCAL_SIZE / 2; reach >= outputs; reach /= 2) {
      barrier(CLK_LOCAL_MEM_FENCE);
      if (LOCAL_ID < reach) tree[LOCAL_ID] += tree[LOCAL_ID + reach];
    }
    // In place, every read of x comes before this.
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    if (LOCAL_ID < size_of(tile)) {
      if (a.stage == kStagePartial) {
        ((global value*)y)[task % slices * length + i] = tree[LOCAL_ID];
      } else {
        store_output(&a, y, i, tree[LOCAL_ID]);
      }
    }
  }
}
