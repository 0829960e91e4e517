// Making plane rotations. One work-item does it on the device, since the host may not wait for the operands.
#include "kernels/common/scalar.clh"

#define LEAST_NORMAL POWER_OF_TWO(DOUBLE ? -1022 : -126)

INLINE void make_rotation(global real* a, global real* b, global real* c, global real* s) {
  const real x = *a;
  const real y = *b;
  if (y == 0) {
    *c = 1;
    *s = 0;
    *b = 0;
    return;
  }
  if (x == 0) {
    *c = 0;
    *s = 1;
    *a = y;
    *b = 1;
    return;
  }
  // Working with x / size and y / size keeps the squares in range.
  const bool x_is_larger = fabs(x) > fabs(y);
  const real size = clamp(x_is_larger ? fabs(x) : fabs(y), LEAST_NORMAL, 1 / LEAST_NORMAL);
  const real u = x / size;
  const real v = y / size;
  const real length = copysign(sqrt(u * u + v * v), x_is_larger ? x : y);
  const real cosine = u / length;
  const real sine = v / length;
  *c = cosine;
  *s = sine;
  *a = length * size;
  *b = x_is_larger ? sine : cosine != 0 ? 1 / cosine : 1;
}

#define GAMMA 4096

// The power of GAMMA by which to scale a row of H so that its weight, scaled by the inverse square, is
// moderate.
INLINE real rescale(real* weight) {
  real factor = 1;
  if (*weight == 0 || !isfinite(*weight)) return factor;
  while (fabs(*weight) <= (real)1 / (GAMMA * GAMMA)) {
    *weight *= GAMMA * GAMMA;
    factor /= GAMMA;
  }
  while (fabs(*weight) >= GAMMA * GAMMA) {
    *weight /= GAMMA * GAMMA;
    factor *= GAMMA;
  }
  return factor;
}

// The flag says which entries of H are stored: -2 none, 0 those off the diagonal, 1 those on it, -1 all.
INLINE void make_modified_rotation(global real* d1_slot, global real* d2_slot, global real* x1_slot, real y1,
                                   global real* parameters) {
  real d1 = *d1_slot, d2 = *d2_slot, x1 = *x1_slot;
  const real p1 = d1 * x1;
  const real p2 = d2 * y1;
  if (d1 >= 0 && p2 == 0) {
    parameters[0] = -2;
    return;
  }
  real flag = -1;
  real4 h = 0;  // Column by column.
  // Compares d1 x1^2 with d2 y1^2 without forming them, as they may be out of range.
  if (d1 >= 0 && sqrt(d1) * fabs(x1) > sqrt(fabs(d2)) * fabs(y1)) {
    const real h21 = -y1 / x1, h12 = p2 / p1;
    const real u = 1 - h12 * h21;
    if (u > 0) {
      flag = 0;
      h = (real4)(1, h21, h12, 1);
      d1 /= u;
      d2 /= u;
      x1 *= u;
    }
  } else if (d1 >= 0 && !(d2 < 0)) {
    const real h11 = p1 / p2, h22 = x1 / y1;
    const real u = 1 + h11 * h22;
    const real old_d1 = d1;
    flag = 1;
    h = (real4)(h11, -1, 1, h22);
    d1 = d2 / u;
    d2 = old_d1 / u;
    x1 = y1 * u;
  }
  if (flag == -1) {
    d1 = 0;
    d2 = 0;
    x1 = 0;
  }

  const real first = rescale(&d1);
  const real second = rescale(&d2);
  if (first != 1 || second != 1) {
    flag = -1;
    h *= (real4)(first, second, first, second);
    x1 *= first;
  }

  *d1_slot = d1;
  *d2_slot = d2;
  *x1_slot = x1;
  parameters[0] = flag;
  if (flag != 0) {
    parameters[1] = h.x;
    parameters[4] = h.w;
  }
  if (flag != 1) {
    parameters[2] = h.y;
    parameters[3] = h.z;
  }
}

kernel void rotation(RotationArguments a, global real* p0, global real* p1, global real* p2, global real* p3,
                     global real* p4) {
  ALONE_IN_GROUP;
  p0 += a.offsets[0];
  p1 += a.offsets[1];
  p2 += a.offsets[2];
  p3 += a.offsets[3];
  if (a.modified) {
    make_modified_rotation(p0, p1, p2, *p3, p4 + a.offsets[4]);
  } else {
    make_rotation(p0, p1, p2, p3);
  }
}
