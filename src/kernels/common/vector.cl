// LANES consecutive elements as one SIMD vector of WIDTH reals. Complex elements stay interleaved.
#include "kernels/common/scalar.cl"

// Unless a kernel says otherwise, as many as a GPU moves in one access of 128 bits.
#ifndef WIDTH
#if HALF
#define WIDTH 8
#elif DOUBLE
#define WIDTH 2
#else
#define WIDTH 4
#endif
#endif

#define LANES (WIDTH / PARTS)
typedef JOIN(REAL, WIDTH) vec;
typedef JOIN(REAL_SIZED_INT, WIDTH) vec_mask;
typedef JOIN(STORED, WIDTH) stored_vec;

// Unaligned access. PoCL's vloadn goes lane by lane, which the compiler does not always put together again.
#if CLANG_ON_CPU
typedef stored_vec __attribute__((aligned(sizeof(stored)))) loose_stored_vec;
typedef vec __attribute__((aligned(sizeof(real)))) loose_vec;
#define LOAD_STORED(p) (*(global const loose_stored_vec*)(p))
#define STORE_STORED(p, v) (*(global loose_stored_vec*)(p) = (v))
#define LOAD_LOCAL(p) (*(local const loose_vec*)(p))
#define STORE_LOCAL(p, v) (*(local loose_vec*)(p) = (v))
#define PREFETCH(p) __builtin_prefetch((const void*)(size_t)(p), 0, 3)
#define PREFETCH_FAR(p) __builtin_prefetch((const void*)(size_t)(p), 0, 2)
#else
#define LOAD_STORED(p) JOIN(vload, WIDTH)(0, p)
#define STORE_STORED(p, v) JOIN(vstore, WIDTH)(v, 0, p)
#define LOAD_LOCAL(p) JOIN(vload, WIDTH)(0, (local const real*)(p))
#define STORE_LOCAL(p, v) JOIN(vstore, WIDTH)(v, 0, (local real*)(p))
#define PREFETCH(p)
#define PREFETCH_FAR(p)
#endif

// For an element whose position is a multiple of LANES. Only on a processor can the buffer itself be
// misaligned, by being the caller's own memory.
#if CLANG_ON_CPU
#define LOAD_ALIGNED LOAD_STORED
#define STORE_ALIGNED STORE_STORED
#elif HALF && WIDTH == 8 && defined(__NV_CL_C_VERSION)
// NVIDIA's compiler moves eight 16-bit numbers in two accesses, and sees through a mere cast to 32-bit ones.
INLINE stored_vec halves_of_words(uint4 w) {
  return (stored_vec)(w.x, w.x >> 16, w.y, w.y >> 16, w.z, w.z >> 16, w.w, w.w >> 16);
}
INLINE uint4 words_of_halves(stored_vec v) { return upsample(v.odd, v.even); }
#define LOAD_ALIGNED(p) halves_of_words(*(global const uint4*)(p))
#define STORE_ALIGNED(p, v) (*(global uint4*)(p) = words_of_halves(v))
#else
#define LOAD_ALIGNED(p) (*(global const stored_vec*)(p))
#define STORE_ALIGNED(p, v) (*(global stored_vec*)(p) = (v))
#endif

#if WIDTH == 16
#define FIRST_WIDTH(v) (v)
#define PAIRS(v) (v).s0101010101010101
#define SWAP_PAIRS(v) (v).s1032547698badcfe
#define EVEN_PAIRS(v) (v).s014589cd
#define ODD_PAIRS(v) (v).s2367abef
#elif WIDTH == 8
#define FIRST_WIDTH(v) (v).lo
#define PAIRS(v) (v).s01010101
#define SWAP_PAIRS(v) (v).s10325476
#define EVEN_PAIRS(v) (v).s0145
#define ODD_PAIRS(v) (v).s2367
#elif WIDTH == 4
#define FIRST_WIDTH(v) (v).lo.lo
#define PAIRS(v) (v).s0101
#define SWAP_PAIRS(v) (v).s1032
#define EVEN_PAIRS(v) (v).s01
#define ODD_PAIRS(v) (v).s23
#else
#define FIRST_WIDTH(v) (v).lo.lo.lo
#define PAIRS(v) (v)
#define SWAP_PAIRS(v) (v).s10
#endif

// The even or the odd lanes of `a`, then those of `b`.
#if COMPLEX
#define EVEN_LANES(a, b) (vec)(EVEN_PAIRS(a), EVEN_PAIRS(b))
#define ODD_LANES(a, b) (vec)(ODD_PAIRS(a), ODD_PAIRS(b))
#else
#define EVEN_LANES(a, b) (vec)((a).even, (b).even)
#define ODD_LANES(a, b) (vec)((a).odd, (b).odd)
#endif

#define REAL_NUMBERS \
  FIRST_WIDTH((JOIN(REAL_SIZED_INT, 16))(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15))
#define LANE_NUMBERS (REAL_NUMBERS / PARTS)

#if HALF && (CLANG_ON_CPU || defined(__INTEL_LLVM_COMPILER))
// Through private memory, because some drivers' half loads wrongly assume vector alignment.
INLINE vec vec_from_stored(stored_vec bits) { return JOIN(vload_half, WIDTH)(0, (const half*)&bits); }
INLINE stored_vec stored_from_vec(vec v) {
  stored_vec bits;
  JOIN(JOIN(vstore_half, WIDTH), _rte)(v, 0, (half*)&bits);
  return bits;
}
#elif HALF
#define EACH_OF_2(convert, v) convert((v).lo), convert((v).hi)
#define EACH_OF_4(convert, v) EACH_OF_2(convert, (v).lo), EACH_OF_2(convert, (v).hi)
#define EACH_OF_8(convert, v) EACH_OF_4(convert, (v).lo), EACH_OF_4(convert, (v).hi)
#define EACH_OF_16(convert, v) EACH_OF_8(convert, (v).lo), EACH_OF_8(convert, (v).hi)
INLINE vec vec_from_stored(stored_vec bits) { return (vec)(JOIN(EACH_OF_, WIDTH)(real_from_stored, bits)); }
INLINE stored_vec stored_from_vec(vec v) { return (stored_vec)(JOIN(EACH_OF_, WIDTH)(stored_from_real, v)); }
#else
INLINE vec vec_from_stored(stored_vec v) { return v; }
INLINE stored_vec stored_from_vec(vec v) { return v; }
#endif

INLINE vec vec_load(global const stored* data, Index i) {
  return vec_from_stored(LOAD_STORED(data + i * PARTS));
}

INLINE void vec_store(global stored* data, Index i, vec v) {
  STORE_STORED(data + i * PARTS, stored_from_vec(v));
}

#if HALF
typedef JOIN(uint, WIDTH) vec_words;
INLINE vec vec_from_bfloat16(stored_vec bits) {
  return JOIN(as_float, WIDTH)(JOIN(convert_uint, WIDTH)(bits) << 16);
}
INLINE stored_vec bfloat16_from_vec(vec v) {
  const vec_words bits = JOIN(as_uint, WIDTH)(v);
  return JOIN(convert_ushort, WIDTH)(BFLOAT16_ROUNDED(bits));
}
#if CLANG_ON_CPU
#define LOAD_FLOATS(p) (*(global const loose_vec*)(p))
#define STORE_FLOATS(p, v) (*(global loose_vec*)(p) = (v))
#else
#define LOAD_FLOATS(p) JOIN(vload, WIDTH)(0, p)
#define STORE_FLOATS(p, v) JOIN(vstore, WIDTH)(v, 0, p)
#endif
#endif

// As value_load_as and value_store_as.
INLINE vec vec_load_as(Index format, global const stored* data, Index i) {
#if HALF
  if (IS_FLOAT(format)) return LOAD_FLOATS((global const float*)data + i);
  if (IS_BFLOAT16(format)) return vec_from_bfloat16(LOAD_STORED(data + i));
#endif
  return vec_load(data, i);
}

INLINE void vec_store_as(Index format, global stored* data, Index i, vec v) {
#if HALF
  if (IS_FLOAT(format)) {
    STORE_FLOATS((global float*)data + i, v);
    return;
  }
  if (IS_BFLOAT16(format)) {
    STORE_STORED(data + i, bfloat16_from_vec(v));
    return;
  }
#endif
  vec_store(data, i, v);
}

INLINE vec keep_lanes_below(int count, vec v) { return LANE_NUMBERS < count ? v : (vec)(0); }

// Halves a vector with `combine` until one pair is left.
#define FOLD_4(combine, v) combine((v).lo, (v).hi)
#define FOLD_8(combine, v) FOLD_4(combine, combine((v).lo, (v).hi))
#define FOLD_16(combine, v) FOLD_8(combine, combine((v).lo, (v).hi))
#define FOLD_2(combine, v) (v)
#define FOLD(combine, v) JOIN(FOLD_, WIDTH)(combine, v)
#define PLUS(a, b) ((a) + (b))

// The sum of the even reals and the sum of the odd ones.
INLINE real2 sum_pairs(vec v) { return FOLD(PLUS, v); }

#if COMPLEX

#define ALTERNATING(even, odd) PAIRS((real2)((real)(even), (real)(odd)))
#define crossed(v) SWAP_PAIRS(v)
INLINE vec vec_repeating(value a) { return PAIRS(a); }
INLINE vec vec_conjugate_if(bool condition, vec v) { return condition ? v * ALTERNATING(1, -1) : v; }
INLINE vec times_i(vec v) { return crossed(v) * ALTERNATING(-1, 1); }
INLINE vec vec_times(value a, vec v) { return a.x * v + ALTERNATING(-a.y, a.y) * crossed(v); }
INLINE vec vec_add_product(vec sum, value a, vec v) {
  return sum + a.x * v + ALTERNATING(-a.y, a.y) * crossed(v);
}
INLINE vec vec_multiply(vec a, vec b) {
  const vec_mask is_even = REAL_NUMBERS % 2 == 0;
  return (is_even ? a : crossed(a)) * b + (is_even ? crossed(a) : a) * times_i(b);
}

// Each lane's a * b, or conj(a) * b, from the real products a * b and a * crossed(b).
INLINE vec lane_products(vec straight, vec across, bool conjugate_a) {
  const vec_mask is_even = REAL_NUMBERS % 2 == 0;
  const vec first = is_even ? straight : crossed(across), second = is_even ? crossed(straight) : across;
  return first + second * (conjugate_a ? ALTERNATING(1, -1) : ALTERNATING(-1, 1));
}
INLINE value sum_lanes(vec v) { return sum_pairs(v); }

#else

#define crossed(v) (v)
INLINE vec vec_repeating(value a) { return (vec)(a); }
INLINE vec vec_conjugate_if(bool condition, vec v) { return v; }
#define vec_times(a, v) ((a) * (v))
#define vec_multiply(a, b) ((a) * (b))
INLINE vec vec_add_product(vec sum, value a, vec v) { return sum + a * v; }
INLINE vec lane_products(vec straight, vec across, bool conjugate_a) { return straight; }
INLINE value sum_lanes(vec v) { return sum_pairs(v).x + sum_pairs(v).y; }

#endif

// For macros that take one element as they take a vector.
#define value_repeating(a) (a)

INLINE value finish_dot(vec straight, vec across, bool conjugate_a) {
  return sum_lanes(lane_products(straight, across, conjugate_a));
}

INLINE vec vec_scale(value factor, vec v) {
  return imaginary_part(factor) == 0 ? real_part(factor) * v : vec_times(factor, v);
}
