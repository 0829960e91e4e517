// A line is a stretch of a vector in local memory: contiguous, and converted for computing.
#include "kernels/cpu/masked.cl"
#include "kernels/cpu/stream.cl"

// Groups share a vector out in multiples of this many elements, which are whole vectors at any width.
#define SHARE_GRAIN 16

// Copies elements of a vector into a line of local memory.
// Like all that work on lines, it may read or write the line up to the end of a whole vector.
OUTLINE void load_line(local value* line, global const stored* data, Vector x, Range part) {
  Index i = part.begin;
  if (x.inc == 1) {
    NO_UNROLL for (; i + LANES <= part.end; i += LANES) {
      STORE_LOCAL(line + (i - part.begin),
                  vec_conjugate_if(x.conjugated, vec_load_as(x.format, data, x.offset + i)));
    }
    if (i >= part.end) return;
    const vec tail = vec_load_where_as(x.format, data, x.offset + i, lanes_below(part.end - i));
    STORE_LOCAL(line + (i - part.begin), vec_conjugate_if(x.conjugated, tail));
    return;
  }
  SCALAR_LOOP for (; i < part.end; ++i) line[i - part.begin] = vector_element(data, x, i);
}

// Rounds the count up to whole vectors.
INLINE void clear_line(local value* line, Index count) {
  for (Index i = 0; i < count; i += LANES) STORE_LOCAL(line + i, (vec)(0));
}

// y = alpha * line + beta * y, over a part of y.
OUTLINE void update_from_line(global stored* data, Vector y, Range part, value alpha, local const value* line,
                              value beta) {
  Index i = part.begin;
  if (y.inc == 1) {
    NO_UNROLL for (; i + LANES <= part.end; i += LANES) {
      const vec v = vec_conjugate_if(y.conjugated, LOAD_LOCAL(line + (i - part.begin)));
      UPDATE_AS(vec, y.format, data, y.offset + i, alpha, v, beta);
    }
    if (i < part.end)
      update_lanes(y.format, data, y.offset + i, lanes_below(part.end - i), alpha,
                   vec_conjugate_if(y.conjugated, LOAD_LOCAL(line + (i - part.begin))), beta);
    return;
  }
  SCALAR_LOOP for (; i < part.end; ++i) {
    UPDATE_AS(value, y.format, data, position(y, i), alpha,
              value_conjugate_if(y.conjugated, line[i - part.begin]), beta);
  }
}

#define LOCAL_LINE(name, elements) local value name[elements] __attribute__((aligned(sizeof(vec))))
