// Each group takes one stretch of some of the items.
#include "kernels/common/map.clh"
#include "kernels/cpu/support/stream.clh"

// Strided elements are taken this many at a time, with one prefetch that is this many ahead.
#define STRIDED_STEP 4
#define STRIDED_PREFETCH_DISTANCE 256

// Groups share a vector out in multiples of this many elements: whole turns of the unrolled loop.
#define MAP_GRAIN 64

// One of each operand.
typedef struct {
  global stored *x, *y, *z;
} Elements;

INLINE Elements moved_on(Elements at, const MapArguments* a, Factors f, Index count) {
  at.x += count * a->x.inc * STORED_PER_ELEMENT(f.x_format);
  at.y += count * a->y.inc * STORED_PER_ELEMENT(f.y_format);
  at.z += count * a->z.inc * PARTS;
  return at;
}

// Gives the next.
INLINE Elements map_element(Elements at, const MapArguments* a, Factors f) {
  CONCEAL(at.x);
  if (BUFFERS > 1) CONCEAL(at.y);
  value_map(f, at.x, 0, at.y, 0, at.z, 0);
  return moved_on(at, a, f, 1);
}

INLINE void map_range(const MapArguments* a, Factors f, global stored* x, global stored* y, global stored* z,
                      Range part) {
  Index i = part.begin;
  if (a->x.inc == 1 && a->y.inc == 1 && a->z.inc == 1) {
    UNROLL_4 for (; i + LANES <= part.end; i += LANES) {
      stream_ahead(f.x_format, x, a->x.offset + i);
      if (BUFFERS > 1) stream_ahead(f.y_format, y, a->y.offset + i);
      if (OPERATION == kMapHadamard) stream_ahead(kFormatOwn, z, a->z.offset + i);
      vec_map(f, x, a->x.offset + i, y, a->y.offset + i, z, a->z.offset + i);
    }
  }
  Elements at = {.x = x + position(a->x, i) * STORED_PER_ELEMENT(f.x_format),
                 .y = y + position(a->y, i) * STORED_PER_ELEMENT(f.y_format),
                 .z = z + position(a->z, i) * PARTS};
  NO_UNROLL for (; i + STRIDED_STEP <= part.end; i += STRIDED_STEP) {
    const Elements ahead = moved_on(at, a, f, STRIDED_PREFETCH_DISTANCE);
    PREFETCH(ahead.x);
    if (BUFFERS > 1) PREFETCH(ahead.y);
    UNROLL for (int u = 0; u < STRIDED_STEP; ++u) at = map_element(at, a, f);
  }
  NO_UNROLL for (; i < part.end; ++i) at = map_element(at, a, f);
}

OUTLINE void map_share(const MapArguments* arguments, const Factors* factors, global stored* x,
                       global stored* y, global stored* z, uint group, uint groups) {
  MapArguments a = *arguments;
  Factors f = *factors;
  if (OPERATION != kMapConvert && OPERATION != kMapFill) {
    f.x_format = kFormatOwn;
    f.y_format = kFormatOwn;
  }
  const uint parts = a.parts;
  const Range items = OPERATION == kMapAxpyBatched
                          ? share(a.batch.item_count, group / parts, groups / parts, 1, kFlat)
                          : range(0, 1);
  const Range part = share(a.n, group % parts, parts, MAP_GRAIN, kFlat);
  NO_UNROLL for (Index item = items.begin; item < items.end; ++item) {
    if (select_item(arguments, &a, &f, z, item)) map_range(&a, f, x, y, z, part);
  }
}

INLINE void map_all(MapArguments* a, Factors f, global stored* x, global stored* y, global stored* z) {
  ALONE_IN_GROUP;
  map_share(a, &f, x, y, z, get_group_id(0), get_num_groups(0));
}
