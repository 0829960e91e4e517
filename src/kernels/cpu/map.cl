// Each group takes one stretch of some of the items.
#include "kernels/common/map.cl"
#include "kernels/cpu/stream.cl"

// Strided elements are taken this many at a time, with one prefetch that is this many ahead.
#define STRIDED_STEP 4
#define STRIDED_LEAD 256

// Groups share a vector out in multiples of this many elements: whole turns of the unrolled loop.
#define MAP_GRAIN 64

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
  const Index x_size = STORED_PER_ELEMENT(f.x_format);
  const Index y_size = STORED_PER_ELEMENT(f.y_format);
  x += position(a->x, i) * x_size;
  y += position(a->y, i) * y_size;
  z += position(a->z, i) * PARTS;
#define MAP_AND_MOVE_ON()         \
  value_map(f, x, 0, y, 0, z, 0); \
  x += a->x.inc * x_size;         \
  y += a->y.inc * y_size;         \
  z += a->z.inc * PARTS;          \
  CONCEAL(x);                     \
  if (BUFFERS > 1) CONCEAL(y)
  NO_UNROLL for (; i + STRIDED_STEP <= part.end; i += STRIDED_STEP) {
    PREFETCH(x + STRIDED_LEAD * a->x.inc * x_size);
    if (BUFFERS > 1) PREFETCH(y + STRIDED_LEAD * a->y.inc * y_size);
    UNROLL for (int u = 0; u < STRIDED_STEP; ++u) { MAP_AND_MOVE_ON(); }
  }
  NO_UNROLL for (; i < part.end; ++i) { MAP_AND_MOVE_ON(); }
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
                          ? share(a.batch_count, group / parts, groups / parts, 1, kFlat)
                          : range(0, 1);
  const Range part = share(a.n, group % parts, parts, MAP_GRAIN, kFlat);
  NO_UNROLL for (Index item = items.begin; item < items.end; ++item) {
    if (select_item(&a, &f, z, item)) map_range(&a, f, x, y, z, part);
  }
}

INLINE void map_all(MapArguments* a, Factors f, global stored* x, global stored* y, global stored* z) {
  ALONE_IN_GROUP;
  map_share(a, &f, x, y, z, get_group_id(0), get_num_groups(0));
}
