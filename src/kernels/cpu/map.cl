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
  NO_UNROLL for (; i + STRIDED_STEP <= part.end; i += STRIDED_STEP) {
    PREFETCH(x + position(a->x, i + STRIDED_LEAD) * STORED_PER_ELEMENT(f.x_format));
    if (BUFFERS > 1) PREFETCH(y + position(a->y, i + STRIDED_LEAD) * STORED_PER_ELEMENT(f.y_format));
    UNROLL for (int u = 0; u < STRIDED_STEP; ++u)
        value_map(f, x, position(a->x, i + u), y, position(a->y, i + u), z, position(a->z, i + u));
  }
  NO_UNROLL for (; i < part.end; ++i)
      value_map(f, x, position(a->x, i), y, position(a->y, i), z, position(a->z, i));
}

INLINE void map_all(MapArguments* a, Factors f, global stored* x, global stored* y, global stored* z) {
  ALONE_IN_GROUP;
  if (OPERATION != kMapConvert && OPERATION != kMapFill) {
    f.x_format = kFormatOwn;
    f.y_format = kFormatOwn;
  }
  const Index group = get_group_id(0);
  const Range items = share(a->batch_count, group / a->parts, get_num_groups(0) / a->parts, 1, kFlat);
  const Range part = share(a->n, group % a->parts, a->parts, MAP_GRAIN, kFlat);
  for (Index item = items.begin; item < items.end; ++item) {
    if (select_item(a, &f, z, item)) map_range(a, f, x, y, z, part);
  }
}
