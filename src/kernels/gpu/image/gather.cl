// B = alpha A, where B is plain, or else B = alpha throughout, and A is not read.
#include "kernels/gpu/matvec/patch.clh"

INLINE Patch load_source(const GatherArguments* a, global const stored* a_data, Corner corner,
                         bool is_aligned) {
  Matrix source = a->a;
  if (a->fills) source.cols = 0;
  return load_patch(a_data, &source, corner, is_aligned);
}

INLINE value scaled(const GatherArguments* a, const Patch* patch, int lane, int col) {
  const value alpha = decode(a->alpha);
  const value element = value_conjugate_if(a->a.conjugated, lane_value(a->a.format, &patch->cols[col], lane));
  return a->fills ? alpha : value_scale(alpha, element);
}

#if SIDE == 0

kernel void gather(GatherArguments a, global const stored* a_data, global stored* b_data) {
  const bool is_aligned = is_aligned_matrix(&a.a) && is_aligned_matrix(&a.b);
  const Corner corner = corner_in_task(&a.tasks, is_aligned);
  Patch patch = load_source(&a, a_data, corner, is_aligned);
  FOR_EACH_COL(col) {
    FOR_EACH_LANE(lane) set_lane(a.b.format, &patch.cols[col], lane, scaled(&a, &patch, lane, col));
  }
  store_patch(b_data, &a.b, corner, is_aligned, &patch);
}

#else

#define PATCHES_DOWN (SIDE / LANES)
#define FOR_EACH_PATCH_OF_SQUARE(number) \
  NO_UNROLL for (int number = LOCAL_ID; number < PATCHES_DOWN * (SIDE / COLS); number += LOCAL_SIZE)

INLINE Corner corner_in_square(int number, bool is_aligned) {
  const Place place = {.down = number % PATCHES_DOWN, .across = number / PATCHES_DOWN};
  return corner_in_tile(0, 0, place, PATCHES_DOWN, is_aligned);
}

INLINE Corner moved(Corner corner, Index rows, Index cols) {
  return corner_at(corner.row + rows, corner.col + cols, corner.row_step);
}

// A transposed A comes through squares of SIDE by SIDE in local memory, so that reads and writes both follow
// memory. The spare column spreads both directions over the banks.
kernel void gather(GatherArguments a, global const stored* a_data, global stored* b_data) {
  local value square[SIDE][SIDE + 1];
  const bool is_a_aligned = is_aligned_matrix(&a.a);
  const bool is_b_aligned = is_aligned_matrix(&a.b);
  const Place tile = place_of_task(a.tasks);
  FOR_EACH_PATCH_OF_SQUARE(number) {
    const Corner corner = corner_in_square(number, is_a_aligned);
    const Patch patch =
        load_source(&a, a_data, moved(corner, tile.across * SIDE, tile.down * SIDE), is_a_aligned);
    FOR_EACH_COL(col) {
      FOR_EACH_LANE(lane) {
        square[corner.col + col][corner.row + lane * corner.row_step] = scaled(&a, &patch, lane, col);
      }
    }
  }
  // A single row or column may be its own transpose.
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  FOR_EACH_PATCH_OF_SQUARE(number) {
    const Corner corner = corner_in_square(number, is_b_aligned);
    Patch patch;
    FOR_EACH_COL(col) {
      FOR_EACH_LANE(lane) {
        set_lane(a.b.format, &patch.cols[col], lane,
                 square[corner.row + lane * corner.row_step][corner.col + col]);
      }
    }
    store_patch(b_data, &a.b, moved(corner, tile.down * SIDE, tile.across * SIDE), is_b_aligned, &patch);
  }
}

#endif
