// C = alpha A B + beta C, where B has only a few columns. Packing A would cost as much as multiplying it, so
// it streams through the registers in the order of its memory, and the sums stay in local memory.
#include "kernels/cpu/arguments.h"
#include "kernels/cpu/gemm/micro_kernel.clh"
#include "kernels/cpu/support/compensated_sum.clh"
#include "kernels/cpu/support/line.clh"
#include "kernels/cpu/support/panels.clh"

#define A_SIZE STORED_PER_ELEMENT(STREAMED_FORMAT)

// Columns of a plain A that stream side by side.
#define STREAMS 16
#define A_PREFETCH_BYTES 512

// B is packed this much at a time, to stay in the first-level cache.
#define MOST_FACTOR_BYTES (32 << 10)
#define FACTOR_VECTORS MIN(ARRAY_VECTORS, MOST_FACTOR_BYTES / (int)sizeof(vec))

typedef struct {
  local vec *factors, *sums, *totals, *spare;
  int cols, factor_stride, sum_stride;  // The strides count vectors.
} Skinny;

INLINE TileColumns factors_from(const Skinny* s, int depth, int col) {
  const TileColumns columns = {
      .first = (local const real*)(s->factors + col * s->factor_stride) + depth * PARTS,
      .step = ALONG_DEPTH ? WIDTH : PARTS,
      .stride = s->factor_stride * WIDTH};
  return columns;
}

// `a` is a whole number of vectors high.
INLINE void add_down_columns(const Skinny* s, global const stored* data, const Block* a) {
  TileProduct tile = {.a = {.step = a->ld * A_SIZE, .prefetch_distance = A_PREFETCH_BYTES / sizeof(stored)}};
  const int vectors = a->rows / LANES;
  NO_UNROLL for (int depth = 0; depth < a->cols; depth += STREAMS) {
    tile.steps = MIN(STREAMS, a->cols - depth);
    NO_UNROLL for (int v = 0; v < vectors; v += TILE_VECTORS) {
      tile.a.first = data + (a->first + depth * a->ld + v * LANES) * A_SIZE;
      tile.vectors = MIN(TILE_VECTORS, vectors - v);
      NO_UNROLL for (int col = 0; col < s->cols; col += TILE_COLS) {
        tile.b = factors_from(s, depth, col);
        tile.cols = MIN(TILE_COLS, s->cols - col);
        tile.c = local_target(s->sums + col * s->sum_stride + v, s->sum_stride, /*alpha=*/1, /*beta=*/1);
        multiply_tile(&tile);
      }
    }
  }
}

// Each tile prefetches the next one's rows.
INLINE void add_along_rows(const Skinny* s, global const stored* data, const Block* a) {
  TileProduct tile = {.a = {.step = LANES * A_SIZE,
                            .stride = a->ld * A_SIZE,
                            .prefetch_distance = TILE_VECTORS * a->ld * A_SIZE},
                      .c = local_target(s->spare, TILE_VECTORS, /*alpha=*/1, /*beta=*/0),
                      .steps = a->cols / LANES};
  const int tail = a->cols % LANES;
  NO_UNROLL for (int row = 0; row < a->rows; row += TILE_VECTORS) {
    tile.a.first = data + (a->first + row * a->ld) * A_SIZE;
    tile.vectors = MIN(TILE_VECTORS, a->rows - row);
    NO_UNROLL for (int col = 0; col < s->cols; col += TILE_COLS) {
      tile.b = factors_from(s, 0, col);
      tile.cols = MIN(TILE_COLS, s->cols - col);
      multiply_tile(&tile);
      NO_UNROLL for (int v = 0; v < tile.vectors; ++v) {
        const vec last = vec_load_first(STREAMED_FORMAT, tile.a.first, v * a->ld + tile.steps * LANES, tail);
        NO_UNROLL for (int j = 0; j < tile.cols; ++j) {
          vec sum = s->spare[j * TILE_VECTORS + v];
          if (tail > 0) sum += vec_multiply(last, s->factors[(col + j) * s->factor_stride + tile.steps]);
          ((local value*)(s->sums + (col + j) * s->sum_stride))[row + v] += sum_lanes(sum);
        }
      }
    }
  }
}

// A conjugated A is applied as conj(A conj(B)).
INLINE void sum_rows(const Skinny* s, const SkinnyArguments* a, global const stored* a_data,
                     global const stored* b_data, Range rows) {
  const Range all = range(0, col_count(&a->a));
  const int sum_count = s->cols * s->sum_stride * LANES;
  const bool is_long = COMPENSATES && all.end > RUN_LENGTH * STREAMS;
  clear_line((local value*)s->sums, sum_count);
  if (is_long) clear_line((local value*)s->totals, sum_count);
  const Index depth_step = even_step(all.end, (s->factor_stride - 1) * LANES, LANES);
  FOR_EACH_PIECE(depths, all, depth_step) {
    const Panels panels = {.data = s->factors, .height = s->factor_stride};
    Block b = block_of(&a->b, depths, range(0, s->cols));
    b.conjugated ^= a->a.conjugated;
    pack_block(&panels, b_data, &b);
    const Block block = block_of(&a->a, rows, depths);
    if (ALONG_DEPTH) {
      add_along_rows(s, a_data, &block);
    } else {
      add_down_columns(s, a_data, &block);
    }
    if (is_long) compensate((local value*)s->sums, (local value*)s->totals, sum_count);
  }
  if (is_long) add_totals((local value*)s->sums, (local value*)s->totals, sum_count);
}

// A has at least LANES rows.
OUTLINE void multiply_part(const SkinnyArguments* arguments, const Skinny* arrays,
                           global const stored* a_data, global const stored* b_data, global stored* c_data,
                           Index part, Index parts) {
  const SkinnyArguments a = *arguments;
  Skinny s = *arrays;
  s.cols = col_count(&a.c);
  // Odd strides keep the columns out of each other's cache sets.
  s.factor_stride = (FACTOR_VECTORS / s.cols - 1) | 1;
  const Index all_rows = row_count(&a.c);
  const Index most_rows = MIN(ARRAY_VECTORS / s.cols - 1, all_rows / LANES) * LANES;
  const Range owned = share(all_rows, part, parts, LANES, kFlat);
  const Index row_step = even_step(size_of(owned), most_rows, LANES);
  FOR_EACH_PIECE(rows, owned, row_step) {
    // The last piece starts earlier, so as to be whole vectors. The rows that it gains are dropped.
    const int vectors = ceil_div(size_of(rows), LANES);
    const Range summed = ALONG_DEPTH ? rows : range(rows.end - vectors * LANES, rows.end);
    s.sum_stride = vectors | 1;
    sum_rows(&s, &a, a_data, b_data, summed);
    NO_UNROLL for (int j = 0; j < s.cols; ++j) {
      const Vector column = {.offset = dense_position(&a.c, 0, j),
                             .inc = a.c.transposed ? a.c.ld : 1,
                             .conjugated = a.a.conjugated,
                             .format = a.c.format};
      update_from_line(c_data, column, rows, decode(a.alpha),
                       (local value*)(s.sums + j * s.sum_stride) + (rows.begin - summed.begin),
                       decode(a.beta));
    }
  }
}

kernel void gemm_skinny(SkinnyArguments a, global const stored* a_data, global const stored* b_data,
                        global stored* c_data) {
  local vec factors[FACTOR_VECTORS];
  local vec sums[ARRAY_VECTORS];
  local vec totals[COMPENSATES ? ARRAY_VECTORS : 1];
  local vec spare[TILE_VECTORS * TILE_COLS];
  ALONE_IN_GROUP;
  const Skinny arrays = {.factors = factors, .sums = sums, .totals = totals, .spare = spare};
  multiply_part(&a, &arrays, a_data, b_data, c_data, get_group_id(0), get_num_groups(0));
}
