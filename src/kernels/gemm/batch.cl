// The offsets and scalars of one item, from the table or from the strides.
INLINE BatchItem batch_item(const GemmArguments* a, global const BatchItem* table, Index item) {
  if (a->has_table) return table[item];
  const BatchItem entry = {a->a.offset + item * a->a_stride, a->b.offset + item * a->b_stride,
                           a->c.offset + item * a->c_stride, a->alpha, a->beta};
  return entry;
}
