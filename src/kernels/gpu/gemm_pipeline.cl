// The loop that products spend their time in. While one pair of panels is multiplied from local memory, the
// next is on its way into registers, and then goes to a second buffer, so a step needs one barrier.
// What is included before this says how panels are laid out and multiplied.
#include "kernels/gpu/gemm_fetch.cl"
#include "kernels/gpu/gemm_image.cl"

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

INLINE Sources sources_of(const ProductArguments* p, global const stored* a_data, Factor a,
                          global const stored* b_data, Factor b, Task task, const BatchItem* item) {
  const Sources sources = {
      source_of(a_data, a, A_DIRECTION, item->a_offset, CONVOLVES ? 0 : first_row_of(p, task), task.rows),
      source_of(b_data, b, B_DIRECTION, item->b_offset, first_col_of(p, task), task.cols), ONE};
  return sources;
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
                       const Sources* sources, Range depths) {
  const int count = count_of(depths);
  int steps = (uint)(TRIPS(count) + DEPTH - 1) / DEPTH;
  const int last_depth = (steps - 1) * DEPTH;
  const int last_count = steps > 0 ? count - last_depth : 0;
  Fetched a, b;
#if CONVOLVES
  ImageCursor a_cursor;
  start_in_image(&a_cursor, &p->image, sources->a.first, first_row_of(p, task), depths.begin + last_depth);
  fetch_from_image(&a, &a_cursor, &p->image, last_count);
  seek_in_image(&a_cursor, &p->image, depths.begin);
#else
  Cursor a_cursor = cursor_at(&sources->a, TILE_ROWS, depths.begin - DEPTH);
  fetch_part(&a, &sources->a, &a_cursor, TILE_ROWS, steps, last_count, EVERY_LEAD);
#endif
  Cursor b_cursor = cursor_at(&sources->b, TILE_COLS, depths.begin - DEPTH);
  fetch_part(&b, &sources->b, &b_cursor, TILE_COLS, steps, last_count, EVERY_LEAD);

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

// Passing through local memory, the task takes no registers while the sums are made.
INLINE Task find_and_keep_task(const ProductArguments* p, local Task* kept) {
  const Task task = find_task(p, get_group_id(0));
  if (get_local_id(0) == 0) *kept = task;
  return task;
}

// After this the panels' memory is free.
INLINE Task recall_task(local const Task* kept) {
  barrier(CLK_LOCAL_MEM_FENCE);
  return *kept;
}

// The product of dense factors.
INLINE void add_plain_term(Sums* sums, Buffers* buffers, const ProductArguments* p,
                           global const stored* a_data, global const stored* b_data, Task task,
                           const BatchItem* item) {
  const Sources sources = sources_of(p, a_data, p->a, b_data, p->b, task, item);
  add_depths(sums, buffers, p, task, &sources, depths_of(p, task, item));
}
