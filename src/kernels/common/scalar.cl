// One element, in any precision. `real` is what is computed with, `stored` what buffers hold, and `value` a
// whole element. Buffers are addressed as reals, so a complex one need only be aligned as a real.
#include "kernels/common/range.cl"

#define HALF (PRECISION == 16)
#define COMPLEX (PRECISION > 64)
#define DOUBLE (PRECISION == 64 || PRECISION == 6464)
#define PARTS (COMPLEX ? 2 : 1)

#if DOUBLE
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#define REAL double
#define REAL_SIZED_INT long
#define REAL_FROM_BITS(bits) as_double(bits)
// From its bits, since -cl-single-precision-constant, which clvk always adds, would make a literal a float.
#define POWER_OF_TWO(exponent) as_double((long)(1023 + (exponent)) << 52)
#else
#define REAL float
#define REAL_SIZED_INT int
#define REAL_FROM_BITS(bits) as_float((uint)(bits))
#define POWER_OF_TWO(exponent) as_float((127 + (exponent)) << 23)
#endif

typedef REAL real;
typedef JOIN(REAL, 2) real2;
typedef JOIN(REAL, 4) real4;

#if HALF
#define STORED ushort
#else
#define STORED REAL
#endif
typedef STORED stored;

#if HALF && CLANG_ON_CPU
// PoCL converts four halves in hardware, but a single one in software.
INLINE real real_from_stored(stored bits) {
  const ushort4 four = (ushort4)(bits);
  return vload_half4(0, (const half*)&four).x;
}
INLINE stored stored_from_real(real x) {
  ushort4 four;
  vstore_half4_rte((float4)(x), 0, (half*)&four);
  return four.x;
}
#elif HALF && defined(__INTEL_LLVM_COMPILER)
// Intel's runtime for processors.
INLINE real real_from_stored(stored bits) { return vload_half(0, (const half*)&bits); }
INLINE stored stored_from_real(real x) {
  stored bits;
  vstore_half_rte(x, 0, (half*)&bits);
  return bits;
}
#elif HALF && defined(__NV_CL_C_VERSION)
// Not every compiler takes vload_half on private memory, so the rest use the hardware's conversion if it has
// a name, and integers otherwise.
INLINE real real_from_stored(stored bits) {
  real x;
  asm("cvt.f32.f16 %0, %1;" : "=f"(x) : "h"(bits));
  return x;
}
INLINE stored stored_from_real(real x) {
  stored bits;
  asm("cvt.rn.f16.f32 %0, %1;" : "=h"(bits) : "f"(x));
  return bits;
}
#elif HALF && defined(cl_khr_fp16) && !(defined(cl_amd_media_ops) && defined(cl_intel_subgroups))
// A compiler with two vendors' extensions, such as Oclgrind's, lists all that Clang knows, not what it can
// run.
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
INLINE real real_from_stored(stored bits) { return (float)as_half(bits); }
INLINE stored stored_from_real(real x) { return as_ushort((half)x); }
#elif HALF
enum {
  kHalfSign = 0x8000,
  kHalfInfinity = 0x7C00,
  kHalfNan = 0x7E00,
  kHalfLeastNormal = 0x0400,
  kExtraDigits = 13,              // Of a float.
  kExtraBias = (127 - 15) << 23,  // Of its exponent.
};
INLINE real real_from_stored(stored bits) {
  const uint size = bits & ~kHalfSign;
  const uint normal = (size << kExtraDigits) + (size < kHalfInfinity ? kExtraBias : 2 * kExtraBias);
  const uint subnormal = as_uint((float)size * 0x1p-24f);
  return as_float((size < kHalfLeastNormal ? subnormal : normal) | (uint)(bits & kHalfSign) << 16);
}
INLINE stored stored_from_real(real x) {
  const uint size = as_uint(fabs(x));
  const uint to_even = (1 << (kExtraDigits - 1)) - 1 + (size >> kExtraDigits & 1);
  const uint normal = min((size - kExtraBias + to_even) >> kExtraDigits, (uint)kHalfInfinity);
  // The last digit of a float beside 0.5 is worth the least half, so the addition rounds as wanted.
  const uint subnormal = as_uint(fabs(x) + 0.5f) - as_uint(0.5f);
  const uint finite = fabs(x) < 0x1p-14f ? subnormal : normal;
  return (x == x ? finite : kHalfNan) | (as_uint(x) >> 16 & kHalfSign);
}
#else
INLINE real real_from_stored(stored x) { return x; }
INLINE stored stored_from_real(real x) { return x; }
#endif

#if COMPLEX

typedef real2 value;
#define VALUE(re, im) ((value)((real)(re), (real)(im)))
INLINE real real_part(value a) { return a.x; }
INLINE real imaginary_part(value a) { return a.y; }
#ifdef __NV_CL_C_VERSION
// NVIDIA's compiler joins no accesses by itself, and its buffers are always aligned.
INLINE value value_load(global const stored* data, Index i) { return ((global const value*)data)[i]; }
INLINE void value_store(global stored* data, Index i, value a) { ((global value*)data)[i] = a; }
#else
INLINE value value_load(global const stored* data, Index i) { return VALUE(data[2 * i], data[2 * i + 1]); }
INLINE void value_store(global stored* data, Index i, value a) {
  data[2 * i] = a.x;
  data[2 * i + 1] = a.y;
}
#endif
INLINE value value_times(value a, value b) { return a.x * b + VALUE(-a.y, a.y) * b.yx; }

#else

typedef real value;
#define VALUE(re, im) ((real)(re))
INLINE real real_part(value a) { return a; }
INLINE real imaginary_part(value a) { return 0; }
INLINE value value_load(global const stored* data, Index i) { return real_from_stored(data[i]); }
INLINE void value_store(global stored* data, Index i, value a) { data[i] = stored_from_real(a); }
// A macro, so that the compiler may fuse it with the addition around it.
#define value_times(a, b) ((a) * (b))

#endif

// The same for an operand in any format. `data` is its start whatever the format, and `i` counts its
// elements.
#define IS_FLOAT(format) (HALF && (format) == kFormatFloat)
#define IS_BFLOAT16(format) (HALF && (format) == kFormatBfloat16)

// Of floats' bits, single or in a vector. A NaN is made quiet first, so that it stays one.
#define BFLOAT16_ROUNDED(bits) \
  ((((bits)&0x7FFFFFFFu) > 0x7F800000u ? (bits) | 0x400000u : (bits) + 0x7FFFu + ((bits) >> 16 & 1u)) >> 16)

INLINE value value_load_as(Index format, global const stored* data, Index i) {
#if HALF
  if (IS_FLOAT(format)) return ((global const float*)data)[i];
  if (IS_BFLOAT16(format)) return as_float((uint)data[i] << 16);
#endif
  return value_load(data, i);
}

INLINE void value_store_as(Index format, global stored* data, Index i, value a) {
#if HALF
  if (IS_FLOAT(format)) {
    ((global float*)data)[i] = a;
    return;
  }
  if (IS_BFLOAT16(format)) {
    data[i] = BFLOAT16_ROUNDED(as_uint(a));
    return;
  }
#endif
  value_store(data, i, a);
}

// How many of `stored` one element takes.
#define STORED_PER_ELEMENT(format) (IS_FLOAT(format) ? 2 : PARTS)

#define ZERO VALUE(0, 0)
#define ONE VALUE(1, 0)

INLINE value decode(Number number) { return VALUE(REAL_FROM_BITS(number.re), REAL_FROM_BITS(number.im)); }
INLINE bool is_zero(value a) { return real_part(a) == 0 && imaginary_part(a) == 0; }
INLINE bool is_one(value a) { return real_part(a) == 1 && imaginary_part(a) == 0; }
INLINE value without_imaginary(value a) { return VALUE(real_part(a), 0); }
INLINE value value_conjugate_if(bool condition, value a) {
  return condition ? VALUE(real_part(a), -imaginary_part(a)) : a;
}

// A real factor scales the two parts separately, so that an infinity in one puts no NaN in the other.
INLINE value value_scale(value factor, value a) {
  return imaginary_part(factor) == 0 ? real_part(factor) * a : value_times(factor, a);
}

// data[i] = alpha * a + beta * data[i], for T `value` or `vec`. With beta zero the old contents are not read.
#define COMBINED(T, alpha, a, beta, old) \
  (is_zero(beta) ? T##_scale(alpha, a) : T##_scale(alpha, a) + T##_scale(beta, old))
#define UPDATED(T, data, i, alpha, a, beta) COMBINED(T, alpha, a, beta, T##_load(data, i))
#define UPDATE(T, data, i, alpha, a, beta) T##_store(data, i, UPDATED(T, data, i, alpha, a, beta))
#define UPDATE_AS(T, format, data, i, alpha, a, beta) \
  T##_store_as(format, data, i, COMBINED(T, alpha, a, beta, T##_load_as(format, data, i)))

INLINE Index position(Vector vector, Index i) { return vector.offset + i * vector.inc; }

INLINE value vector_element(global const stored* data, Vector vector, Index i) {
  return value_conjugate_if(vector.conjugated, value_load_as(vector.format, data, position(vector, i)));
}
