// The LANES elements that one 128-bit access moves. They stay as stored until they are used, since converting
// one would wait for its load.
#include "kernels/common/vector.cl"

typedef struct {
  stored parts[WIDTH];
} Lanes;

#if WIDTH == 8
#define EACH_PART(v) (v).s0, (v).s1, (v).s2, (v).s3, (v).s4, (v).s5, (v).s6, (v).s7
#define EACH_ENTRY(p) p[0], p[1], p[2], p[3], p[4], p[5], p[6], p[7]
#elif WIDTH == 4
#define EACH_PART(v) (v).s0, (v).s1, (v).s2, (v).s3
#define EACH_ENTRY(p) p[0], p[1], p[2], p[3]
#else
#define EACH_PART(v) (v).s0, (v).s1
#define EACH_ENTRY(p) p[0], p[1]
#endif

#define FOR_EACH_LANE(lane) UNROLL for (int lane = 0; lane < LANES; ++lane)

INLINE bool starts_lanes(Index position) { return ((int)position & (LANES - 1)) == 0; }

INLINE Lanes lanes_from(stored_vec v) {
  const Lanes lanes = {{EACH_PART(v)}};
  return lanes;
}

INLINE Lanes load_aligned(global const stored* data, Index i) {
  return lanes_from(LOAD_ALIGNED(data + i * PARTS));
}
INLINE void store_aligned(global stored* data, Index i, Lanes lanes) {
  STORE_ALIGNED(data + i * PARTS, (stored_vec)(EACH_ENTRY(lanes.parts)));
}

// One access on AMD's and Intel's GPUs, and one for each element on NVIDIA's.
INLINE Lanes load_unaligned(global const stored* data, Index i) {
#if COMPLEX && !DOUBLE && defined(__NV_CL_C_VERSION)
  return lanes_from((stored_vec)(value_load(data, i), value_load(data, i + 1)));
#else
  return LANES == 1 ? load_aligned(data, i) : lanes_from(LOAD_STORED(data + i * PARTS));
#endif
}

INLINE value lane_value(const Lanes* lanes, int lane) {
  const stored* parts = lanes->parts + lane * PARTS;
  return VALUE(real_from_stored(parts[0]), real_from_stored(parts[PARTS - 1]));
}

INLINE void set_lane(Lanes* lanes, int lane, value element) {
  lanes->parts[lane * PARTS] = stored_from_real(real_part(element));
#if COMPLEX
  lanes->parts[lane * PARTS + 1] = stored_from_real(imaginary_part(element));
#endif
}

// Without `is_wanted` the lane becomes zero, and memory is not touched.
INLINE void load_lane(Lanes* lanes, int lane, global const stored* data, Index i, bool is_wanted) {
#if COMPLEX
  set_lane(lanes, lane, is_wanted ? value_load(data, i) : ZERO);
#else
  lanes->parts[lane] = is_wanted ? data[i] : 0;
#endif
}

INLINE void store_lane(const Lanes* lanes, int lane, global stored* data, Index i) {
#if COMPLEX
  value_store(data, i, lane_value(lanes, lane));
#else
  data[i] = lanes->parts[lane];
#endif
}

// For comparing with a small count, in 32 bits.
INLINE int narrowed(Index distance) {
  const Index far = 1 << 24;
  return MAX(-far, MIN(distance, far));
}
