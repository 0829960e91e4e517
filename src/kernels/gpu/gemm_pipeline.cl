// The loop that products spend their time in. While one pair of panels is multiplied from local memory, the
// next is on its way into registers, and then goes to a second buffer, so a step needs one barrier.
// What is included before this says how panels are laid out and multiplied.
#include "kernels/gpu/gemm_fetch.cl"
#include "kernels/gpu/gemm_image.cl"
#include "kernels/gpu/gemm_store.cl"

// NVIDIA's compiler delays a fetch until the panels have been multiplied, unless the barrier is in its way.
// Other GPUs would wait for the fetch at the barrier.
#ifdef __NV_CL_C_VERSION
#define FETCHES_EARLY true
#else
#define FETCHES_EARLY false
#endif

typedef struct {
  local Panels* pair;
  int turn;
} Buffers;

typedef struct {
  Source a, b;
  value scale;  // Of A.
} Sources;

INLINE Sources sources_of(const Term* term, global const stored* a_data, int a_format,
                          global const stored* b_data, int b_format, Task task, const BatchItem* item) {
  const Sources sources = {
      source_of(a_data, a_format, term->a, A_DIRECTION, item->a_offset, CONVOLVES ? 0 : task.row, task.rows),
      source_of(b_data, b_format, term->b, B_DIRECTION, item->b_offset, task.col, task.cols), ONE};
  return sources;
}

INLINE Sources plain_sources_of(const ProductArguments* p, global const stored* a_data,
                                global const stored* b_data, Task task, const BatchItem* item) {
  return sources_of(&p->first_term, a_data, format_of_factor(p->formats.a), b_data,
                    format_of_factor(p->formats.b), task, item);
}

// The panels can be read after the next barrier.
INLINE local const Panels* stash(Buffers* buffers, const Sources* sources, const Fetched* a,
                                 const Fetched* b) {
  buffers->turn ^= 1;
  local Panels* panels = buffers->pair + buffers->turn;
  stash_panel(panels->a, &sources->a, a, TILE_ROWS, sources->scale);
  stash_panel(panels->b, &sources->b, b, TILE_COLS, ONE);
  return panels;
}

// The last panel is the one that may be ragged. It is taken first, which leaves only whole ones to the loop.
INLINE void add_depths(Sums* sums, Buffers* buffers, const ProductArguments* p, Task task,
                       const Sources* sources, Span depths) {
  const int count = count_of(depths);
  int steps = (uint)(TRIPS(count) + DEPTH - 1) / DEPTH;
  const int last_step = MAX(steps - 1, 0);
  const int last_count = count - last_step * DEPTH;
  Fetched a, b;
#if CONVOLVES
  const Index first_col = p->first_image_col + depths.begin;
  ImageCursor a_cursor;
  start_in_image(&a_cursor, &p->image, sources->a.first, p->first_image_row + task.row,
                 first_col + last_step * DEPTH);
  fetch_from_image(&a, &a_cursor, &p->image, last_count);
  seek_in_image(&a_cursor, &p->image, first_col);
#else
  Cursor a_cursor = cursor_at(&sources->a, TILE_ROWS, depths.begin);
  fetch_part(&a, &sources->a, &a_cursor, TILE_ROWS, last_step, last_count, EVERY_LEAD);
  step_back(&a_cursor);
#endif
  Cursor b_cursor = cursor_at(&sources->b, TILE_COLS, depths.begin);
  fetch_part(&b, &sources->b, &b_cursor, TILE_COLS, last_step, last_count, EVERY_LEAD);
  step_back(&b_cursor);

  NO_UNROLL for (bool has_more = TRIPS(count) > 0; has_more;) {
    has_more = --steps != 0;
    local const Panels* panels = stash(buffers, sources, &a, &b);
    if (!FETCHES_EARLY) barrier(CLK_LOCAL_MEM_FENCE);
    if (has_more) {
#if CONVOLVES
      fetch_from_image(&a, &a_cursor, &p->image, DEPTH);
#else
      fetch_whole(&a, &a_cursor, TILE_ROWS);
#endif
      fetch_whole(&b, &b_cursor, TILE_COLS);
    }
    if (FETCHES_EARLY) barrier(CLK_LOCAL_MEM_FENCE);
    multiply_panels(sums, panels);
  }
}

// Waiting in local memory, what the store needs takes no registers while the sums are made.
INLINE void keep_tile(local Tile* kept, const ProductArguments* p, Task task, const BatchItem* item) {
  if (get_local_id(0) == 0) *kept = tile_of_c(p, task, item);
}

// After this the panels' memory is free.
INLINE Tile recall_tile(local const Tile* kept) {
  barrier(CLK_LOCAL_MEM_FENCE);
  return *kept;
}

// The product of dense factors.
INLINE void add_plain_term(Sums* sums, Buffers* buffers, const ProductArguments* p,
                           global const stored* a_data, global const stored* b_data, Task task,
                           const BatchItem* item) {
  const Sources sources = plain_sources_of(p, a_data, b_data, task, item);
  add_depths(sums, buffers, p, task, &sources, depths_of(p, task, item));
}
