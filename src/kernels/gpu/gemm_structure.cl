// Products with a triangular factor, or with two terms. Only the square where a tile's rows meet the diagonal
// is treated specially; the rest is dense.
#include "kernels/gpu/gemm_panels.cl"
// This must come second.
#include "kernels/gpu/gemm_pipeline.cl"

#if STRUCTURED

// A triangle within one panel, as the leads at which it has something.
typedef struct {
  Span in_memory, real_parts, imaginary_parts;
} Leads;

// `diagonal` is the lead of the diagonal.
INLINE Span leads_beside(TriangleShape triangle, int diagonal, bool includes_diagonal) {
  return triangle.ends_at_diagonal ? span(-kFar, diagonal + includes_diagonal)
                                   : span(diagonal + !includes_diagonal, kFar);
}

INLINE Leads leads_of(TriangleShape triangle, int diagonal) {
  const bool is_in_memory = triangle.diagonal == kDiagonalStored || triangle.diagonal == kDiagonalReal;
  const Leads leads = {leads_beside(triangle, diagonal, is_in_memory),
                       leads_beside(triangle, diagonal, triangle.diagonal != kDiagonalAbsent),
                       leads_beside(triangle, diagonal, triangle.diagonal == kDiagonalStored)};
  return leads;
}

// sum + element * other. What the triangle lacks is not multiplied, since zero times infinity is NaN.
INLINE value add_if_present(value sum, const Leads* leads, int lead, value element, value other) {
  const real re = spans(leads->in_memory, lead) ? real_part(element) : 1;
  sum = spans(leads->real_parts, lead) ? sum + re * other : sum;
#if COMPLEX
  sum = spans(leads->imaginary_parts, lead) ? sum + element.y * VALUE(-other.y, other.x) : sum;
#endif
  return sum;
}

INLINE void multiply_triangle(Sums* sums, local const Panels* panels, int depths, const Leads* leads,
                              const bool is_in_a) {
  NO_UNROLL for (int depth = 0; depth < depths; ++depth) {
    Operands x;
    read_operands(&x, panels, depth);
    FOR_EACH_SUM(j, v) {
      Lanes sum = {sums->of[j][v]};
      UNROLL for (int lane = 0; lane < LANES; ++lane) {
        const value a = x.a[v].lanes[lane], b = x.b[j / LANES].lanes[j % LANES];
        sum.lanes[lane] = is_in_a ? add_if_present(sum.lanes[lane], leads, depth - row_of_sum(v) - lane, a, b)
                                  : add_if_present(sum.lanes[lane], leads, depth - col_of_sum(j), b, a);
      }
      sums->of[j][v] = sum.whole;
    }
  }
}

// Tests every element. `corner` is the depth at which the tile's first row of the triangle meets the
// diagonal.
INLINE void add_depths_with_care(Sums* sums, Buffers* buffers, const Sources* sources, Span depths,
                                 bool is_in_a, TriangleShape triangle, int corner) {
  const int count = count_of(depths);
  NO_UNROLL for (int done = 0; done < TRIPS(count); done += DEPTH) {
    const int depth = depths.begin + done;
    const Leads leads = leads_of(triangle, corner - depth);
    Fetched a, b;
    const Cursor a_cursor = cursor_at(&sources->a, TILE_ROWS, depth);
    fetch_part(&a, &sources->a, &a_cursor, TILE_ROWS, 0, count - done,
               is_in_a ? leads.in_memory : EVERY_LEAD);
    const Cursor b_cursor = cursor_at(&sources->b, TILE_COLS, depth);
    fetch_part(&b, &sources->b, &b_cursor, TILE_COLS, 0, count - done,
               is_in_a ? EVERY_LEAD : leads.in_memory);
    local const Panels* panels = stash(buffers, sources, &a, &b);
    // The global fence lets C be the dense factor, if the triangle fits one tile.
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    if (is_in_a) {
      multiply_triangle(sums, panels, MIN(count - done, DEPTH), &leads, true);
    } else {
      multiply_triangle(sums, panels, MIN(count - done, DEPTH), &leads, false);
    }
  }
}

// By arithmetic, since compilers turn a choice between arguments into an indexed copy of them.
INLINE Term term_of(const ProductArguments* p, int number) {
#define PICK(field) (p->first_term.field + number * (p->second_term.field - p->first_term.field))
#define PICK_FACTOR(x) \
  { PICK(x.offset), PICK(x.ld), PICK(x.is_across), PICK(x.conjugated) }
  const Term term = {
      PICK_FACTOR(a), PICK_FACTOR(b), {PICK(triangle.diagonal), PICK(triangle.ends_at_diagonal)}};
  return term;
}

INLINE Sources sources_of_term(const ProductArguments* p, int number, global const stored* a_data,
                               global const stored* b_data, Task task, const BatchItem* item) {
  const Term term = term_of(p, number);
  const bool swaps = number > 0 && p->swaps_buffers;
  const int a_format = taken_format(p->formats.a), b_format = taken_format(p->formats.b);
  Sources sources = sources_of(&term, swaps ? b_data : a_data, swaps ? b_format : a_format,
                               swaps ? a_data : b_data, swaps ? a_format : b_format, task, item);
  if (COMPLEX) sources.scale = value_conjugate_if(swaps, decode(p->a_scale));
  return sources;
}

INLINE void add_terms(Sums* sums, Buffers* buffers, const ProductArguments* p, global const stored* a_data,
                      global const stored* b_data, Task task, const BatchItem* item) {
  const Span depths = depths_of(p, task, item);
  const bool is_in_a = p->is_triangle_in_a;
  // Dense factors are triangles whose diagonal lies far before the depths.
  const int corner = p->first_diagonal_depth + (is_in_a ? task.row : task.col);
  const Span square = span(corner, corner + (is_in_a ? task.rows : task.cols));
  const bool needs_care = p->has_triangle || !p->may_read_ahead;

  // Two loops, so that what one keeps in registers does not burden the other.
  NO_UNROLL for (int number = 0; number < TRIPS(needs_care ? p->term_count : 0); ++number) {
    const TriangleShape triangle = term_of(p, number).triangle;
    const Sources sources = sources_of_term(p, number, a_data, b_data, task, item);
    const Span reach = triangle.ends_at_diagonal ? span(0, square.end) : span(square.begin, kFar);
    add_depths_with_care(sums, buffers, &sources, overlap(depths, p->may_read_ahead ? square : reach),
                         is_in_a, triangle, corner);
  }
  NO_UNROLL for (int number = 0; number < TRIPS(p->term_count); ++number) {
    const TriangleShape triangle = term_of(p, number).triangle;
    const Sources sources = sources_of_term(p, number, a_data, b_data, task, item);
    const Span beside = triangle.ends_at_diagonal ? span(0, square.begin) : span(square.end, kFar);
    add_depths(sums, buffers, p, task, &sources, overlap(depths, p->may_read_ahead ? beside : span(0, 0)));
  }
}

#endif
