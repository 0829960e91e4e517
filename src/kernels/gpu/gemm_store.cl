// The one place where products store their results: C = alpha * sums + beta * C, or a slice's partial sums.
#include "kernels/gpu/gemm_task.cl"

// Only a tile that lies on an edge of C or of its triangle, or is misaligned, tests its lanes.
enum { kStoreWhole, kStoreLanes, kStorePartial };

// One tile of C. Rows and columns count from its corner.
typedef struct {
  Index offset, ld;
  value alpha, beta;
  int rows, cols;
  Span descents;
  int real_descent;
  int partial_offset, partial_ld;
  int is_needed, is_partial, continues;
} Tile;

typedef struct {
  global stored* c_data;
  global vec* partials;
  Tile tile;
  int format;
} Output;

// In terms of PRODUCT_PARAMETERS. Not a function, since NVIDIA's compiler copies a struct's padding through
// the stack.
#define OUTPUT_FOR(tile_of_task) \
  { .c_data = c_data, .partials = partials, .tile = tile_of_task, .format = taken_format(p.formats.c) }

INLINE int partial_offset_of(const ProductArguments* p, Task task) {
  const int matrix = task.item * p->partials.slices + task.slice;
  return matrix * p->partials.stride + task.col * p->partials.ld + (uint)task.row / LANES;
}

INLINE Tile tile_of_c(const ProductArguments* p, Task task, const BatchItem* item) {
  const int descent = task.row - task.col;
  Tile tile;
  tile.offset = p->c.offset + item->c_offset + (uint)task.col * p->c.ld + (uint)task.row;
  tile.ld = p->c.ld;
  tile.alpha = decode(item->alpha);
  tile.beta = p->c.continues ? ONE : decode(item->beta);
  tile.rows = task.rows;
  tile.cols = task.cols;
  tile.descents = span(p->c.least_descent - descent, p->c.descent_end - descent);
  tile.real_descent = p->c.real_descent - descent;
  tile.partial_offset = partial_offset_of(p, task);
  tile.partial_ld = p->partials.ld;
  tile.is_needed = task.rows > 0 && !(is_zero(tile.alpha) && is_one(tile.beta));
  tile.is_partial = p->is_partial;
  tile.continues = p->c.continues;
  return tile;
}

INLINE bool is_whole(const Output* out, int rows, int cols) {
  const Tile* tile = &out->tile;
  return (tile->rows == rows) & (tile->cols == cols) & (tile->descents.begin <= -cols) &
         (tile->descents.end > rows) &
         IS_WIDE(out->format, out->c_data + tile->offset * STORED_PER_ELEMENT(out->format), tile->ld);
}

// Enough for the loads of C to overlap, and few enough to leave registers.
#define STORED_TOGETHER 4

// Sums for LANES rows of one column.
typedef struct {
  int row, col;
  vec sums;
} Result;

INLINE void store_partial(const Output* out, Result result) {
  if (result.row >= out->tile.rows || result.col >= out->tile.cols) return;
  global vec* partial = out->partials + (uint)(out->tile.partial_offset + result.col * out->tile.partial_ld +
                                               (uint)result.row / LANES);
  *partial = result.sums + (out->tile.continues ? *partial : (vec)(0));
}

INLINE global stored* address_in(const Output* out, Result result) {
  return out->c_data + (out->tile.offset + (uint)result.col * out->tile.ld + (uint)result.row) *
                           STORED_PER_ELEMENT(out->format);
}

INLINE Span lanes_in(const Output* out, Result result) {
  const int end = result.col < out->tile.cols ? MIN(out->tile.rows, result.col + out->tile.descents.end) : 0;
  return span(result.col + out->tile.descents.begin - result.row, end - result.row);
}

INLINE packed_vec load_old(const Output* out, Result result, const int way) {
  if (way == kStoreWhole) return load_packed(out->format, address_in(out, result), /*is_wide=*/true);
  return load_lanes(out->format, address_in(out, result), lanes_in(out, result));
}

INLINE void store_new(const Output* out, Result result, vec updated, const int way) {
  if (way == kStoreWhole) {
    store_wide(out->format, address_in(out, result), packed_from_vec(out->format, updated));
    return;
  }
  Lanes v = {updated};
  UNROLL for (int lane = 0; lane < LANES; ++lane) {
    if (result.row + lane - result.col == out->tile.real_descent)
      v.lanes[lane] = without_imaginary(v.lanes[lane]);
  }
  store_lanes(out->format, address_in(out, result), lanes_in(out, result),
              packed_from_vec(out->format, v.whole));
}

// `count` is a constant, at most STORED_TOGETHER, and `way` suits the output. With beta zero, C is not read.
INLINE void store_results(const Output* out, const Result* results, const int count, const int way) {
#define FOR_EACH_RESULT(n) FOR_FIRST(n, count, STORED_TOGETHER)
  if (way == kStorePartial) {
    FOR_EACH_RESULT(n) store_partial(out, results[n]);
    return;
  }
  vec updated[STORED_TOGETHER];
  FOR_EACH_RESULT(n) updated[n] = vec_scale(out->tile.alpha, results[n].sums);
  if (!is_zero(out->tile.beta)) {
    packed_vec old[STORED_TOGETHER];
    FOR_EACH_RESULT(n) old[n] = load_old(out, results[n], way);
    FOR_EACH_RESULT(n) updated[n] += vec_scale(out->tile.beta, vec_from_packed(out->format, old[n]));
  }
  FOR_EACH_RESULT(n) store_new(out, results[n], updated[n], way);
}
