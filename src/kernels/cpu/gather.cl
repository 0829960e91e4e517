// B = alpha A, where B is plain and A may be transposed. With alpha zero, A is not read.
#include "kernels/cpu/line.cl"
#include "kernels/cpu/pack.cl"

#define BLOCK_ROWS (LINE / BLOCK_COLS)

INLINE void copy_column(const GatherArguments* a, global const stored* from, global stored* to, Range rows,
                        value alpha) {
  Index i = rows.begin;
  UNROLL_2 for (; i + LANES <= rows.end; i += LANES) {
    vec_store(
        to, i,
        is_zero(alpha) ? (vec)(0) : vec_scale(alpha, vec_conjugate_if(a->a.conjugated, vec_load(from, i))));
  }
  NO_UNROLL for (; i < rows.end; ++i) {
    value_store(
        to, i,
        is_zero(alpha) ? ZERO : value_scale(alpha, value_conjugate_if(a->a.conjugated, value_load(from, i))));
  }
}

kernel void gather(GatherArguments a, global const stored* a_data, global stored* b_data) {
  LOCAL_LINE(block, LINE);
  ALONE_IN_GROUP;
  const value alpha = decode(a.alpha);
  const Index group = get_group_id(0);
  const Range owned_rows = share(a.b.rows, group % a.row_parts, a.row_parts, SHARE_GRAIN, kFlat);
  const Range owned_cols =
      share(a.b.cols, group / a.row_parts, get_num_groups(0) / a.row_parts, SHARE_GRAIN, kFlat);
  if (!a.a.transposed || is_zero(alpha)) {
    for (Index j = owned_cols.begin; j < owned_cols.end; ++j) {
      copy_column(&a, a_data + column_start(&a.a, j) * PARTS, b_data + column_start(&a.b, j) * PARTS,
                  owned_rows, alpha);
    }
    return;
  }
  const Panels panels = {.data = (local vec*)block, .height = BLOCK_ROWS / LANES};
  FOR_EACH_PIECE(cols, owned_cols, BLOCK_COLS) {
    FOR_EACH_PIECE(rows, owned_rows, BLOCK_ROWS) {
      pack(&panels, a_data, &a.a, rows, cols);
      for (Index j = cols.begin; j < cols.end; ++j) {
        update_from_line(b_data, contiguous(column_start(&a.b, j)), rows, alpha,
                         block + (j - cols.begin) * BLOCK_ROWS, ZERO);
      }
    }
  }
}
