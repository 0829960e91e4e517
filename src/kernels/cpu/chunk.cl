// Bringing B to the tiles a chunk of columns at a time, whatever its structure.
#include "kernels/cpu/pack.cl"
#include "kernels/cpu/stream.cl"
#include "kernels/cpu/tile.cl"

// Makes a chunk ready for its tiles: where it lies if it may be, or else packed.
INLINE TileColumns load_chunk(local vec* chunk, global const stored* data, const Matrix* m, Range depths,
                              Range cols, bool must_copy) {
  const int region = region_of(m, depths, cols);
  if (!must_copy && (region == kAllStored || (region == kNoneStored && m->mirror != kMirrorZeros))) {
    Matrix source = region == kAllStored ? *m : transposed(*m);
    source.conjugated = is_mirror_conjugated(m, source.transposed);
    if (can_read_columns_in_place(&source)) return columns_in_place(data, &source, depths.begin, cols.begin);
  }
  const Panels panels = chunk_panels(chunk);
  pack(&panels, data, m, depths, cols);
  return packed_columns(chunk);
}

#define STORED_PER_LINE ((int)(CACHE_LINE / sizeof(stored)))

// Walks the cache lines of a block that will be needed next, a few between each two tiles.
typedef struct {
  global const stored* run;
  Index run_stride;
  int runs, run_length, position, lines_per_turn;
} NextChunk;

// A smaller matrix is in the second-level cache, or soon will be.
#define LEAST_BYTES_TO_LOOK_AHEAD (256 << 10)

// Whether memory runs along the rows of a block. In a mirrored matrix that is judged at the block's middle.
INLINE bool is_stored_across(const Matrix* m, Range rows, Range cols) {
  if (m->mirror == kMirrorZeros) return m->transposed;
  return !is_stored(m, (rows.begin + rows.end) / 2, (cols.begin + cols.end) / 2);
}

INLINE NextChunk next_chunk(global const stored* data, const Matrix* m, Range rows, Range cols, int turns) {
  const bool is_across = is_stored_across(m, rows, cols);
  const Range along = is_across ? cols : rows;
  const Range runs = is_across ? rows : cols;
  const int size = STORED_PER_ELEMENT(m->format);
  NextChunk ahead = {.run = data + (m->offset + runs.begin * m->ld + along.begin) * size,
                     .run_stride = m->ld * size};
  const bool is_large = m->rows * m->cols > LEAST_BYTES_TO_LOOK_AHEAD / (Index)sizeof(value);
  ahead.runs = is_large && !is_empty(along) ? size_of(runs) : 0;
  ahead.run_length = size_of(along) * size + STORED_PER_LINE - 1;
  if (ahead.runs > 0)
    ahead.lines_per_turn = ahead.runs * (ahead.run_length / STORED_PER_LINE + 1) / turns + 1;
  return ahead;
}

INLINE void fetch_some(NextChunk* ahead) {
  NO_UNROLL for (int line = 0; line < ahead->lines_per_turn && ahead->runs > 0; ++line) {
    PREFETCH_FAR(ahead->run + ahead->position);
    ahead->position += STORED_PER_LINE;
    if (ahead->position < ahead->run_length) continue;
    ahead->position = 0;
    ahead->run += ahead->run_stride;
    --ahead->runs;
  }
}
