// Finding one task's operands, and merging the slices of a deep sum.
#include "kernels/common/matrix.cl"
#include "kernels/cpu/arguments.h"

// One product that is added to C.
typedef struct {
  global const stored *a_data, *b_data;
  Matrix a, b, c;
  Image image;
  value alpha, beta;
  Index k;
  global value* partial;  // Where one slice of a deep sum goes instead of C, as a tight matrix.
} Product;

// An item is one of the batch, or one slice of the depth. `extra` is the batch's table, or the partial sums.
INLINE void find_product(Product* p, const GemmArguments* a, global const stored* a_data,
                         global const stored* b_data, global stored* extra, Index item) {
  BatchItem entry = {.a_offset = a->a.offset + item * a->a_stride,
                     .b_offset = a->b.offset + item * a->b_stride,
                     .c_offset = a->c.offset + item * a->c_stride,
                     .alpha = a->alpha,
                     .beta = a->beta};
  if (a->has_table) entry = ((global const BatchItem*)extra)[item];
  p->a_data = a_data;
  p->b_data = b_data;
  p->a = a->a;
  p->b = a->b;
  p->c = a->c;
  p->image = a->image;
  p->image.offset = entry.a_offset;
  p->a.offset = entry.a_offset;
  p->b.offset = entry.b_offset;
  p->c.offset = entry.c_offset;
  p->alpha = decode(entry.alpha);
  p->beta = decode(entry.beta);
  const bool is_slice = a->stage == kStagePartial;
  p->k = is_slice ? MIN(a->slice_depth, a->k - item * a->slice_depth) : a->k;
  p->partial = is_slice ? (global value*)extra + item * a->c.rows * a->c.cols : 0;
  if (is_zero(p->alpha)) p->k = 0;
}

INLINE Matrix reflected(Matrix m, bool conjugate) {
  m.conjugated ^= conjugate;
  return transposed(m);
}

// Turns it into its transpose, conjugated if C is Hermitian.
INLINE void reflect(Product* p) {
  const bool conjugate = p->c.mirror == kMirrorHermitian;
  const Matrix old_a = p->a;
  global const stored* old_a_data = p->a_data;
  p->a_data = p->b_data;
  p->a = reflected(p->b, conjugate);
  p->b_data = old_a_data;
  p->b = reflected(old_a, conjugate);
  p->alpha = value_conjugate_if(conjugate, p->alpha);
}

INLINE void store_element(global stored* data, const Matrix* c, Index i, Index j, value alpha, value sum,
                          value beta) {
  const Index at = c->offset + j * c->ld + i;
  const value result = UPDATED(value, data, at, alpha, sum, beta);
  value_store(data, at, c->mirror == kMirrorHermitian && i == j ? without_imaginary(result) : result);
}

INLINE void merge_slices(const GemmArguments* a, global const value* partials, global stored* c_data) {
  const Index count = a->c.rows * a->c.cols;
  for (Index e = get_global_id(0); e < count; e += get_global_size(0)) {
    const Index i = e % a->c.rows;
    const Index j = e / a->c.rows;
    if (!is_stored(&a->c, i, j)) continue;
    value sum = ZERO;
    for (Index slice = 0; slice < a->item_count; ++slice) sum += partials[slice * count + e];
    store_element(c_data, &a->c, i, j, decode(a->alpha), sum, decode(a->beta));
  }
}
