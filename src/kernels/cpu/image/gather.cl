// B = alpha A, where B is plain and A may be transposed; or every element of B becomes alpha.
#include "kernels/cpu/support/line.clh"
#include "kernels/cpu/support/pack.clh"

#define BLOCK_ROWS (LINE / BLOCK_COLS)

// One element or one vector, at position `from` of A and `to` of B.
#define COPY(T, from, to)                                                    \
  T##_store_as(a->b.format, b_data, to,                                      \
               a->fills ? T##_repeating(alpha)                               \
                        : T##_scale(alpha, T##_conjugate_if(a->a.conjugated, \
                                                            T##_load_as(a->a.format, a_data, from))))

INLINE void copy_column(const GatherArguments* a, global const stored* a_data, global stored* b_data,
                        Range rows, Index j) {
  const value alpha = decode(a->alpha);
  const Index from = column_start(&a->a, j);
  const Index to = column_start(&a->b, j);
  Index i = rows.begin;
  UNROLL_2 for (; i + LANES <= rows.end; i += LANES) COPY(vec, from + i, to + i);
  SCALAR_LOOP for (; i < rows.end; ++i) COPY(value, from + i, to + i);
}

OUTLINE void gather_part(const GatherArguments* arguments, global const stored* a_data, global stored* b_data,
                         local value* block, Index group, Index groups) {
  const GatherArguments a = *arguments;
  const Range owned_rows = share(a.b.rows, group % a.row_parts, a.row_parts, SHARE_GRAIN, kFlat);
  const Range owned_cols = share(a.b.cols, group / a.row_parts, groups / a.row_parts, SHARE_GRAIN, kFlat);
  if (!a.a.transposed) {
    for (Index j = owned_cols.begin; j < owned_cols.end; ++j) copy_column(&a, a_data, b_data, owned_rows, j);
    return;
  }
  const Panels panels = {.data = (local vec*)block, .height = BLOCK_ROWS / LANES};
  FOR_EACH_PIECE(cols, owned_cols, BLOCK_COLS) {
    FOR_EACH_PIECE(rows, owned_rows, BLOCK_ROWS) {
      pack(&panels, a_data, &a.a, rows, cols);
      for (Index j = cols.begin; j < cols.end; ++j) {
        const Vector column = {.offset = column_start(&a.b, j), .inc = 1, .format = a.b.format};
        update_from_line(b_data, column, rows, decode(a.alpha), block + (j - cols.begin) * BLOCK_ROWS, ZERO);
      }
    }
  }
}

kernel void gather(GatherArguments a, global const stored* a_data, global stored* b_data) {
  LOCAL_LINE(block, LINE);
  ALONE_IN_GROUP;
  gather_part(&a, a_data, b_data, block, get_group_id(0), get_num_groups(0));
}
