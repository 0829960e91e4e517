// The entry point of the element-by-element kernels.
#include "kernels/common/operations.cl"

// Each kernel set has its own.
INLINE void map_all(MapArguments* a, Factors f, global stored* x, global stored* y, global stored* z);

// Each buffer argument costs host time, so there are only as many as the operation needs. The third is also
// Rotm's parameters and a batch's table.
kernel void map(MapArguments a, global stored* x
#if BUFFERS > 1
                ,
                global stored* y
#endif
#if BUFFERS > 2
                ,
                global stored* z
#endif
) {
#if BUFFERS <= 1
  global stored* y = x;
#endif
#if BUFFERS <= 2
  global stored* z = x;
#endif
  Factors f = {
      .alpha = decode(a.alpha), .beta = decode(a.beta), .x_format = a.x.format, .y_format = a.y.format};
  f.rotation = (real4)(real_part(f.alpha), real_part(f.beta), -real_part(f.beta), real_part(f.alpha));
  if (OPERATION == kMapRotateModified) {
    const real flag = real_from_stored(z[a.z.offset]);
    if (flag == -2) return;
    f.rotation = modified_rotation(z + a.z.offset, flag);
  }
  map_all(&a, f, x, y, z);
}
