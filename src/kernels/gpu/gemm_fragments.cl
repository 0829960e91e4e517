// Panels in local memory for NVIDIA's tensor cores: as they are stored, and in the direction that they have
// in memory. Each warp multiplies blocks of 16 rows by 8 columns, in the layouts of the PTX manual's `mma`.
// ARCHITECTURE is the oldest compute capability whose instructions may be used.
#include "kernels/gpu/gemm_fetch.cl"
#include "kernels/gpu/gemm_store.cl"

#define WARP 32
#define WARPS_DOWN (ITEMS_DOWN / WARP)
#define WARPS_ACROSS ITEMS_ACROSS
#define WARP_COLS (TILE_COLS / WARPS_ACROSS)
#define WARP_ROWS (TILE_ROWS / WARPS_DOWN)
#define BLOCK_ROWS 16
#define BLOCK_COLS 8
#define BLOCKS_DOWN (WARP_ROWS / BLOCK_ROWS)
#define BLOCKS_ACROSS (WARP_COLS / BLOCK_COLS)

#define WARP_DOWN (FETCHER / WARP % WARPS_DOWN)
#define WARP_ACROSS (FETCHER / WARP / WARPS_DOWN)
// A warp is eight quads of four work-items.
#define QUAD (FETCHER % WARP / 4)
#define IN_QUAD (FETCHER % 4)

// A line is one row or one depth. Its spare vectors keep the lines that are read together in different banks.
#define SPARE (HALF ? 1 : 2)
#define PITCH(is_across, side) (((is_across) ? DEPTH : (side)) / LANES + SPARE)
#define PANEL_SIZE(is_across, side) (((is_across) ? (side) : DEPTH) * PITCH(is_across, side))
#define A_IS_ACROSS (A_DIRECTION == kRunsAcross)
#define B_IS_ACROSS (B_DIRECTION == kRunsAcross)

// The factors are both in FACTOR_FORMAT, which in a mixed product is a narrow one.
#if MIXED
typedef PAIR_WORDS panel_vec;
#define FOR_PANEL(packed) (packed).lo
#else
typedef packed_vec panel_vec;
#define FOR_PANEL(packed) (packed)
#endif

typedef struct {
  panel_vec a[PANEL_SIZE(A_IS_ACROSS, TILE_ROWS)], b[PANEL_SIZE(B_IS_ACROSS, TILE_COLS)];
} Panels;

INLINE uint element_in_panel(const bool is_across, const int side, uint row, uint depth) {
  return (is_across ? row : depth) * PITCH(is_across, side) * LANES + (is_across ? depth : row);
}

INLINE uint vector_in_panel(const bool is_across, const int side, Place place) {
  return element_in_panel(is_across, side, place.row, place.depth) / LANES;
}

// Real factors have no scale.
INLINE void stash_panel(local panel_vec* panel, const Source* source, const Fetched* fetched, const int side,
                        value scale) {
  const bool is_across = source->is_across;
  local panel_vec* first = panel + vector_in_panel(is_across, side, first_place(is_across, side));
  FOR_EACH_FETCH(n, side)
    first[vector_in_panel(is_across, side, distance_to(is_across, side, n))] = FOR_PANEL(fetched->of[n]);
}

// A work-item has four sums of each block.
typedef struct {
  real of[BLOCKS_DOWN][BLOCKS_ACROSS][4];
} Sums;

#define FOR_EACH_BLOCK(i, j) \
  UNROLL for (int i = 0; i < BLOCKS_DOWN; ++i) UNROLL for (int j = 0; j < BLOCKS_ACROSS; ++j)

INLINE uint row_of_block(int i) { return WARP_DOWN * WARP_ROWS + i * BLOCK_ROWS; }
INLINE uint col_of_block(int j) { return WARP_ACROSS * WARP_COLS + j * BLOCK_COLS; }
INLINE uint row_in_block(int sum) { return QUAD + sum / 2 * 8; }
INLINE uint col_in_block(int sum) { return 2 * IN_QUAD + sum % 2; }

INLINE void clear_sums(Sums* sums) {
  FOR_EACH_BLOCK(i, j) UNROLL for (int sum = 0; sum < 4; ++sum) sums->of[i][j][sum] = 0;
}

INLINE real element_of(local const panel_vec* panel, const bool is_across, const int side, uint row,
                       uint depth) {
  return real_from_bits(FACTOR_FORMAT,
                        ((local const stored*)panel)[element_in_panel(is_across, side, row, depth)]);
}

#ifdef EMULATED_MATRIX_UNITS

// Lets tests run everything around the instructions on any device. A factor other than 1 plays a faulty chip.
INLINE void multiply_panels(Sums* sums, local const Panels* panels) {
  NO_UNROLL for (int depth = 0; depth < DEPTH; ++depth) {
    FOR_EACH_BLOCK(i, j) UNROLL for (int sum = 0; sum < 4; ++sum) {
      const real a =
          element_of(panels->a, A_IS_ACROSS, TILE_ROWS, row_of_block(i) + row_in_block(sum), depth);
      const real b =
          element_of(panels->b, B_IS_ACROSS, TILE_COLS, col_of_block(j) + col_in_block(sum), depth);
      sums->of[i][j][sum] += EMULATED_MATRIX_UNITS * a * b;
    }
  }
}

#elif HALF

#define SQUARE 8
#define BLOCK_DEPTH 16
#define LOAD_SQUARES(how, to, from)                                                   \
  asm volatile("ldmatrix.sync.aligned.m8n8.x4" how ".shared.b16 {%0,%1,%2,%3}, [%4];" \
               : "=r"(to[0]), "=r"(to[1]), "=r"(to[2]), "=r"(to[3])                   \
               : "l"(from)                                                            \
               : "memory")

// Loads 16 rows by 16 depths as four squares. Each work-item names one line of a square.
INLINE void load_squares(uint* squares, local const panel_vec* panel, const bool is_across, const int side,
                         uint first_row, const bool goes_down_first, int row, int depth) {
  const uint square = FETCHER % WARP / SQUARE, line = FETCHER % SQUARE;
  const Place mine = {
      first_row + (goes_down_first ? square % 2 : square / 2) * SQUARE + (is_across ? line : 0),
      (goes_down_first ? square / 2 : square % 2) * SQUARE + (is_across ? 0 : line)};
  const Place distance = {row, depth};
  local const panel_vec* from =
      panel + vector_in_panel(is_across, side, mine) + vector_in_panel(is_across, side, distance);
  if (is_across) {
    LOAD_SQUARES("", squares, from);
  } else {
    LOAD_SQUARES(".trans", squares, from);
  }
}

INLINE void multiply_block(real* sums, const uint* a, const uint* b) {
#if ARCHITECTURE >= 80
#define MULTIPLY_AS(type)                                                   \
  asm volatile("mma.sync.aligned.m16n8k16.row.col.f32." type "." type       \
               ".f32 {%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, {%0,%1,%2,%3};" \
               : "+f"(sums[0]), "+f"(sums[1]), "+f"(sums[2]), "+f"(sums[3]) \
               : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b[0]), "r"(b[1]))
  if (IS_BFLOAT16(FACTOR_FORMAT)) {
    MULTIPLY_AS("bf16");
  } else {
    MULTIPLY_AS("f16");
  }
#else
  UNROLL for (int part = 0; part < 2; ++part) {
    asm volatile(
        "mma.sync.aligned.m16n8k8.row.col.f32.f16.f16.f32 {%0,%1,%2,%3}, {%4,%5}, {%6}, {%0,%1,%2,%3};"
        : "+f"(sums[0]), "+f"(sums[1]), "+f"(sums[2]), "+f"(sums[3])
        : "r"(a[2 * part]), "r"(a[2 * part + 1]), "r"(b[part]));
  }
#endif
}

INLINE void multiply_panels(Sums* sums, local const Panels* panels) {
  UNROLL for (int depth = 0; depth < DEPTH; depth += BLOCK_DEPTH) {
    uint a[4], b[2 * BLOCKS_ACROSS];
    UNROLL for (int j = 0; j < BLOCKS_ACROSS; j += 2) load_squares(
        b + 2 * j, panels->b, B_IS_ACROSS, TILE_COLS, col_of_block(0), false, j * BLOCK_COLS, depth);
    UNROLL for (int i = 0; i < BLOCKS_DOWN; ++i) {
      load_squares(a, panels->a, A_IS_ACROSS, TILE_ROWS, row_of_block(0), true, i * BLOCK_ROWS, depth);
      UNROLL for (int j = 0; j < BLOCKS_ACROSS; ++j) multiply_block(sums->of[i][j], a, b + 2 * j);
    }
  }
}

#else

#define BLOCK_DEPTH 4

INLINE void multiply_block(real* sums, const real* a, real b) {
#if ARCHITECTURE >= 90
  asm volatile("mma.sync.aligned.m16n8k4.row.col.f64.f64.f64.f64 {%0,%1,%2,%3}, {%4,%5}, {%6}, {%0,%1,%2,%3};"
               : "+d"(sums[0]), "+d"(sums[1]), "+d"(sums[2]), "+d"(sums[3])
               : "d"(a[0]), "d"(a[1]), "d"(b));
#else
  UNROLL for (int part = 0; part < 2; ++part) {
    asm volatile("mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {%0,%1}, {%2}, {%3}, {%0,%1};"
                 : "+d"(sums[2 * part]), "+d"(sums[2 * part + 1])
                 : "d"(a[part]), "d"(b));
  }
#endif
}

INLINE void multiply_panels(Sums* sums, local const Panels* panels) {
  UNROLL for (int depth = 0; depth < DEPTH; depth += BLOCK_DEPTH) {
    real a[2], b[BLOCKS_ACROSS];
    UNROLL for (int j = 0; j < BLOCKS_ACROSS; ++j) b[j] =
        element_of(panels->b, B_IS_ACROSS, TILE_COLS, col_of_block(j) + QUAD, depth + IN_QUAD);
    UNROLL for (int i = 0; i < BLOCKS_DOWN; ++i) {
      UNROLL for (int part = 0; part < 2; ++part) a[part] = element_of(
          panels->a, A_IS_ACROSS, TILE_ROWS, row_of_block(i) + row_in_block(2 * part), depth + IN_QUAD);
      UNROLL for (int j = 0; j < BLOCKS_ACROSS; ++j) multiply_block(sums->of[i][j], a, b[j]);
    }
  }
}

#endif
