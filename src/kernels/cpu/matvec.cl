// y = alpha A x + beta y. A group owns some outputs and one slice of the sum behind them.
#include "kernels/cpu/line.cl"
#include "kernels/cpu/sweep.cl"

// A slice is a range of stored columns, or of stored rows in the transposed form.
INLINE void sum_block(Lines* lines, local value* inputs, const MatvecArguments* a,
                      global const stored* a_data, global const stored* x, Range outputs, Range slice) {
  const bool has_special_diagonal = FORM == kMatvecMirrored || a->a.unit_diagonal;
  const Matrix m = has_special_diagonal ? without_diagonal(a->a) : a->a;
  Range reach = reach_of_rows(&a->a, outputs);
  if (FORM != kMatvecMirrored) reach = intersect(reach, slice);

  for (Range block = range(reach.begin, reach.begin); block.end < reach.end;) {
    // A mirrored matrix's diagonal block is taken by itself.
    Index limit = reach.end;
    if (FORM == kMatvecMirrored && block.end < outputs.end)
      limit = block.end < outputs.begin ? outputs.begin : outputs.end;
    block = range(block.end, MIN(block.end + LINE, limit));
    load_line(inputs, x, a->x, block);
    lines->first_input = block.begin;

    if (FORM == kMatvecPlain) {
      sweep_in_runs(lines, a_data, &m, outputs, block);
    } else if (FORM == kMatvecTransposed) {
      sweep_in_runs(lines, a_data, &m, block, outputs);
    } else {
      const bool is_stored_here = (block.begin < outputs.begin) == (a->a.above == 0);
      lines->scatter = block.begin == outputs.begin || is_stored_here;
      lines->collect = block.begin == outputs.begin || !is_stored_here;
      sweep_in_runs(lines, a_data, &m, lines->scatter ? outputs : block,
                    intersect(slice, lines->scatter ? block : outputs));
    }
    if (!has_special_diagonal) continue;
    const Range diagonal = intersect(intersect(outputs, block), slice);
    NO_UNROLL for (Index j = diagonal.begin; j < diagonal.end; ++j) {
      lines->sums[j - outputs.begin] += value_scale(stored_diagonal(a_data, &m, j), inputs[j - block.begin]);
    }
  }
}

// `y` is the output, or the partial sums: one whole vector per slice. When merging, these come in as `x`.
kernel void matvec(MatvecArguments a, global const stored* a_data, global const stored* x, global stored* y) {
  LOCAL_LINE(inputs, LINE);
  LOCAL_LINE(sums, LINE);
  LOCAL_LINE(totals, CARRIES ? LINE : 1);
  ALONE_IN_GROUP;
  Lines lines = {.inputs = inputs, .sums = sums, .totals = totals, .is_long = has_long_sums(&a.a)};
  const value alpha = decode(a.alpha);
  const Index length = row_count(&a.a);
  const Index slices = a.stage == kStagePartial ? a.slices : 1;
  const Index slice = get_group_id(0) % slices;
  const Range owned =
      share(length, get_group_id(0) / slices, get_num_groups(0) / slices, SHARE_GRAIN, a.output_slope);

  FOR_EACH_PIECE(outputs, owned, LINE) {
    const Index count = size_of(outputs);
    clear_line(sums, count);
    lines.first_sum = outputs.begin;
    if (a.stage == kStageMerge) {
      for (Index s = 0; s < a.slices; ++s) {
        global const value* partial = (global const value*)x + s * length + outputs.begin;
        for (Index i = 0; i < count; ++i) sums[i] += partial[i];
      }
    } else if (!is_zero(alpha)) {
      if (lines.is_long) clear_line(totals, count);
      sum_block(&lines, inputs, &a, a_data, x, outputs,
                share(col_count(&a.a), slice, slices, SHARE_GRAIN, a.slice_slope));
      if (lines.is_long) settle_sums(&lines, outputs);
    }
    if (a.stage == kStagePartial) {
      global value* partial = (global value*)y + slice * length + outputs.begin;
      for (Index i = 0; i < count; ++i) partial[i] = sums[i];
    } else {
      update_from_line(y, a.y, outputs, alpha, sums, decode(a.beta));
    }
  }
}
