// Moving vectors, or some of their lanes, between global memory and registers. They stay as they are stored,
// because converting one would wait for its load.
#include "kernels/common/vector.cl"
#include "kernels/gpu/gemm_unrolling.cl"

// Halves travel in pairs, so that each pair takes one register.
#if HALF && WIDTH == 8
#define PACKED uint4
#elif HALF
#define PACKED uint2
#else
#define PACKED JOIN(REAL, WIDTH)
#endif
typedef PACKED packed_vec;
#if HALF && WIDTH == 8 && defined(__NV_CL_C_VERSION)
#define PACK(v) words_of_halves(v)
#else
#define PACK(v) JOIN(as_, PACKED)(v)
#endif
#define UNPACK(v) JOIN(as_, JOIN(STORED, WIDTH))(v)

typedef union {
  vec whole;
  value lanes[LANES];
} Lanes;

typedef union {
  stored_vec whole;
  stored parts[WIDTH];
} StoredParts;

// NVIDIA moves a vector with one instruction only if it is aligned. Other GPUs do so at any element, and
// their compilers need not allow a look at an address. Processors take NVIDIA's way so that it is tested.
#if defined(__NV_CL_C_VERSION) || CLANG_ON_CPU
#define IS_WIDE(address, ld) \
  (((uint)(size_t)(address) | (uint)(ld)*PARTS * (uint)sizeof(stored)) % (uint)sizeof(packed_vec) == 0)
#define LOAD_WIDE(address) (*(global const packed_vec*)(address))
#define STORE_WIDE(address, v) (*(global packed_vec*)(address) = (v))
#else
#define IS_WIDE(address, ld) true
#define LOAD_WIDE(address) PACK(LOAD_STORED(address))
#define STORE_WIDE(address, v) STORE_STORED(address, UNPACK(v))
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
INLINE packed_vec load_lanes(global const stored* first, Span lanes) {
  if (spans_vector(lanes) && IS_WIDE(first, 0)) return LOAD_WIDE(first);
  StoredParts v = {(stored_vec)(0)};
  UNROLL for (int part = 0; part < WIDTH; ++part) {
    if (spans(lanes, part / PARTS)) v.parts[part] = first[part];
  }
  return PACK(v.whole);
}

INLINE void store_lanes(global stored* first, Span lanes, packed_vec packed) {
  if (spans_vector(lanes) && IS_WIDE(first, 0)) {
    STORE_WIDE(first, packed);
    return;
  }
  const StoredParts v = {UNPACK(packed)};
  UNROLL for (int part = 0; part < WIDTH; ++part) {
    if (spans(lanes, part / PARTS)) first[part] = v.parts[part];
  }
}
