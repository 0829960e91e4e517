// A task is a stretch of some of the batch's items, which stand side by side. Each work-item takes RUN
// vectors of one item, and reads them all before it writes any.
#include "kernels/common/map.clh"
#include "kernels/gpu/support/lanes.clh"
#include "kernels/gpu/support/tasks.clh"

#define PLACES_OF(i) x, position(a->x, i), y, position(a->y, i), z, position(a->z, i)

// Maps RUN places that are `step` apart, as far as they come before `end`. Reads past it repeat the first, so
// that none needs a branch.
#define MAP_RUN(T, first, step, end, is_aligned)                                                    \
  if ((first) < (end)) {                                                                            \
    const int count = narrowed((end) - (first));                                                    \
    T##_operands old[RUN];                                                                          \
    UNROLL for (int r = 0; r < RUN; ++r) {                                                          \
      old[r] = T##_read(f, PLACES_OF((first) + (r * (step) < count ? r * (step) : 0)), is_aligned); \
    }                                                                                               \
    UNROLL for (int r = 0; r < RUN; ++r) {                                                          \
      if (r * (step) < count) T##_write(f, old[r], PLACES_OF((first) + r * (step)), is_aligned);    \
    }                                                                                               \
  }

INLINE bool is_in_step(Vector a, Vector b) { return b.inc == 1 && starts_lanes(a.offset - b.offset); }

// Whether all the operands are contiguous, and reach an aligned position at the same element.
INLINE bool can_be_aligned(const MapArguments* a) {
  return a->x.inc == 1 && (BUFFERS == 1 || is_in_step(a->x, a->y)) &&
         (OPERATION != kMapHadamard || is_in_step(a->x, a->z));
}

// The stretch is counted from the first aligned element. The first stretch also takes the loose ones at both
// ends.
INLINE void map_vectors(MapArguments* a, Factors f, global stored* x, global stored* y, global stored* z,
                        Index stretch, int item, int items) {
  a->x.inc = 1;
  a->y.inc = 1;
  a->z.inc = 1;
  const int head = MIN(a->n, -a->x.offset & (LANES - 1));
  const Index body = (a->n - head) & -(Index)LANES;
  const Index first = head + stretch + item * LANES;
  MAP_RUN(vec, first, items * LANES, head + body, /*is_aligned=*/true)
  if (stretch != 0) return;
  NO_UNROLL for (int loose = item; loose < a->n - body; loose += items) {
    value_map(f, PLACES_OF(loose < head ? loose : body + loose));
  }
}

INLINE void map_values(const MapArguments* a, Factors f, global stored* x, global stored* y, global stored* z,
                       Index stretch, int item, int items) {
  NO_UNROLL for (int pass = 0; pass < LANES; ++pass) {
    const Index first = stretch + pass * RUN * items + item;
    MAP_RUN(value, first, items, a->n, /*is_aligned=*/false)
  }
}

INLINE void map_all(MapArguments* a, Factors f, global stored* x, global stored* y, global stored* z) {
  const int items_down = a->tasks.items_down;
  const Place place = place_in_group(items_down);
  const Place tile = place_of_task(a->tasks);
  const Index batch_item = tile.across * items_across(items_down) + place.across;
  MapArguments mine = *a;
  if (batch_item >= a->batch.item_count || !select_item(a, &mine, &f, z, batch_item)) return;
  const Index stretch = tile.down * items_down * RUN * LANES;
  if (can_be_aligned(&mine)) {
    map_vectors(&mine, f, x, y, z, stretch, place.down, items_down);
  } else {
    map_values(&mine, f, x, y, z, stretch, place.down, items_down);
  }
}
