// Loading and storing only some lanes of a vector, for the edges of matrices and of their structure. The
// other lanes' memory is not touched, and they load as zeros.
#include "kernels/common/vector.cl"

// Where the processor has instructions for this, Clang lets them be named.
#define MASKED_ADDRESS(T, p) ((T*)(size_t)(p))
#define VECTOR_BITS (WIDTH * (DOUBLE ? 64 : 32))
#if CLANG_ON_CPU && defined(__AVX512BW__) && defined(__AVX512DQ__) && defined(__AVX512VL__) && \
    VECTOR_BITS == 512
#if DOUBLE
#define MASK_BITS(mask) __builtin_ia32_cvtq2mask512(__builtin_astype(mask, long8))
#define LOAD_REALS_MASKED(p, mask) \
  __builtin_ia32_loadupd512_mask(MASKED_ADDRESS(const double, p), (vec)(0), MASK_BITS(mask))
#define STORE_REALS_MASKED(p, mask, v) \
  __builtin_ia32_storeupd512_mask(MASKED_ADDRESS(double, p), v, MASK_BITS(mask))
#else
#define MASK_BITS(mask) __builtin_ia32_cvtd2mask512(mask)
#define LOAD_REALS_MASKED(p, mask) \
  __builtin_ia32_loadups512_mask(MASKED_ADDRESS(const float, p), (vec)(0), MASK_BITS(mask))
#define STORE_REALS_MASKED(p, mask, v) \
  __builtin_ia32_storeups512_mask(MASKED_ADDRESS(float, p), v, MASK_BITS(mask))
typedef short __attribute__((vector_size(32))) Shorts;
#define LOAD_NARROW_MASKED(p, mask)                                                                     \
  __builtin_astype(                                                                                     \
      __builtin_ia32_loaddquhi256_mask(MASKED_ADDRESS(const Shorts, p), (short16)(0), MASK_BITS(mask)), \
      ushort16)
#define STORE_NARROW_MASKED(p, mask, v) \
  __builtin_ia32_storedquhi256_mask(MASKED_ADDRESS(Shorts, p), __builtin_astype(v, short16), MASK_BITS(mask))
#endif
#elif CLANG_ON_CPU && defined(__AVX__) && VECTOR_BITS == 256
typedef REAL __attribute__((vector_size(32))) Reals;
#if DOUBLE
#define LOAD_REALS_MASKED(p, mask) __builtin_ia32_maskloadpd256(MASKED_ADDRESS(const Reals, p), mask)
#define STORE_REALS_MASKED(p, mask, v) __builtin_ia32_maskstorepd256(MASKED_ADDRESS(Reals, p), mask, v)
#else
#define LOAD_REALS_MASKED(p, mask) __builtin_ia32_maskloadps256(MASKED_ADDRESS(const Reals, p), mask)
#define STORE_REALS_MASKED(p, mask, v) __builtin_ia32_maskstoreps256(MASKED_ADDRESS(Reals, p), mask, v)
#endif
#endif

typedef union {
  vec_mask whole;
  REAL_SIZED_INT parts[WIDTH];
} MaskParts;

#define DEFINE_LANE_BY_LANE(name, Part, Whole)                                       \
  typedef union {                                                                    \
    Whole whole;                                                                     \
    Part parts[WIDTH];                                                               \
  } name##_parts;                                                                    \
  OUTLINE Whole load_##name##_by_lane(global const Part* p, vec_mask mask) {         \
    const MaskParts wanted = {.whole = mask};                                        \
    name##_parts v;                                                                  \
    for (int r = 0; r < WIDTH; ++r) v.parts[r] = wanted.parts[r] ? p[r] : 0;         \
    return v.whole;                                                                  \
  }                                                                                  \
  OUTLINE void store_##name##_by_lane(global Part* p, vec_mask mask, Whole values) { \
    const MaskParts wanted = {.whole = mask};                                        \
    const name##_parts v = {.whole = values};                                        \
    for (int r = 0; r < WIDTH; ++r) {                                                \
      if (wanted.parts[r]) p[r] = v.parts[r];                                        \
    }                                                                                \
  }

#ifndef LOAD_REALS_MASKED
DEFINE_LANE_BY_LANE(reals, real, vec)
#define LOAD_REALS_MASKED load_reals_by_lane
#define STORE_REALS_MASKED store_reals_by_lane
#define LACKS_MASKED_REALS
#define LACKS_MASKED_ACCESS
#endif

#if !HALF
#define LOAD_MASKED LOAD_REALS_MASKED
#define STORE_MASKED STORE_REALS_MASKED
#elif defined(LOAD_NARROW_MASKED)
#define LOAD_MASKED LOAD_NARROW_MASKED
#define STORE_MASKED STORE_NARROW_MASKED
#else
DEFINE_LANE_BY_LANE(narrow, stored, stored_vec)
#define LOAD_MASKED load_narrow_by_lane
#define STORE_MASKED store_narrow_by_lane
#define LACKS_MASKED_ACCESS
#endif

// With one lane the choice is a scalar one, which Oclgrind also needs: it gets such a vector mask wrong.
#if LANES == 1
#define CHOOSE(mask, a, b) ((mask).x ? (a) : (b))
#else
#define CHOOSE(mask, a, b) ((mask) ? (a) : (b))
#endif

INLINE vec_mask lanes_below(Index count) { return LANE_NUMBERS < (REAL_SIZED_INT)MIN(count, LANES); }

INLINE vec vec_load_where(global const stored* data, Index i, vec_mask mask) {
  return vec_from_stored(LOAD_MASKED(data + i * PARTS, mask));
}

INLINE void vec_store_where(global stored* data, Index i, vec_mask mask, vec v) {
  STORE_MASKED(data + i * PARTS, mask, stored_from_vec(v));
}

// As vec_load_as and vec_store_as.
INLINE vec vec_load_where_as(Index format, global const stored* data, Index i, vec_mask mask) {
#if HALF
  if (IS_FLOAT(format)) return LOAD_REALS_MASKED((global const float*)data + i, mask);
  if (IS_BFLOAT16(format)) return vec_from_bfloat16(LOAD_MASKED(data + i, mask));
#endif
  return vec_load_where(data, i, mask);
}

INLINE void vec_store_where_as(Index format, global stored* data, Index i, vec_mask mask, vec v) {
#if HALF
  if (IS_FLOAT(format)) {
    STORE_REALS_MASKED((global float*)data + i, mask, v);
    return;
  }
  if (IS_BFLOAT16(format)) {
    STORE_MASKED(data + i, mask, bfloat16_from_vec(v));
    return;
  }
#endif
  vec_store_where(data, i, mask, v);
}

// The first `count` elements of a vector, or all of it.
INLINE vec vec_load_first(Index format, global const stored* data, Index i, int count) {
#ifdef LACKS_MASKED_ACCESS
  if (count >= LANES) return vec_load_as(format, data, i);
#endif
  return vec_load_where_as(format, data, i, LANE_NUMBERS < count);
}

INLINE void vec_store_first(Index format, global stored* data, Index i, int count, vec v) {
  if (count >= LANES) {
    vec_store_as(format, data, i, v);
  } else {
    vec_store_where_as(format, data, i, LANE_NUMBERS < count, v);
  }
}

// As UPDATE_AS, for some lanes.
INLINE void update_lanes(Index format, global stored* data, Index i, vec_mask mask, value alpha, vec v,
                         value beta) {
  vec_store_where_as(format, data, i, mask,
                     COMBINED(vec, alpha, v, beta, vec_load_where_as(format, data, i, mask)));
}
