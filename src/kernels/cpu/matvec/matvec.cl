// y = alpha A x + beta y. A group owns some outputs in some items of a batch, and with split-K one split
// of the sum behind them.
#include "kernels/cpu/arguments.h"
#include "kernels/cpu/matvec/narrow_band.clh"
#include "kernels/cpu/matvec/small_items.clh"
#include "kernels/cpu/support/line.clh"

// A split is a range of stored columns, or of stored rows in the transposed form.
INLINE void sum_block(Lines* lines, const MatvecArguments* a, global const stored* a_data,
                      global const stored* x, Range outputs, Range split) {
  const bool has_unit_diagonal = !IS_MIRRORED && a->a.unit_diagonal;
  const Matrix m = has_unit_diagonal ? without_diagonal(a->a) : a->a;
  Range reach = reach_of_rows(&a->a, outputs);
  if (!IS_MIRRORED) reach = intersect(reach, split);

  for (Range block = range(reach.begin, reach.begin); block.end < reach.end;) {
    // A mirrored matrix's diagonal block is taken by itself.
    Index limit = reach.end;
    if (IS_MIRRORED && block.end < outputs.end)
      limit = block.end < outputs.begin ? outputs.begin : outputs.end;
    block = range(block.end, MIN(block.end + LINE, limit));
    load_line(lines->inputs, x, a->x, block);
    lines->first_input = block.begin;

    if (FORM == kMatvecPlain) {
      sweep_any(lines, a_data, &m, outputs, block);
    } else if (FORM == kMatvecTransposed) {
      sweep_any(lines, a_data, &m, block, outputs);
    } else {
      const bool is_stored_here = (block.begin < outputs.begin) == (a->a.above == 0);
      lines->scatter = block.begin == outputs.begin || is_stored_here;
      lines->collect = block.begin == outputs.begin || !is_stored_here;
      sweep_any(lines, a_data, &m, lines->scatter ? outputs : block,
                intersect(split, lines->scatter ? block : outputs));
    }
    if (!has_unit_diagonal) continue;
    const Range diagonal = intersect(intersect(outputs, block), split);
    for (Index j = diagonal.begin; j < diagonal.end; ++j) {
      lines->sums[j - outputs.begin] += lines->inputs[j - block.begin];
    }
  }
}

INLINE void merge_partials(local value* sums, global const stored* partials, const MatvecTasks* job,
                           Range outputs) {
  NO_UNROLL for (Index s = 0; s < job->splits; ++s) {
    global const vec* from =
        (global const vec*)((global const value*)partials + s * job->partial_pitch + outputs.begin);
    local vec* to = (local vec*)sums;
    NO_UNROLL for (Index v = 0; v * LANES < size_of(outputs); ++v) to[v] += from[v];
  }
}

INLINE void write_partial(global stored* partials, local const value* sums, Index first, Index count) {
  global vec* to = (global vec*)((global value*)partials + first);
  NO_UNROLL for (Index v = 0; v * LANES < count; ++v) to[v] = ((local const vec*)sums)[v];
}

// Some outputs of one item, over a split of its terms.
INLINE void multiply_in_lines(const MatvecTasks* job, const MatvecArguments* a, const Buffers* data,
                              Lines* lines, Range owned, Range terms, Index split) {
  const Index stage = IS_BATCH ? kStageWhole : job->stage;
  const value alpha = decode(a->alpha);
  FOR_EACH_PIECE(outputs, owned, LINE) {
    const Index count = size_of(outputs);
    clear_line(lines->sums, count);
    lines->first_sum = outputs.begin;
    if (stage == kStageMerge) {
      merge_partials(lines->sums, data->x, job, outputs);
    } else if (!is_zero(alpha)) {
      if (COMPENSATES && lines->is_long) clear_line(lines->totals, count);
      sum_block(lines, a, data->a, data->x, outputs, terms);
      if (COMPENSATES && lines->is_long) add_totals_of(lines, outputs);
    }
    if (stage == kStagePartial) {
      write_partial(data->y, lines->sums, split * job->partial_pitch + outputs.begin, count);
    } else {
      update_from_line(data->y, a->y, outputs, alpha, lines->sums, decode(a->beta));
    }
  }
}

#if IS_BATCH
INLINE MatvecArguments item_of(MatvecArguments a, global const BatchItem* table, Index number) {
  const BatchItem first = {.a_offset = a.a.offset,
                           .b_offset = a.x.offset,
                           .c_offset = a.y.offset,
                           .alpha = a.alpha,
                           .beta = a.beta};
  const BatchItem item = find_item(&a.batch, table, first, number);
  a.a.offset = item.a_offset;
  a.x.offset = item.b_offset;
  a.y.offset = item.c_offset;
  a.alpha = item.alpha;
  a.beta = item.beta;
  return a;
}

// Takes items from the start of the range, and returns the first that it cannot: one whose A must not be
// read.
OUTLINE Index multiply_small_items(const MatvecArguments* product, const Buffers* operands, Range items) {
  const MatvecArguments first = *product;
  const Buffers data = *operands;
  NO_UNROLL for (; items.begin < items.end; ++items.begin) {
    const MatvecArguments a = item_of(first, data.table, items.begin);
    if (is_zero(decode(a.alpha))) break;
    multiply_small(a, &data);
  }
  return items.begin;
}
#endif

// PoCL compiles a kernel's own body three times over, and this once.
OUTLINE void multiply_share(const MatvecTasks* job, const Buffers* data, Lines* lines, uint group,
                            uint groups) {
  MatvecArguments first = job->product;
  first.a.format = FORMAT;
  lines->is_long = has_long_sums(&first.a);
  const uint parts = job->parts;
  const uint splits = job->stage == kStagePartial ? job->splits : 1;
  const uint split = group % splits;
  const Range terms = share(col_count(&first.a), split, splits, SWEEP_COLUMNS, job->split_slope);
  const Range owned =
      share(row_count(&first.a), group / splits % parts, parts, SHARE_GRAIN, job->output_slope);
#if IS_BATCH
  Range items = share(first.batch.item_count, group / parts, groups / parts, 1, kFlat);
  NO_UNROLL for (; items.begin < items.end; ++items.begin) {
    if (!IS_MIRRORED && job->has_small_items) items.begin = multiply_small_items(&job->product, data, items);
    if (is_empty(items)) break;
    const MatvecArguments a = item_of(first, data->table, items.begin);
    multiply_in_lines(job, &a, data, lines, owned, terms, split);
  }
#else
  multiply_in_lines(job, &first, data, lines, owned, terms, split);
#endif
}

// Each buffer argument costs host time, so only a batch has a fourth.
kernel void matvec(MatvecTasks job, global const stored* a, global const stored* x, global stored* y
#if IS_BATCH
                   ,
                   global const BatchItem* table
#endif
) {
  LOCAL_LINE(inputs, LINE);
  LOCAL_LINE(sums, LINE + LANES);
  LOCAL_LINE(totals, COMPENSATES ? LINE : 1);
  ALONE_IN_GROUP;
  Buffers data = {.a = a, .x = x, .y = y};
#if IS_BATCH
  data.table = table;
#endif
  Lines lines = {.inputs = inputs, .sums = sums, .totals = totals};
  multiply_share(&job, &data, &lines, get_group_id(0), get_num_groups(0));
}
