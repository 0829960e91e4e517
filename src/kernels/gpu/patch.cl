// A patch is what a work-item holds of a stored matrix at one time: LANES rows of COLS columns. All of its
// loads are issued before any is used.
#include "kernels/common/matrix.cl"
#include "kernels/gpu/lanes.cl"
#include "kernels/gpu/tasks.cl"

typedef struct {
  Lanes cols[COLS];
} Patch;

#define FOR_EACH_COL(col) UNROLL for (int col = 0; col < COLS; ++col)

// Where a patch lies. Its rows are `row_step` apart.
typedef struct {
  Index row, col;
  int row_step;
} Corner;

INLINE Corner corner_at(Index row, Index col, int row_step) {
  const Corner corner = {.row = row, .col = col, .row_step = row_step};
  return corner;
}

// Which of a patch's elements exist: the matrix's limits, as seen from the corner.
typedef struct {
  int rows, cols, below, above, row_step;
} Outline;

INLINE Outline outline_within(const Matrix* m, Corner corner, Index end_row, Index end_col) {
  const Outline outline = {.rows = narrowed(end_row - corner.row),
                           .cols = narrowed(end_col - corner.col),
                           .below = narrowed(m->below - (corner.row - corner.col)),
                           .above = narrowed(m->above + (corner.row - corner.col)),
                           .row_step = corner.row_step};
  return outline;
}

INLINE Outline outline_of(const Matrix* m, Corner corner) {
  return outline_within(m, corner, m->rows, m->cols);
}

INLINE bool has_element(Outline outline, int lane, int col) {
  const int row = lane * outline.row_step;
  return (row < outline.rows) & (col < outline.cols) & (row - col <= outline.below) &
         (col - row <= outline.above);
}

// Whether each of its columns has either all of its rows or, past the matrix's edge, none.
INLINE bool has_whole_columns(Outline outline) {
  return has_element(outline, LANES - 1, 0) && has_element(outline, 0, MIN(outline.cols, COLS) - 1);
}

INLINE bool has_none(Outline outline) {
  return outline.rows <= 0 || outline.cols <= 0 || outline.below <= -COLS ||
         outline.above < -(LANES - 1) * outline.row_step;
}

// Whether the columns are evenly spaced, and load_aligned can take each from any multiple of LANES.
INLINE bool is_aligned_matrix(const Matrix* m) {
  return (int)m->curve == 0 && starts_lanes(m->offset | m->ld);
}

// Steps from the corner's row in one column to that in the next. Some GPUs are slow to multiply in 64 bits.
typedef struct {
  Index at, step, curve;
} Walk;

INLINE Walk walk_from(const Matrix* m, Corner corner) {
  const Walk walk = {.at = column_start(m, corner.col) + corner.row,
                     .step = m->ld + m->curve * corner.col,
                     .curve = m->curve};
  return walk;
}

INLINE Walk walk_unpacked_from(const Matrix* m, Corner corner) {
  const Walk walk = {.at = m->offset + corner.col * m->ld + corner.row, .step = m->ld, .curve = 0};
  return walk;
}

INLINE Index next_column(Walk* walk) {
  const Index at = walk->at;
  walk->step += walk->curve;
  walk->at += walk->step;
  return at;
}

// For a patch of consecutive rows that has all its elements.
INLINE Patch load_whole_patch(global const stored* data, const Matrix* m, Corner corner, bool is_aligned) {
  Patch patch;
  if (is_aligned) {
    Walk walk = walk_unpacked_from(m, corner);
    FOR_EACH_COL(col) patch.cols[col] = load_aligned(m->format, data, next_column(&walk));
  } else {
    Walk walk = walk_from(m, corner);
    FOR_EACH_COL(col) patch.cols[col] = load_unaligned(m->format, data, next_column(&walk));
  }
  return patch;
}

// Elements outside the outline are zero, and their memory is not touched.
INLINE Patch load_outlined_patch(global const stored* data, const Matrix* m, Corner corner, Outline outline) {
  Patch patch;
  Walk walk = walk_from(m, corner);
  FOR_EACH_COL(col) {
    const Index start = next_column(&walk);
    FOR_EACH_LANE(lane) {
      load_lane(m->format, &patch.cols[col], lane, data, start + lane * corner.row_step,
                has_element(outline, lane, col));
    }
  }
  return patch;
}

// The rest is for kernels that treat each element by itself, so that any rows may share a patch. In an
// aligned matrix those are consecutive. Otherwise neighbouring work-items take neighbouring rows, since a
// store that skips elements costs as much as one that does not.

// The patch at `place` among `items_down` by any number of patches, which start at this row and column.
INLINE Corner corner_in_tile(Index row, Index col, Place place, int items_down, bool is_aligned) {
  return corner_at(row + place.down * (is_aligned ? LANES : 1), col + place.across * COLS,
                   is_aligned ? 1 : items_down);
}

// This work-item's patch, where a task is a tile of one patch for each of the group.
INLINE Corner corner_in_task(const Tasks* tasks, bool is_aligned) {
  const Place tile = place_of_task(*tasks);
  const int items_down = tasks->items_down;
  return corner_in_tile(tile.down * items_down * LANES, tile.across * items_across(items_down) * COLS,
                        place_in_group(items_down), items_down, is_aligned);
}

INLINE Patch load_patch(global const stored* data, const Matrix* m, Corner corner, bool is_aligned) {
  const Outline outline = outline_of(m, corner);
  if (!is_aligned || !has_whole_columns(outline)) return load_outlined_patch(data, m, corner, outline);
  // Columns past the edge repeat the last.
  Patch patch;
  Walk walk = walk_unpacked_from(m, corner);
  FOR_EACH_COL(col) {
    if (col + 1 >= outline.cols) walk.step = 0;
    patch.cols[col] = load_aligned(m->format, data, next_column(&walk));
  }
  return patch;
}

INLINE void store_patch(global stored* data, const Matrix* m, Corner corner, bool is_aligned,
                        const Patch* patch) {
  const Outline outline = outline_of(m, corner);
  if (is_aligned && has_whole_columns(outline)) {
    Walk walk = walk_unpacked_from(m, corner);
    FOR_FIRST(col, outline.cols, COLS) store_aligned(m->format, data, next_column(&walk), patch->cols[col]);
    return;
  }
  Walk walk = walk_from(m, corner);
  FOR_EACH_COL(col) {
    const Index start = next_column(&walk);
    FOR_EACH_LANE(lane) {
      if (has_element(outline, lane, col))
        store_lane(m->format, &patch->cols[col], lane, data, start + lane * corner.row_step);
    }
  }
}
