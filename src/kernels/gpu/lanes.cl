// The LANES elements that one 128-bit access moves, or two if they are floats among halves. They stay as
// stored until they are used, since converting one would wait for its load.
#include "kernels/gpu/formats.cl"

typedef struct {
  Bits parts[WIDTH];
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

#if MIXED

INLINE Lanes lanes_from(vec_words v) {
  const Lanes lanes = {{EACH_PART(v)}};
  return lanes;
}

// As LOAD_ALIGNED and STORE_ALIGNED do, these allow for a processor's buffer that is itself misaligned.
INLINE Lanes load_aligned(int format, global const stored* data, Index i) {
  return lanes_from(
      spread_out(format, load_words(format, data + i * STORED_PER_ELEMENT(format), !CLANG_ON_CPU)));
}
INLINE void store_aligned(int format, global stored* data, Index i, Lanes lanes) {
  store_words(format, data + i * STORED_PER_ELEMENT(format), !CLANG_ON_CPU,
              closed_up(format, (vec_words)(EACH_ENTRY(lanes.parts))));
}

INLINE Lanes load_unaligned(int format, global const stored* data, Index i) {
  if (IS_FLOAT(format))
    return lanes_from(load_words(format, data + i * STORED_PER_ELEMENT(format), /*is_aligned=*/false));
  return lanes_from(JOIN(convert_uint, WIDTH)(LOAD_STORED(data + i)));
}

#else

INLINE Lanes lanes_from(stored_vec v) {
  const Lanes lanes = {{EACH_PART(v)}};
  return lanes;
}

INLINE Lanes load_aligned(int format, global const stored* data, Index i) {
  return lanes_from(LOAD_ALIGNED(data + i * PARTS));
}
INLINE void store_aligned(int format, global stored* data, Index i, Lanes lanes) {
  STORE_ALIGNED(data + i * PARTS, (stored_vec)(EACH_ENTRY(lanes.parts)));
}

// One access on AMD's and Intel's GPUs, and one for each element on NVIDIA's.
INLINE Lanes load_unaligned(int format, global const stored* data, Index i) {
#if COMPLEX && !DOUBLE && defined(__NV_CL_C_VERSION)
  return lanes_from((stored_vec)(value_load(data, i), value_load(data, i + 1)));
#else
  return LANES == 1 ? load_aligned(format, data, i) : lanes_from(LOAD_STORED(data + i * PARTS));
#endif
}

#endif

INLINE value lane_value(int format, const Lanes* lanes, int lane) {
  const Bits* parts = lanes->parts + lane * PARTS;
  return VALUE(real_from_bits(format, parts[0]), real_from_bits(format, parts[PARTS - 1]));
}

INLINE void set_lane(int format, Lanes* lanes, int lane, value element) {
  lanes->parts[lane * PARTS] = bits_from_real(format, real_part(element));
#if COMPLEX
  lanes->parts[lane * PARTS + 1] = imaginary_part(element);
#endif
}

// Without `is_wanted` the lane becomes zero, and memory is not touched.
INLINE void load_lane(int format, Lanes* lanes, int lane, global const stored* data, Index i,
                      bool is_wanted) {
#if COMPLEX
  set_lane(format, lanes, lane, is_wanted ? value_load(data, i) : ZERO);
#else
  lanes->parts[lane] = is_wanted ? load_bits(format, data, i) : 0;
#endif
}

INLINE void store_lane(int format, const Lanes* lanes, int lane, global stored* data, Index i) {
#if COMPLEX
  value_store(data, i, lane_value(format, lanes, lane));
#else
  store_bits(format, data, i, lanes->parts[lane]);
#endif
}

// For comparing with a small count, in 32 bits.
INLINE int narrowed(Index distance) {
  const Index far = 1 << 24;
  return MAX(-far, MIN(distance, far));
}
