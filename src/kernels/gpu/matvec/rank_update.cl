// A += alpha x y^T over the stored elements of A. With two TERMS, the transpose of that product is added too,
// conjugated if A is Hermitian.
#include "kernels/gpu/matvec/patch.clh"

// One term's factors for a patch. Past the matrix's edge they repeat the last.
typedef struct {
  value rows[LANES], cols[COLS];
} Term;

INLINE Term load_term(const Matrix* m, Corner corner, global const stored* down_data, Vector down,
                      global const stored* across_data, Vector across) {
  Term term;
  FOR_EACH_LANE(lane) {
    term.rows[lane] = vector_element(down_data, down, MIN(corner.row + lane * corner.row_step, m->rows - 1));
  }
  FOR_EACH_COL(col) term.cols[col] = vector_element(across_data, across, MIN(corner.col + col, m->cols - 1));
  return term;
}

kernel void rank_update(RankUpdateArguments a, global const stored* x, global const stored* y,
                        global stored* a_data) {
  a.x.format = kFormatOwn;
  a.y.format = kFormatOwn;
  const bool is_hermitian = a.a.mirror == kMirrorHermitian;
  const bool is_aligned = is_aligned_matrix(&a.a);
  const value alpha = decode(a.alpha);
  const Corner corner = corner_in_task(&a.tasks, is_aligned);
  if (has_none(outline_of(&a.a, corner))) return;
  const Term first = load_term(&a.a, corner, x, a.x, y, a.y);
  Term second = first;
  if (TERMS == 2) second = load_term(&a.a, corner, y, a.y, x, a.x);
  Patch patch = load_patch(a_data, &a.a, corner, is_aligned);
  const int diagonal = narrowed(corner.col - corner.row);
  FOR_EACH_LANE(lane) {
    const value first_row = value_scale(alpha, first.rows[lane]);
    const value second_row = value_scale(alpha, second.rows[lane]);
    FOR_EACH_COL(col) {
      value sum = lane_value(kFormatOwn, &patch.cols[col], lane) + value_times(first_row, first.cols[col]);
      if (TERMS == 2) sum += value_conjugate_if(is_hermitian, value_times(second_row, second.cols[col]));
      const bool is_real = is_hermitian && lane * corner.row_step - col == diagonal;
      set_lane(kFormatOwn, &patch.cols[col], lane, is_real ? without_imaginary(sum) : sum);
    }
  }
  store_patch(a_data, &a.a, corner, is_aligned, &patch);
}
