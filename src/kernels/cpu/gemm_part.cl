// Which part of C a group computes. It is also C++, so that tests can count the parts.
#include "kernels/common/range.cl"
#include "kernels/cpu/arguments.h"

typedef struct {
  Range rows, cols;
} Part;

// As share, but the first part gets `head_start` slots more.
INLINE Range uneven_share(Index n, Index part, Index parts, Index grain, Index slope, Index head_start) {
  const Index slots = head_start + parts * kSlotsPerPart;
  const Index first = part == 0 ? 0 : head_start + part * kSlotsPerPart;
  return range(boundary(n, first, slots, grain, slope),
               boundary(n, head_start + (part + 1) * kSlotsPerPart, slots, grain, slope));
}

// A strip of a triangle is a trapezoid: its columns grow to its `height`, and then stay so. Gives how many of
// them, from the narrow end, hold `part` of `parts` of its elements.
INLINE Index trapezoid_boundary(Index width, Index height, Index part, Index parts, Index grain) {
  if (part == parts) return width;
  const float side = (float)height;
  const float area = side * ((float)width - side / 2) * (float)part / (float)parts;
  const float cols = 2 * area < side * side ? sqrt(2 * area) : area / side + side / 2;
  return MIN(width, (Index)(cols / (float)grain + 0.5f) * grain);
}

INLINE Range share_of_strip(const Matrix* c, Range rows, Index part, Index parts, Index grain) {
  const bool is_upper = c->below == 0;
  const Index width = is_upper ? c->cols - rows.begin : rows.end;
  const Index near = trapezoid_boundary(width, size_of(rows), part, parts, grain);
  const Index far = trapezoid_boundary(width, size_of(rows), part + 1, parts, grain);
  return is_upper ? range(rows.begin + near, rows.begin + far) : range(rows.end - far, rows.end - near);
}

// Rows are cut first. It may be empty.
INLINE Part find_part(const Cuts* cuts, const Matrix* c, Index number, Index row_grain, Index col_grain) {
  Part part;
  part.rows = uneven_share(c->rows, number % cuts->row_parts, cuts->row_parts, row_grain, cuts->row_slope,
                           cuts->head_start);
  const Index col_part = number / cuts->row_parts;
  if (c->mirror != kMirrorZeros && !is_empty(part.rows)) {
    part.cols = share_of_strip(c, part.rows, col_part, cuts->col_parts, col_grain);
  } else {
    part.cols =
        uneven_share(c->cols, col_part, cuts->col_parts, col_grain, cuts->col_slope, cuts->head_start);
  }
  return part;
}
