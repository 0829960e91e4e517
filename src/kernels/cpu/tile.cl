// The register tile that all of level 3 runs on: TILE_VECTORS vectors down by TILE_COLS columns across.
// It is real arithmetic in every precision. A complex A is packed doubled, and a complex B read as reals.
#include "kernels/cpu/line.cl"
#include "kernels/cpu/pack.cl"

#define TILE_ROWS (TILE_VECTORS * LANES)

// A is packed BLOCK_ROWS by DEPTH, for the second-level cache. B is packed DEPTH by CHUNK_COLS, column by
// column; the spare vector keeps its columns out of each other's cache sets.
#define A_PANEL_VECTORS (TILE_VECTORS * DEPTH * PARTS)
#define A_BLOCK_VECTORS (BLOCK_ROWS / TILE_ROWS * A_PANEL_VECTORS)
#define B_COLUMN_VECTORS (DEPTH / LANES + 1)
#define B_CHUNK_VECTORS (B_COLUMN_VECTORS * CHUNK_COLS)

INLINE Panels a_panels(local vec* data) {
  const Panels panels = {
      .data = data, .height = TILE_VECTORS, .panel_stride = A_PANEL_VECTORS, .doubled = true};
  return panels;
}

// Columns past the matrix are computed and dropped. Zeros keep stale subnormals from slowing that down.
INLINE void pack_chunk(local vec* chunk, global const stored* data, const Matrix* m, Range depths,
                       Range cols) {
  const Panels panels = {.data = chunk, .height = B_COLUMN_VECTORS};
  pack(&panels, data, m, depths, cols);
  for (int j = size_of(cols); j % TILE_COLS != 0; ++j)
    clear_line((local value*)(chunk + j * B_COLUMN_VECTORS), size_of(depths));
}

// Columns of B, from the first of the packed depths.
typedef struct {
  local const real* first;
  Index stride;
} TileColumns;

INLINE TileColumns skip_columns(TileColumns columns, Index count) {
  columns.first += count * columns.stride;
  return columns;
}

// A plain B already has the packed layout, and on a processor local and global addresses are of one kind.
INLINE bool needs_packing(const Matrix* m, Range depths, Range cols) {
  return !CLANG_ON_CPU || HALF || m->transposed || (COMPLEX && m->conjugated) || m->mirror != kMirrorZeros ||
         m->unit_diagonal || size_of(cols) % TILE_COLS != 0 || !is_stored(m, depths.end - 1, cols.begin) ||
         !is_stored(m, depths.begin, cols.end - 1);
}

// Makes a chunk of B ready for its tiles: where it lies if it may be, or else packed.
INLINE TileColumns load_chunk(local vec* chunk, global const stored* data, const Matrix* m, Range depths,
                              Range cols, bool must_copy) {
  if (must_copy || needs_packing(m, depths, cols)) {
    pack_chunk(chunk, data, m, depths, cols);
    const TileColumns packed = {.first = (local const real*)chunk, .stride = B_COLUMN_VECTORS * WIDTH};
    return packed;
  }
  const TileColumns in_place = {
      .first = (local const real*)(size_t)(data + dense_position(m, depths.begin, cols.begin) * PARTS),
      .stride = m->ld * PARTS};
  return in_place;
}

enum { kTileAssign, kTileAdd, kTileSubtract };

// `vectors` is a constant, so that the sums stay in registers.
INLINE void multiply_vectors(const int vectors, local const vec* a, TileColumns b, int steps, local vec* out,
                             int out_stride, int mode) {
  vec sums[TILE_COLS][TILE_VECTORS];
  UNROLL for (int j = 0; j < TILE_COLS; ++j) {
    FOR_FIRST(v, vectors, TILE_VECTORS) sums[j][v] = (vec)(0);
  }
  UNROLL_2 for (int p = 0; p < steps; ++p, a += TILE_VECTORS, ++b.first) {
    UNROLL for (int j = 0; j < TILE_COLS; ++j) {
      const real factor = b.first[j * b.stride];
      FOR_FIRST(v, vectors, TILE_VECTORS) sums[j][v] += a[v] * factor;
    }
  }
  const real sign = mode == kTileSubtract ? -1 : 1;
  UNROLL for (int j = 0; j < TILE_COLS; ++j) {
    FOR_FIRST(v, vectors, TILE_VECTORS) {
      local vec* target = out + j * out_stride + v;
      *target = mode == kTileAssign ? sums[j][v] : *target + sign * sums[j][v];
    }
  }
}

// Multiplies `rows` rows of a panel of A by TILE_COLS columns of B, over some of the packed depth.
OUTLINE void multiply_tile(int rows, local const vec* panel, TileColumns b, Range depths, local vec* out,
                           int out_stride, int mode) {
  local const vec* a = panel + depths.begin * PARTS * TILE_VECTORS;
  b.first += depths.begin * PARTS;
  const int steps = size_of(depths) * PARTS;
  if (rows > TILE_ROWS - LANES) {
    multiply_vectors(TILE_VECTORS, a, b, steps, out, out_stride, mode);
    return;
  }
  NO_UNROLL for (int v = 0; v * LANES < rows; ++v)
      multiply_vectors(1, a + v, b, steps, out + v, out_stride, mode);
}

INLINE Range relative_to(Index origin, Range part) { return range(part.begin - origin, part.end - origin); }

// The step that cuts `size` into the fewest pieces of at most `most`, all about equal.
INLINE Index even_step(Index size, Index most, Index grain) {
  if (size <= most) return most;
  return ceil_div(ceil_div(size, ceil_div(size, most)), grain) * grain;
}

// Walks the cache lines of a block that will be packed next, a few between each two tiles.
typedef struct {
  global const stored* run;
  Index run_stride;
  int runs, run_length, position, lines_per_turn;
} Lookahead;

#define CACHE_LINE_BYTES 64
#define CACHE_LINE ((int)(CACHE_LINE_BYTES / sizeof(stored)))

INLINE Lookahead look_ahead(global const stored* data, const Matrix* m, Range rows, Range cols, int turns) {
  const bool is_across = is_stored_across(m, rows, cols);
  const Range along = is_across ? cols : rows;
  const Range runs = is_across ? rows : cols;
  Lookahead ahead = {.run = data + (m->offset + runs.begin * m->ld + along.begin) * PARTS,
                     .run_stride = m->ld * PARTS};
  ahead.runs = is_empty(along) ? 0 : size_of(runs);
  ahead.run_length = size_of(along) * PARTS + CACHE_LINE - 1;
  if (ahead.runs > 0) ahead.lines_per_turn = ahead.runs * (ahead.run_length / CACHE_LINE + 1) / turns + 1;
  return ahead;
}

INLINE void fetch_some(Lookahead* ahead) {
  NO_UNROLL for (int line = 0; line < ahead->lines_per_turn && ahead->runs > 0; ++line) {
    PREFETCH_FAR(ahead->run + ahead->position);
    ahead->position += CACHE_LINE;
    if (ahead->position < ahead->run_length) continue;
    ahead->position = 0;
    ahead->run += ahead->run_stride;
    --ahead->runs;
  }
}
