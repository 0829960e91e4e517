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
#define LOAD_MASKED(p, mask) \
  __builtin_ia32_loadupd512_mask(MASKED_ADDRESS(const double, p), (vec)(0), MASK_BITS(mask))
#define STORE_MASKED(p, mask, v) \
  __builtin_ia32_storeupd512_mask(MASKED_ADDRESS(double, p), v, MASK_BITS(mask))
#elif HALF
typedef short __attribute__((vector_size(32))) Shorts;
#define MASK_BITS(mask) __builtin_ia32_cvtd2mask512(mask)
#define LOAD_MASKED(p, mask)                                                                            \
  __builtin_astype(                                                                                     \
      __builtin_ia32_loaddquhi256_mask(MASKED_ADDRESS(const Shorts, p), (short16)(0), MASK_BITS(mask)), \
      ushort16)
#define STORE_MASKED(p, mask, v) \
  __builtin_ia32_storedquhi256_mask(MASKED_ADDRESS(Shorts, p), __builtin_astype(v, short16), MASK_BITS(mask))
#else
#define MASK_BITS(mask) __builtin_ia32_cvtd2mask512(mask)
#define LOAD_MASKED(p, mask) \
  __builtin_ia32_loadups512_mask(MASKED_ADDRESS(const float, p), (vec)(0), MASK_BITS(mask))
#define STORE_MASKED(p, mask, v) __builtin_ia32_storeups512_mask(MASKED_ADDRESS(float, p), v, MASK_BITS(mask))
#endif
#elif CLANG_ON_CPU && defined(__AVX__) && VECTOR_BITS == 256 && !HALF
typedef REAL __attribute__((vector_size(32))) Reals;
#if DOUBLE
#define LOAD_MASKED(p, mask) __builtin_ia32_maskloadpd256(MASKED_ADDRESS(const Reals, p), mask)
#define STORE_MASKED(p, mask, v) __builtin_ia32_maskstorepd256(MASKED_ADDRESS(Reals, p), mask, v)
#else
#define LOAD_MASKED(p, mask) __builtin_ia32_maskloadps256(MASKED_ADDRESS(const Reals, p), mask)
#define STORE_MASKED(p, mask, v) __builtin_ia32_maskstoreps256(MASKED_ADDRESS(Reals, p), mask, v)
#endif
#else
typedef union {
  stored_vec whole;
  stored parts[WIDTH];
} StoredParts;

typedef union {
  vec_mask whole;
  REAL_SIZED_INT parts[WIDTH];
} MaskParts;

OUTLINE stored_vec load_lane_by_lane(global const stored* p, vec_mask mask) {
  const MaskParts wanted = {.whole = mask};
  StoredParts v;
  for (int r = 0; r < WIDTH; ++r) v.parts[r] = wanted.parts[r] ? p[r] : 0;
  return v.whole;
}

OUTLINE void store_lane_by_lane(global stored* p, vec_mask mask, stored_vec values) {
  const MaskParts wanted = {.whole = mask};
  const StoredParts v = {.whole = values};
  for (int r = 0; r < WIDTH; ++r) {
    if (wanted.parts[r]) p[r] = v.parts[r];
  }
}
#define LACKS_MASKED_ACCESS
#define LOAD_MASKED load_lane_by_lane
#define STORE_MASKED store_lane_by_lane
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

// As UPDATE, for some lanes.
INLINE void update_lanes(global stored* data, Index i, vec_mask mask, value alpha, vec v, value beta) {
  v = vec_scale(alpha, v);
  vec_store_where(data, i, mask, is_zero(beta) ? v : v + vec_scale(beta, vec_load_where(data, i, mask)));
}
