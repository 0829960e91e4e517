// Moving dense blocks between a buffer and local memory, where vectors always run down the columns.
#include "kernels/common/matrix.cl"
#include "kernels/cpu/masked.cl"

// The step that cuts `size` into the fewest pieces of at most `most`, all about equal.
INLINE Index even_step(Index size, Index most, Index grain) {
  if (size <= most) return most;
  return ceil_div(ceil_div(size, ceil_div(size, most)), grain) * grain;
}

// A block in local memory: panels of `height` vectors, each stored column by column.
typedef struct {
  local vec* data;
  int height, panel_stride;
} Panels;

INLINE local vec* slot(const Panels* p, uint vector, int col) {
  return p->data + vector / p->height * p->panel_stride + col * p->height + vector % p->height;
}

// Steps down the vectors of one column of Panels.
typedef struct {
  local vec* at;
  int in_panel;
} Cursor;

INLINE void step_down(Cursor* cursor, const Panels* p) {
  ++cursor->at;
  if (++cursor->in_panel < p->height) return;
  cursor->at += p->panel_stride - p->height;
  cursor->in_panel = 0;
}

#define FOR_EACH_VECTOR(cursor, row, p, col, rows)         \
  Cursor cursor = {.at = (p)->data + (col) * (p)->height}; \
  NO_UNROLL for (int row = 0; row < (rows); row += LANES, step_down(&cursor, p))

// A dense block in a buffer, as runs of consecutive elements: its columns, or its rows if it `is_across`.
typedef struct {
  Index first, ld;
  int rows, cols, format;
  bool is_across, conjugated;
} Block;

// For elements that are all stored.
INLINE Block block_of(const Matrix* m, Range rows, Range cols) {
  const Block block = {.first = dense_position(m, rows.begin, cols.begin),
                       .ld = m->ld,
                       .rows = size_of(rows),
                       .cols = size_of(cols),
                       .format = m->format,
                       .is_across = m->transposed,
                       .conjugated = m->conjugated};
  return block;
}

// Each round rotates the bits of an element's number by one, so log2(LANES) rounds exchange row and column.
INLINE void transpose_square(vec* square) {
#if LANES > 1
  UNROLL for (int round = 1; round < LANES; round *= 2) {
    vec next[LANES];
    UNROLL for (int i = 0; i < LANES / 2; ++i) {
      next[i] = EVEN_LANES(square[2 * i], square[2 * i + 1]);
      next[i + LANES / 2] = ODD_LANES(square[2 * i], square[2 * i + 1]);
    }
    UNROLL for (int i = 0; i < LANES; ++i) square[i] = next[i];
  }
#endif
}

// Calls `function` with a constant side that holds `size`. The compiler then drops the shuffles that the rest
// of a square would take.
#define WITH_LEAST_SIDE(size, function, ...)      \
  if (LANES >= 16 && (size) <= LANES / 4) {       \
    function(MAX(1, LANES / 4), __VA_ARGS__);     \
  } else if (LANES >= 8 && (size) <= LANES / 2) { \
    function(MAX(1, LANES / 2), __VA_ARGS__);     \
  } else {                                        \
    function(LANES, __VA_ARGS__);                 \
  }

// Runs are too short for the processor to notice them in time, so the one this many further on is asked for.
#define PREFETCHED_RUNS MAX(LANES, 8)

INLINE void prefetch_run(global const stored* data, const Block* b, Index i) {
  PREFETCH(data + (i + PREFETCHED_RUNS * b->ld) * STORED_PER_ELEMENT(b->format));
}

INLINE void pack_square_across(const int side, local vec* target, int stride, global const stored* data,
                               const Block* b, Index first, int runs, int length) {
  vec square[LANES];
  UNROLL for (int r = 0; r < LANES; ++r) square[r] = (vec)(0);
  FOR_FIRST(r, MIN(runs, side), LANES) {
    if (side == LANES) prefetch_run(data, b, first + r * b->ld);
    square[r] = vec_load_first(b->format, data, first + r * b->ld, length);
  }
  transpose_square(square);
  FOR_FIRST(c, side, LANES) target[c * stride] = vec_conjugate_if(b->conjugated, square[c]);
}

// Columns that are copied side by side, each as a stream of its own.
#define COLUMNS_AT_ONCE 8

// The block is filled up with zeros to whole vectors down, and may be across too.
OUTLINE void pack_block(const Panels* panels, global const stored* data, const Block* block) {
  const Panels p = *panels;
  const Block b = *block;
  if (b.is_across) {
    FOR_EACH_VECTOR(cursor, row, &p, 0, b.rows) {
      const int runs = MIN(LANES, b.rows - row);
      NO_UNROLL for (int col = 0; col < b.cols; col += LANES) {
        const int length = MIN(LANES, b.cols - col);
        WITH_LEAST_SIDE(MAX(runs, length), pack_square_across, cursor.at + col * p.height, p.height, data, &b,
                        b.first + row * b.ld + col, runs, length)
      }
    }
    return;
  }
  NO_UNROLL for (int col = 0; col < b.cols; col += COLUMNS_AT_ONCE) {
    FOR_EACH_VECTOR(cursor, row, &p, col, b.rows) {
      FOR_FIRST(c, b.cols - col, COLUMNS_AT_ONCE) {
        const Index i = b.first + (col + c) * b.ld + row;
        prefetch_run(data, &b, i);
        cursor.at[c * p.height] =
            vec_conjugate_if(b.conjugated, vec_load_first(b.format, data, i, b.rows - row));
      }
    }
  }
}

INLINE void unpack_square_across(const int side, local const vec* source, int stride, global stored* data,
                                 const Block* b, Index first, int runs, int length) {
  vec square[LANES];
  UNROLL for (int c = 0; c < LANES; ++c) square[c] = (vec)(0);
  FOR_FIRST(c, MIN(length, side), LANES) square[c] = source[c * stride];
  transpose_square(square);
  FOR_FIRST(r, MIN(runs, side), LANES) vec_store_first(b->format, data, first + r * b->ld, length, square[r]);
}

// The reverse of pack_block, for a block that is not conjugated.
OUTLINE void unpack_block(const Panels* panels, global stored* data, const Block* block) {
  const Panels p = *panels;
  const Block b = *block;
  if (b.is_across) {
    FOR_EACH_VECTOR(cursor, row, &p, 0, b.rows) {
      const int runs = MIN(LANES, b.rows - row);
      NO_UNROLL for (int col = 0; col < b.cols; col += LANES) {
        const int length = MIN(LANES, b.cols - col);
        WITH_LEAST_SIDE(MAX(runs, length), unpack_square_across, cursor.at + col * p.height, p.height, data,
                        &b, b.first + row * b.ld + col, runs, length)
      }
    }
    return;
  }
  NO_UNROLL for (int col = 0; col < b.cols; ++col) {
    FOR_EACH_VECTOR(cursor, row, &p, col, b.rows) {
      vec_store_first(b.format, data, b.first + col * b.ld + row, b.rows - row, *cursor.at);
    }
  }
}
