// Solves A x = alpha b in place by substitution, each column in one group. `sums` holds a block of what is
// left of b and turns into x; `inputs` holds solved elements, negated, for the sweep to add in.
#include "kernels/common/division.clh"
#include "kernels/cpu/arguments.h"
#include "kernels/cpu/matvec/sweep.clh"
#include "kernels/cpu/support/line.clh"

// The n-th piece of `whole` in the order of solving.
INLINE Range nth_piece(Range whole, Index n, Index step, bool is_forward) {
  const Index begin = is_forward ? whole.begin + n * step : whole.end - (n + 1) * step;
  return intersect(whole, range(begin, begin + step));
}

// Finishes the unknowns of one step, which stay in registers meanwhile.
INLINE void substitute(const Lines* l, local value* negated, global const stored* data, const Matrix* m,
                       Range step, bool is_forward) {
  const Index band = MAX(m->below, m->above);
  const Index first = is_forward ? step.begin : step.end - 1;
  const int direction = is_forward ? 1 : -1;
  value solved[SWEEP_COLUMNS];
  Index starts[SWEEP_COLUMNS];
  FOR_FIRST(n, size_of(step), SWEEP_COLUMNS) {
    const Index i = first + n * direction;
    starts[n] = column_start(m, i);
    value sum = SUM(i);
    FOR_FIRST(p, n, SWEEP_COLUMNS) {
      if (n - p > band) continue;
      const Index at = FORM == kMatvecTransposed ? starts[n] + first + p * direction : starts[p] + i;
      sum -= value_times(value_load(data, at), solved[p]);
    }
    solved[n] = m->unit_diagonal ? sum : value_divide(sum, value_load(data, starts[n] + i));
    SUM(i) = solved[n];
    negated[i - l->first_input] = -solved[n];
  }
}

// As sweep. The next unknowns wait for it, so a whole step goes straight to its one panel.
INLINE void sweep_unknowns(const Lines* l, global const stored* data, const Matrix* m, Range rows,
                           Range step) {
  if (size_of(step) < SWEEP_COLUMNS) {
    const Lines lines = *l;
    const Matrix matrix = *m;
    sweep(&lines, data, &matrix, rows, step);
    return;
  }
  const Panel panel = {.first = step.begin,
                       .gap = 1,
                       .distinct = SWEEP_COLUMNS,
                       .next = step.begin + prefetch_leap(l, m, rows, SWEEP_COLUMNS)};
  sweep_columns(l, data, m, rows, panel, SWEEP_COLUMNS);
}

OUTLINE void solve_column(const SolveVectorArguments* arguments, global const stored* a_data,
                          global stored* x, Vector column, local value* inputs, local value* sums,
                          local value* totals) {
  const SolveVectorArguments a = *arguments;
  Lines lines = {.inputs = inputs, .sums = sums, .totals = totals, .is_long = has_long_sums(&a.a)};
  const value alpha = value_conjugate_if(column.conjugated, decode(a.alpha));
  const Range all = range(0, a.a.rows);
  const bool is_forward = (a.a.above == 0) != a.a.transposed;

  for (Index b = 0; b * LINE < all.end; ++b) {
    const Range block = nth_piece(all, b, LINE, is_forward);
    load_line(sums, x, column, block);
    for (Index i = 0; !is_one(alpha) && i < size_of(block); ++i) sums[i] = value_scale(alpha, sums[i]);
    lines.first_sum = block.begin;
    lines.is_backward = false;
    if (lines.is_long) {
      clear_line(totals, size_of(block));
      compensate_sums(&lines, block);
    }
    const Range earlier =
        intersect(reach_of_rows(&a.a, block), is_forward ? range(0, block.begin) : range(block.end, all.end));
    FOR_EACH_PIECE(solved, earlier, LINE) {
      load_line(inputs, x, column, solved);
      for (Index i = 0; i < size_of(solved); ++i) inputs[i] = -inputs[i];
      lines.first_input = solved.begin;
      sweep_in_runs(&lines, a_data, &a.a, a.a.transposed ? solved : block, a.a.transposed ? block : solved);
    }

    lines.first_input = block.begin;
    lines.is_backward = !is_forward;
    for (Index s = 0; s * SWEEP_COLUMNS < size_of(block); ++s) {
      const Range step = nth_piece(block, s, SWEEP_COLUMNS, is_forward);
      const Range before = range(block.begin, step.begin);
      const Range after = range(step.end, block.end);
      const Range known = is_forward ? before : after;
      const Range unknown = is_forward ? after : before;
      // Either way the sweep runs down the step's own stored columns.
      if (FORM == kMatvecTransposed && !is_empty(known)) sweep_unknowns(&lines, a_data, &a.a, known, step);
      if (lines.is_long) add_totals_of(&lines, step);
      substitute(&lines, inputs, a_data, &a.a, step, is_forward);
      if (FORM != kMatvecPlain || is_empty(unknown)) continue;
      sweep_unknowns(&lines, a_data, &a.a, unknown, step);
      if (lines.is_long && (s + 1) * SWEEP_COLUMNS % RUN_COLUMNS == 0) compensate_sums(&lines, unknown);
    }
    update_from_line(x, column, block, ONE, sums, ZERO);
  }
}

kernel void solve_vector(SolveVectorArguments a, global const stored* a_data, global stored* x) {
  LOCAL_LINE(inputs, LINE);
  LOCAL_LINE(sums, LINE);
  LOCAL_LINE(totals, COMPENSATES ? LINE : 1);
  ALONE_IN_GROUP;
  for (Index col = get_group_id(0); col < col_count(&a.x); col += get_num_groups(0)) {
    // conj(A) x = b is solved as A conj(x) = conj(b).
    const Vector column = {.offset = dense_position(&a.x, 0, col),
                           .inc = a.x.transposed ? a.x.ld : 1,
                           .conjugated = a.a.conjugated};
    solve_column(&a, a_data, x, column, inputs, sums, totals);
  }
}
