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
  if (triangle.place == kNoTriangle) return EVERY_LEAD;
  return triangle.ends_at_diagonal ? span(-FAR, diagonal + includes_diagonal)
                                   : span(diagonal + !includes_diagonal, FAR);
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
INLINE void add_depths_with_care(Sums* sums, Buffers* buffers, TriangleShape triangle, const Sources* sources,
                                 Range depths, Index corner) {
  const bool is_in_a = triangle.place == kTriangleInA;
  const int count = count_of(depths);
  NO_UNROLL for (int done = 0; done < TRIPS(count); done += DEPTH) {
    const Index depth = depths.begin + done;
    const Leads leads = leads_of(triangle, (int)(corner - depth));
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

// One product of dense or triangular factors.
typedef struct {
  Sources sources;
  TriangleShape triangle;
} Term;

INLINE Term term_of(const ProductArguments* p, global const stored* a_data, global const stored* b_data,
                    Task task, const BatchItem* item, bool is_second) {
  const bool exchanges = is_second && p->terms == kAddsMirrorImage;
  const bool reflects = is_second && p->terms == kAddsOtherTriangle;
  const bool reflects_a = reflects && p->triangle.place == kTriangleInA;
  const bool reflects_b = reflects && p->triangle.place == kTriangleInB;
  // The factors of a rank-2k update have the same direction.
  const Factor a = {exchanges ? p->b.offset : p->a.offset, exchanges ? p->b.ld : p->a.ld, 0,
                    p->a.is_across ^ reflects_a,
                    p->a.conjugated ^ (reflects_a && p->triangle.conjugates_mirror)};
  const Factor b = {exchanges ? p->a.offset : p->b.offset, exchanges ? p->a.ld : p->b.ld, 0,
                    p->b.is_across ^ reflects_b,
                    p->b.conjugated ^ (reflects_b && p->triangle.conjugates_mirror)};
  Term term = {sources_of(p, exchanges ? b_data : a_data, a, exchanges ? a_data : b_data, b, task, item),
               {p->triangle.place, reflects ? kDiagonalAbsent : p->triangle.diagonal,
                p->triangle.ends_at_diagonal ^ reflects, false}};
  if (COMPLEX) term.sources.scale = value_conjugate_if(exchanges, decode(p->a_scale));
  return term;
}

INLINE void add_terms(Sums* sums, Buffers* buffers, const ProductArguments* p, global const stored* a_data,
                      global const stored* b_data, Task task, const BatchItem* item) {
  const Range depths = depths_of(p, task, item);
  Range square = range(depths.begin, depths.begin);
  if (p->triangle.place != kNoTriangle) {
    const bool is_in_a = p->triangle.place == kTriangleInA;
    square.begin = is_in_a ? first_row_of(p, task) : first_col_of(p, task);
    square.end = square.begin + (is_in_a ? task.rows : task.cols);
  }
  const int term_count = p->terms == kOneTerm ? 1 : 2;
  // Two loops, so that what one keeps in registers does not burden the other.
  const bool needs_care = p->triangle.place != kNoTriangle || !p->may_read_ahead;
  NO_UNROLL for (int number = 0; number < TRIPS(needs_care ? term_count : 0); ++number) {
    const Term term = term_of(p, a_data, b_data, task, item, number > 0);
    const Range reach =
        term.triangle.ends_at_diagonal ? range(depths.begin, square.end) : range(square.begin, depths.end);
    add_depths_with_care(sums, buffers, term.triangle, &term.sources,
                         intersect(depths, p->may_read_ahead ? square : reach), square.begin);
  }
  NO_UNROLL for (int number = 0; number < TRIPS(p->may_read_ahead ? term_count : 0); ++number) {
    const Term term = term_of(p, a_data, b_data, task, item, number > 0);
    const Range beside =
        term.triangle.ends_at_diagonal ? range(depths.begin, square.begin) : range(square.end, depths.end);
    add_depths(sums, buffers, p, task, &term.sources,
               p->may_read_ahead ? intersect(depths, beside) : range(0, 0));
  }
}

#endif
