#include "kernels/common/map.cl"
#include "kernels/gpu/tiles.cl"

// Work-items stride through all the items of the batch, laid end to end.
INLINE void map_all(MapArguments* a, Factors f, global stored* x, global stored* y, global stored* z) {
  FOR_EACH_OF_MINE(number, a->n * a->batch_count) {
    const Index item = OPERATION == kMapAxpyBatched ? number / a->n : 0;
    const Index i = number - item * a->n;
    if (select_item(a, &f, z, item))
      value_map(f, x, position(a->x, i), y, position(a->y, i), z, position(a->z, i));
  }
}
