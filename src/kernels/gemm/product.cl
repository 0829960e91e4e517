// What the CPU and GPU products share: finding one task's operands, and merging the slices of a deep sum.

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
INLINE Product product_of(const GemmArguments* a, global const stored* a_data, global const stored* b_data,
                          global stored* extra, Index item) {
  BatchItem entry = {a->a.offset + item * a->a_stride, a->b.offset + item * a->b_stride,
                     a->c.offset + item * a->c_stride, a->alpha, a->beta};
  if (a->has_table) entry = ((global const BatchItem*)extra)[item];
  Product p = {a_data, b_data, a->a, a->b, a->c, a->image, decode(entry.alpha), decode(entry.beta), a->k, 0};
  p.image.offset = p.a.offset = entry.a_offset, p.b.offset = entry.b_offset, p.c.offset = entry.c_offset;
  if (a->stage == kStagePartial) {
    p.k = MIN(a->slice_depth, a->k - item * a->slice_depth);
    p.partial = (global value*)extra + item * a->c.rows * a->c.cols;
  }
  if (is_zero(p.alpha)) p.k = 0;
  return p;
}

// Its transpose, conjugated if C is Hermitian.
INLINE Product mirror_image(Product p) {
  const bool conjugate = p.c.mirror == kMirrorHermitian;
  Product mirrored = p;
  mirrored.a_data = p.b_data, mirrored.a = transposed(p.b), mirrored.a.conjugated ^= conjugate;
  mirrored.b_data = p.a_data, mirrored.b = transposed(p.a), mirrored.b.conjugated ^= conjugate;
  mirrored.alpha = value_conjugate_if(conjugate, p.alpha);
  return mirrored;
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
    const Index i = e % a->c.rows, j = e / a->c.rows;
    if (!is_stored(&a->c, i, j)) continue;
    value sum = ZERO;
    for (Index slice = 0; slice < a->item_count; ++slice) sum += partials[slice * count + e];
    store_element(c_data, &a->c, i, j, decode(a->alpha), sum, decode(a->beta));
  }
}
