// Moving vectors, or some of their lanes, between global memory and registers. They stay as they are stored,
// because converting one would wait for its load.
#include "kernels/gpu/formats.cl"
#include "kernels/gpu/unrolling.cl"

typedef union {
  vec whole;
  value lanes[LANES];
} Lanes;

// NVIDIA moves a vector with one instruction only if it is aligned. Other GPUs do so at any element, and
// their compilers need not allow a look at an address. Processors take NVIDIA's way so that it is tested.
#if defined(__NV_CL_C_VERSION) || CLANG_ON_CPU
#define NEEDS_ALIGNMENT true
#define ELEMENT_BYTES(format) (STORED_PER_ELEMENT(format) * (uint)sizeof(stored))
#define IS_WIDE(format, address, ld)                               \
  ((((uint)(size_t)(address) | (uint)(ld)*ELEMENT_BYTES(format)) & \
    (MIN(LANES * ELEMENT_BYTES(format), 16) - 1)) == 0)
#else
#define NEEDS_ALIGNMENT false
#define IS_WIDE(format, address, ld) true
#endif

#if MIXED

typedef vec_words packed_vec;

typedef union {
  vec_words whole;
  Bits parts[WIDTH];
} StoredParts;

#define packed_parts closed_up
#define unpacked_parts spread_out

INLINE packed_vec load_packed(int format, global const stored* first, const bool is_wide) {
  return load_words(format, first, is_wide && NEEDS_ALIGNMENT);
}
INLINE void store_wide(int format, global stored* first, packed_vec packed) {
  store_words(format, first, NEEDS_ALIGNMENT, packed);
}

INLINE vec vec_from_packed(int format, packed_vec packed) {
  if (IS_FLOAT(format)) return JOIN(as_float, WIDTH)(packed);
  if (IS_BFLOAT16(format)) return JOIN(as_float, WIDTH)(spread_out(format, packed) << 16);
  return vec_from_stored(JOIN(as_ushort, WIDTH)(packed.lo));
}
INLINE packed_vec packed_from_vec(int format, vec v) {
  if (IS_FLOAT(format)) return JOIN(as_uint, WIDTH)(v);
  if (IS_BFLOAT16(format)) return closed_up(format, BFLOAT16_ROUNDED(JOIN(as_uint, WIDTH)(v)));
  return words_of_pairs(JOIN(as_, PAIR_WORDS)(stored_from_vec(v)));
}

#else

// Halves travel in pairs, so that each pair takes one register.
#if HALF && WIDTH == 8
#define PACKED uint4
#elif HALF
#define PACKED uint2
#else
#define PACKED JOIN(REAL, WIDTH)
#endif
typedef PACKED packed_vec;

typedef union {
  stored_vec whole;
  Bits parts[WIDTH];
} StoredParts;

#if HALF && WIDTH == 8 && defined(__NV_CL_C_VERSION)
#define packed_parts(format, v) words_of_halves(v)
#else
#define packed_parts(format, v) JOIN(as_, PACKED)(v)
#endif
#define unpacked_parts(format, v) JOIN(as_, JOIN(STORED, WIDTH))(v)

INLINE packed_vec load_packed(int format, global const stored* first, const bool is_wide) {
  if (is_wide && NEEDS_ALIGNMENT) return *(global const packed_vec*)first;
  return packed_parts(format, LOAD_STORED(first));
}
INLINE void store_wide(int format, global stored* first, packed_vec packed) {
  if (NEEDS_ALIGNMENT) {
    *(global packed_vec*)first = packed;
  } else {
    STORE_STORED(first, unpacked_parts(format, packed));
  }
}

#define vec_from_packed(format, packed) vec_from_stored(unpacked_parts(format, packed))
#define packed_from_vec(format, v) packed_parts(format, stored_from_vec(v))

#endif

// Positions within a launch, a tile or a vector. Either end may lie outside it.
typedef struct {
  int begin, end;
} Span;

INLINE Span span(int begin, int end) {
  const Span result = {begin, end};
  return result;
}
INLINE bool spans(Span s, int i) { return s.begin <= i && i < s.end; }
INLINE Span overlap(Span a, Span b) { return span(MAX(a.begin, b.begin), MIN(a.end, b.end)); }
INLINE int count_of(Span s) { return MAX(s.end - s.begin, 0); }
INLINE bool spans_vector(Span lanes) { return lanes.begin <= 0 && lanes.end >= LANES; }

// The other lanes are zero.
INLINE packed_vec load_lanes(int format, global const stored* first, Span lanes) {
  if (spans_vector(lanes) && IS_WIDE(format, first, 0)) return load_packed(format, first, /*is_wide=*/true);
  StoredParts v = {.whole = 0};
  UNROLL for (int part = 0; part < WIDTH; ++part) {
    if (spans(lanes, part / PARTS)) v.parts[part] = load_bits(format, first, part);
  }
  return packed_parts(format, v.whole);
}

INLINE void store_lanes(int format, global stored* first, Span lanes, packed_vec packed) {
  if (spans_vector(lanes) && IS_WIDE(format, first, 0)) {
    store_wide(format, first, packed);
    return;
  }
  const StoredParts v = {unpacked_parts(format, packed)};
  UNROLL for (int part = 0; part < WIDTH; ++part) {
    if (spans(lanes, part / PARTS)) store_bits(format, first, part, v.parts[part]);
  }
}
