// C = alpha A B + beta C, for one product or a batch. Each group owns a part of C and packs what it needs of
// A and B into its own local memory, so there is one launch and no scratch buffer.
#include "kernels/cpu/gemm/blocked.clh"
#include "kernels/cpu/gemm/tasks.clh"

INLINE Index multiply_part(const GemmArguments* a, const LocalMemory* memory, Product p,
                           global stored* c_data, global stored* extra, Task task, Index most) {
  // With split-K, the splits run as the items of a batch.
  if (a->stage == kStagePartial) {
    p.k = MIN(a->split_depth, a->k - task.item * a->split_depth);
    p.partial = (global value*)extra + task.item * a->c.rows * a->c.cols;
  }
  multiply_in_blocks(memory, &p, a->terms, c_data, task.rows, task.cols);
  return 1;
}

OUTLINE void merge_splits(const GemmArguments* a, global const value* partials, global stored* c_data,
                          Range part) {
  const Matrix* c = &a->c;
  NO_UNROLL for (Index e = part.begin; e < part.end; ++e) {
    const Index i = e % c->rows;
    const Index j = e / c->rows;
    if (!is_stored(c, i, j)) continue;
    value sum = ZERO;
    NO_UNROLL for (Index split = 0; split < a->spacing.item_count; ++split) {
      sum += partials[split * c->rows * c->cols + e];
    }
    const Index at = c->offset + j * c->ld + i;
    const value result =
        COMBINED(value, decode(a->alpha), sum, decode(a->beta), value_load_as(c->format, c_data, at));
    value_store_as(c->format, c_data, at,
                   c->mirror == kMirrorHermitian && i == j ? without_imaginary(result) : result);
  }
}

// `extra` is the batch's table, or the partial sums.
kernel void gemm(GemmArguments a, global const stored* a_data, global const stored* b_data,
                 global stored* c_data, global stored* extra) {
  DECLARE_LOCAL_MEMORY(memory);
  ALONE_IN_GROUP;
  if (a.stage == kStageMerge) {
    merge_splits(&a, (global const value*)extra, c_data,
                 share(a.c.rows * a.c.cols, get_group_id(0), get_num_groups(0), 1, kFlat));
    return;
  }
  run_tasks(&a, &memory, a_data, b_data, c_data, extra, get_group_id(0), get_num_groups(0));
}
