// One pass down the stored columns of a block of any structure, with the inputs and the sums in lines.
#include "kernels/common/matrix.cl"
#include "kernels/cpu/carry.cl"
#include "kernels/cpu/column_step.cl"

// How far ahead each column is prefetched, in elements. Narrow ones come in fewer streams, and so need more.
#define NARROW_LEAD_BYTES 3072
#define SWEEP_LEAD \
  (IS_NARROW ? NARROW_LEAD_BYTES / (Index)sizeof(stored) : COLUMN_LEAD_BYTES / (Index)sizeof(value))

// With shorter columns than that, the next panel is too near.
#define SHORT_PANELS_AHEAD 4

// Columns of up to this length are swept along the rows. AVX-512's cheap masks leave less to gain by that.
#define SHORT_COLUMN (IS_AVX_512 ? LANES / 4 : LANES - 1)

// Such columns are taken this many at a time, so that they stay in the first-level cache from row to row.
#define SHORT_COLUMNS_AT_ONCE (32 * LANES)

// The columns that are scattered between two carries. Real ones are dealt to two chains of additions.
#define RUN_COLUMNS (COMPLEX ? RUN_LENGTH : 2 * RUN_LENGTH)

// Lines in local memory, and the index of the element that each starts with.
typedef struct {
  local value *inputs, *sums, *totals;
  Index first_input, first_sum;
  bool scatter, collect;
  bool is_backward;  // The columns before these are the next to be swept.
  bool is_long;      // Only then are there totals.
} Lines;

#define INPUT(i) l->inputs[(i)-l->first_input]
#define SUM(i) l->sums[(i)-l->first_sum]
#define TOTAL(i) l->totals[(i)-l->first_sum]
#define SCATTERS (IS_MIRRORED ? l->scatter : CAN_SCATTER)
#define COLLECTS (IS_MIRRORED ? l->collect : CAN_COLLECT)

// What the steps down a panel's columns share. The lines start at the row `origin`.
typedef struct {
  local const value* inputs;
  local value* sums;
  Index origin;
  bool stores_sums, prefetches;
  Lookahead ahead;
} Pass;

INLINE void sweep_step(const Pass* pass, Columns* columns, const int count, Index i, Edges edges) {
  if (pass->prefetches) {
    FOR_FIRST(c, count, SWEEP_COLUMNS)
      PREFETCH(columns->data[c] + row_ahead(pass->ahead, i) * STORED_PER_ELEMENT(FORMAT));
  }
  const Index at = i - pass->origin;
  const vec inputs = CAN_COLLECT ? LOAD_LOCAL(pass->inputs + at) : (vec)(0);
  const vec sums =
      multiply_step(columns, count, i, edges, inputs, CAN_SCATTER ? LOAD_LOCAL(pass->sums + at) : (vec)(0));
  if (pass->stores_sums) STORE_LOCAL(pass->sums + at, sums);
}

// Columns that are swept together: `gap` apart, from `first`. Past the first `distinct` they repeat the last,
// and their sums are dropped. Only in a rectangle may the gap be other than 1.
typedef struct {
  Index first, gap;
  int distinct;
  Index next;  // The first column of the panel that is prefetched.
} Panel;

// From a panel to the one that it prefetches, if they follow each other at this `step`.
INLINE Index prefetch_leap(const Lines* l, const Matrix* m, Range rows, Index step) {
  const bool has_short_columns = MIN(size_of(rows), m->below + m->above) < SWEEP_LEAD;
  return (l->is_backward ? -step : step) * (has_short_columns ? SHORT_PANELS_AHEAD : 1);
}

// A lane's number as an int. Past the lanes and columns of a step, all numbers are alike.
INLINE int near_lanes(Index lane) {
  const int far = LANES + SWEEP_COLUMNS;
  return (int)MAX(-far, MIN(lane, far));
}

// Steps keep to whole vectors of the line, so each store feeds the next load directly.
INLINE void sweep_columns(const Lines* l, global const stored* data, const Matrix* m, Range rows, Panel panel,
                          const int count) {
  const Index j = panel.first;
  const Range first = intersect(rows, rows_of_column(m, j));
  const Range last = intersect(rows, rows_of_column(m, j + panel.distinct - 1));
  const Range common = intersect(first, last);
  Columns columns;
  Index start = column_start(m, j);
  const Index next = column_start(m, panel.next) - start + MAX(rows.begin, panel.next - m->above);
  // A mirrored block that goes only one way is computed both ways, from one line, and the other's results are
  // dropped.
  const Pass pass = {.inputs = COLLECTS ? l->inputs : l->sums,
                     .sums = SCATTERS ? l->sums : l->inputs,
                     .origin = SCATTERS ? l->first_sum : l->first_input,
                     .stores_sums = SCATTERS,
                     // The processor follows interleaved streams by itself, unless the loads are short.
                     .prefetches = PREFETCHES && (IS_NARROW || panel.gap == 1),
                     .ahead = look_ahead(range(first.begin, last.end), next, SWEEP_LEAD)};
  FOR_FIRST(c, count, SWEEP_COLUMNS) {
    start_column(&columns, c, data, start, SCATTERS ? INPUT(j + c * panel.gap) : ZERO);
    if (c + 1 < panel.distinct) start += panel.gap * m->ld + m->curve * (j + c + 1);
  }
  NO_UNROLL for (Index i = pass.origin + ((first.begin - pass.origin) & -LANES); i < last.end; i += LANES) {
    const Edges none = {.kind = kEveryLane};
    NO_UNROLL for (; i >= common.begin && i + LANES <= common.end; i += LANES)
        sweep_step(&pass, &columns, count, i, none);
    if (i >= last.end) break;
    const vec_mask is_in_rows = lanes_below(last.end - i) & ~lanes_below(first.begin - i);
    const int top = near_lanes(j - m->above - i);
    const int bottom = near_lanes(j + m->below - i);
    const Edges edges = {.kind = kSlantedLanes,
                         .lanes = CHOOSE(is_in_rows, LANE_NUMBERS - bottom, (vec_mask)(SWEEP_COLUMNS)),
                         .span = MAX(0, bottom - top + 1)};
    sweep_step(&pass, &columns, count, i, edges);
  }
  if (!COLLECTS) return;
  const bool conjugate = m->mirror == kMirrorHermitian;
  if (count == 1) {
    SUM(j) += finish_dot(columns.straight[0], columns.across[0], conjugate);
  } else {
    Collected sums;
    collect_columns(&sums, &columns, conjugate);
    FOR_FIRST(c, panel.distinct, SWEEP_COLUMNS) SUM(j + c * panel.gap) += sums.lanes[c];
  }
  if (!IS_MIRRORED) return;
  // The diagonal counts only once, and is taken while it is in the cache.
  FOR_FIRST(c, count, SWEEP_COLUMNS) {
    if (!contains(rows, j + c)) continue;
    const value diagonal = value_load_as(FORMAT, columns.data[c], j + c);
    SUM(j + c) += value_scale(conjugate ? without_imaginary(diagonal) : diagonal, INPUT(j + c));
  }
}

// Columns of a few elements would leave most lanes idle, so here vectors run along the rows instead. Takes
// whole vectors of columns from the start of `cols`, and returns where it stopped.
INLINE Index sweep_along_rows(const Lines* l, global const stored* data, const Matrix* m, Range rows,
                              Range cols) {
  cols.end -= size_of(cols) % LANES;
  FOR_EACH_PIECE(piece, cols, SHORT_COLUMNS_AT_ONCE) {
    NO_UNROLL for (Index i = rows.begin; i < rows.end; ++i) {
      vec straight = (vec)(0);
      vec across = (vec)(0);
      NO_UNROLL for (Index j = piece.begin; j < piece.end; j += LANES) {
        const vec elements = vec_gather(FORMAT, data, m->offset + j * m->ld + i, m->ld, LANES);
        if (COLLECTS) STORE_LOCAL(&SUM(j), vec_add_product(LOAD_LOCAL(&SUM(j)), INPUT(i), elements));
        if (SCATTERS) straight += elements * LOAD_LOCAL(&INPUT(j));
        if (SCATTERS && COMPLEX) across += elements * crossed(LOAD_LOCAL(&INPUT(j)));
      }
      if (SCATTERS) SUM(i) += finish_dot(straight, across, /*conjugate_a=*/false);
    }
  }
  return cols.end;
}

// Takes the stored elements within these rows and columns.
OUTLINE void sweep(const Lines* lines, global const stored* data, const Matrix* matrix, Range rows,
                   Range cols) {
  const Lines l = *lines;
  const Matrix m = IS_MIRRORED ? without_diagonal(*matrix) : *matrix;
  cols = intersect(cols, cols_of(matrix, rows));
  Index j = cols.begin;
  const bool is_rectangle = !IS_MIRRORED && m.curve == 0 && is_stored(&m, rows.end - 1, j) &&
                            is_stored(&m, rows.begin, cols.end - 1);
  if (is_rectangle && size_of(rows) <= SHORT_COLUMN && !is_empty(cols))
    j = sweep_along_rows(&l, data, &m, rows, cols);

  // A rectangle's panels are interleaved, so that each stream runs on from one column into the next. Main
  // memory is read faster so.
  const Index panels = (cols.end - j) / SWEEP_COLUMNS;
  const bool is_interleaved = is_rectangle && panels > 1;
  const Index step = is_interleaved ? 1 : SWEEP_COLUMNS;
  const Index leap = prefetch_leap(&l, &m, rows, step);
  NO_UNROLL for (Index p = 0; p < panels; ++p) {
    const Index first = j + p * step;
    const Panel panel = {
        .first = first, .gap = is_interleaved ? panels : 1, .distinct = SWEEP_COLUMNS, .next = first + leap};
    sweep_columns(&l, data, &m, rows, panel, SWEEP_COLUMNS);
  }
  j += MAX(0, panels) * SWEEP_COLUMNS;

  // A column collected alone is one slow chain of additions, so the last few are taken together too.
  if (FORM == kMatvecTransposed && is_rectangle && j + 2 <= cols.end) {
    const Panel rest = {.first = j, .gap = 1, .distinct = cols.end - j, .next = j};
    sweep_columns(&l, data, &m, rows, rest, SWEEP_COLUMNS);
    return;
  }
  NO_UNROLL for (; j < cols.end; ++j) {
    const Panel alone = {.first = j, .gap = 1, .distinct = 1, .next = j + 1};
    sweep_columns(&l, data, &m, rows, alone, 1);
  }
}

// Whether a sum can have more terms than one run.
INLINE bool has_long_sums(const Matrix* m) {
  const Index diagonals = (m->below + m->above) * (IS_MIRRORED ? 2 : 1) + 1;
  return CARRIES && MIN(col_count(m), diagonals) > RUN_COLUMNS;
}

INLINE void carry_sums(const Lines* l, Range outputs) {
  carry(&SUM(outputs.begin), &TOTAL(outputs.begin), size_of(outputs));
}

INLINE void settle_sums(const Lines* l, Range outputs) {
  settle(&SUM(outputs.begin), &TOTAL(outputs.begin), size_of(outputs));
}

// As sweep, but long sums are carried. Collecting needs no runs: each lane takes only its share of a line.
INLINE void sweep_in_runs(const Lines* l, global const stored* data, const Matrix* m, Range rows,
                          Range cols) {
  if (!CARRIES || !l->is_long) {
    sweep(l, data, m, rows, cols);
    return;
  }
  cols = intersect(cols, cols_of(m, rows));
  FOR_EACH_PIECE(run, cols, SCATTERS ? RUN_COLUMNS : size_of(cols)) {
    sweep(l, data, m, rows, run);
    carry_sums(l, SCATTERS ? rows : cols);
  }
}
