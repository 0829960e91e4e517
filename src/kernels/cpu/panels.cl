// Moving dense blocks between a buffer and local memory, where vectors always run down the columns.
#include "kernels/common/matrix.cl"
#include "kernels/cpu/masked.cl"
#include "kernels/cpu/stream.cl"
#include "kernels/cpu/transpose.cl"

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

// Runs are too short for the processor to notice them in time, so the one this many further on is asked for.
#define PREFETCHED_RUNS 16

// Up to a square of a Block: `runs` of `length` elements, `ld` of `stored` apart.
typedef struct {
  global stored* first;
  Index ld;
  int runs, length, format;
  bool conjugated;
} Runs;

INLINE Runs runs_of(global const stored* data, const Block* b, int run, int element, int most_runs) {
  const int size = STORED_PER_ELEMENT(b->format);
  const Runs runs = {.first = (global stored*)data + (b->first + run * b->ld + element) * size,
                     .ld = b->ld * size,
                     .runs = MIN(most_runs, (b->is_across ? b->rows : b->cols) - run),
                     .length = MIN(LANES, (b->is_across ? b->cols : b->rows) - element),
                     .format = b->format,
                     .conjugated = b->conjugated};
  return runs;
}

// `most` is a constant. The concealed pointer keeps the compiler from working out all the addresses
// beforehand.
#define FOR_EACH_RUN(r, at, from, most, action) \
  {                                             \
    global stored* at = (from).first;           \
    FOR_FIRST(r, (from).runs, most) {           \
      CONCEAL(at);                              \
      action;                                   \
      at += (from).ld;                          \
    }                                           \
  }

INLINE vec load_run(const Runs* from, global const stored* at, bool prefetches) {
  if (prefetches) PREFETCH(at + PREFETCHED_RUNS * from->ld);
  return vec_load_first(from->format, at, 0, from->length);
}

// Each moves a square whose side is at most `side`.
#define DEFINE_SQUARE_MOVES(name, side)                                                    \
  OUTLINE void pack_##name(local vec* target, int stride, const Runs* runs) {              \
    const Runs from = *runs;                                                               \
    vec square[LANES];                                                                     \
    UNROLL for (int r = 0; r < LANES; ++r) square[r] = (vec)(0);                           \
    FOR_EACH_RUN(r, at, from, side, square[r] = load_run(&from, at, (side) == LANES))      \
    transpose_square(side, square);                                                        \
    if (COMPLEX && from.conjugated)                                                        \
      FOR_FIRST(c, side, LANES) square[c] = vec_conjugate_if(true, square[c]);             \
    FOR_FIRST(c, from.length, side) {                                                      \
      CONCEAL(target);                                                                     \
      *target = square[c];                                                                 \
      target += stride;                                                                    \
    }                                                                                      \
  }                                                                                        \
  OUTLINE void unpack_##name(local const vec* source, int stride, const Runs* runs) {      \
    const Runs to = *runs;                                                                 \
    vec square[LANES];                                                                     \
    UNROLL for (int c = 0; c < LANES; ++c) square[c] =                                     \
        c < (side) && c < to.length ? source[c * stride] : (vec)(0);                       \
    transpose_square(side, square);                                                        \
    FOR_EACH_RUN(r, at, to, side, vec_store_first(to.format, at, 0, to.length, square[r])) \
  }

#define QUARTER_SIDE MAX(1, LANES / 4)
#define HALF_SIDE MAX(1, LANES / 2)
DEFINE_SQUARE_MOVES(quarter, QUARTER_SIDE)
DEFINE_SQUARE_MOVES(half, HALF_SIDE)
DEFINE_SQUARE_MOVES(whole, LANES)

// A square of under four is not worth a function of its own.
#define MOVE_SQUARE(verb, place, stride, square)                                   \
  if (QUARTER_SIDE >= 4 && MAX((square).runs, (square).length) <= QUARTER_SIDE) {  \
    verb##_quarter(place, stride, &(square));                                      \
  } else if (HALF_SIDE >= 4 && MAX((square).runs, (square).length) <= HALF_SIDE) { \
    verb##_half(place, stride, &(square));                                         \
  } else {                                                                         \
    verb##_whole(place, stride, &(square));                                        \
  }

INLINE void pack_across(const Panels* p, global const stored* data, const Block* b) {
  FOR_EACH_VECTOR(cursor, row, p, 0, b->rows) {
    NO_UNROLL for (int col = 0; col < b->cols; col += LANES) {
      const Runs square = runs_of(data, b, row, col, LANES);
      MOVE_SQUARE(pack, cursor.at + col * p->height, p->height, square)
    }
  }
}

// Columns that are copied side by side, each as a stream of its own.
#define COLUMNS_AT_ONCE 8

// The block is filled up with zeros to whole vectors down.
OUTLINE void pack_block(const Panels* panels, global const stored* data, const Block* block) {
  const Panels p = *panels;
  const Block b = *block;
  if (b.is_across) {
    pack_across(&p, data, &b);
    return;
  }
  NO_UNROLL for (int col = 0; col < b.cols; col += COLUMNS_AT_ONCE) {
    FOR_EACH_VECTOR(cursor, row, &p, col, b.rows) {
      const Runs from = runs_of(data, &b, col, row, COLUMNS_AT_ONCE);
      local vec* target = cursor.at;
      FOR_EACH_RUN(c, at, from, COLUMNS_AT_ONCE, {
        CONCEAL(target);
        *target = vec_conjugate_if(b.conjugated, load_run(&from, at, /*prefetches=*/true));
        target += p.height;
      })
    }
  }
}

// As pack_block, but the smallest blocks, where the way there would cost most, take a short cut.
INLINE void pack_small_block(const Panels* p, global const stored* data, const Block* b) {
  if (b->is_across && MAX(b->rows, b->cols) <= LANES) {
    const Runs square = runs_of(data, b, 0, 0, LANES);
    MOVE_SQUARE(pack, p->data, p->height, square)
    return;
  }
  // Copies, so that the originals can stay in registers.
  const Panels panels = *p;
  const Block block = *b;
  pack_block(&panels, data, &block);
}

// The reverse of pack_block, for a block that is not conjugated.
OUTLINE void unpack_block(const Panels* panels, global stored* data, const Block* block) {
  const Panels p = *panels;
  const Block b = *block;
  if (b.is_across) {
    FOR_EACH_VECTOR(cursor, row, &p, 0, b.rows) {
      NO_UNROLL for (int col = 0; col < b.cols; col += LANES) {
        const Runs square = runs_of(data, &b, row, col, LANES);
        MOVE_SQUARE(unpack, cursor.at + col * p.height, p.height, square)
      }
    }
    return;
  }
  NO_UNROLL for (int col = 0; col < b.cols; col += COLUMNS_AT_ONCE) {
    FOR_EACH_VECTOR(cursor, row, &p, col, b.rows) {
      const Runs to = runs_of(data, &b, col, row, COLUMNS_AT_ONCE);
      FOR_EACH_RUN(c, at, to, COLUMNS_AT_ONCE,
                   vec_store_first(to.format, at, 0, to.length, cursor.at[c * p.height]))
    }
  }
}

INLINE void unpack_small_block(const Panels* p, global stored* data, const Block* b) {
  if (b->is_across && MAX(b->rows, b->cols) <= LANES) {
    const Runs square = runs_of(data, b, 0, 0, LANES);
    MOVE_SQUARE(unpack, p->data, p->height, square)
    return;
  }
  const Panels panels = *p;
  const Block block = *b;
  unpack_block(&panels, data, &block);
}
