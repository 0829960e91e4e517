// The one place where products store their results: C = alpha * sums + beta * C, or a slice's partial sums.
#include "kernels/gpu/gemm_task.cl"

// Only a tile that lies on an edge of C or of its triangle, or is misaligned, tests its lanes.
enum { kStoreWhole, kStoreLanes, kStorePartial };

// One tile of C. Rows and columns count from its corner.
typedef struct {
  global stored* first;
  Index ld;
  int rows, cols;
  Span descents;     // The values of row - column that are stored,
  int real_descent;  // and the one where imaginary parts are dropped.
  value alpha, beta;
  global vec* partials;
  int partial_ld;
  bool is_needed, is_partial, is_whole, continues;
} Output;

INLINE global vec* partials_of(const ProductArguments* p, global vec* partials, Task task) {
  const int matrix = task.item * (int)p->partials.slices + task.slice;
  return partials + (matrix * (int)p->partials.stride + task.col * (int)p->partials.ld + task.row / LANES);
}

INLINE Output output_of(const ProductArguments* p, global stored* c_data, global vec* partials,
                        global const BatchItem* table, Task task) {
  const BatchItem item = item_of(p, table, task);
  const Index row = first_row_of(p, task), col = first_col_of(p, task);
  Output out;
  out.first = c_data + (p->c.offset + item.c_offset + col * p->c.ld + row) * PARTS;
  out.ld = p->c.ld;
  out.alpha = decode(item.alpha);
  out.beta = p->continues ? ONE : decode(item.beta);
  out.rows = task.rows;
  out.cols = task.cols;
  out.descents = span(narrowed(col - row - p->c.above), narrowed(col - row + p->c.below + 1));
  out.real_descent = p->is_c_hermitian ? narrowed(col - row) : FAR;
  out.partials = partials_of(p, partials, task);
  out.partial_ld = (int)p->partials.ld;
  out.continues = p->continues;
  out.is_whole = task.rows == TILE_ROWS && task.cols == TILE_COLS && IS_WIDE(out.first, out.ld) &&
                 out.descents.begin <= -TILE_COLS && out.descents.end > TILE_ROWS;
  out.is_partial = p->is_partial;
  out.is_needed = task.rows > 0 && !(is_zero(out.alpha) && is_one(out.beta));
  return out;
}

// Enough for the loads of C to overlap, and few enough to leave registers.
#define STORED_TOGETHER 4

// Sums for LANES rows of one column.
typedef struct {
  int row, col;
  vec sums;
} Result;

INLINE void store_partial(const Output* out, Result result) {
  if (result.row >= out->rows || result.col >= out->cols) return;
  global vec* partial = out->partials + (result.col * out->partial_ld + (uint)result.row / LANES);
  *partial = result.sums + (out->continues ? *partial : (vec)(0));
}

INLINE global stored* address_in(const Output* out, Result result) {
  return out->first + ((uint)result.col * out->ld + (uint)result.row) * PARTS;
}

INLINE Span lanes_in(const Output* out, Result result) {
  const int end = result.col < out->cols ? MIN(out->rows, result.col + out->descents.end) : 0;
  return span(result.col + out->descents.begin - result.row, end - result.row);
}

INLINE packed_vec load_old(const Output* out, Result result, const int way) {
  if (way == kStoreWhole) return LOAD_WIDE(address_in(out, result));
  return load_lanes(address_in(out, result), lanes_in(out, result));
}

INLINE void store_new(const Output* out, Result result, vec updated, const int way) {
  if (way == kStoreWhole) {
    STORE_WIDE(address_in(out, result), PACK(stored_from_vec(updated)));
    return;
  }
  Lanes v = {updated};
  UNROLL for (int lane = 0; lane < LANES; ++lane) {
    if (result.row + lane - result.col == out->real_descent) v.lanes[lane] = without_imaginary(v.lanes[lane]);
  }
  store_lanes(address_in(out, result), lanes_in(out, result), PACK(stored_from_vec(v.whole)));
}

// `count` is a constant, at most STORED_TOGETHER, and `way` suits the output. With beta zero, C is not read.
INLINE void store_results(const Output* out, const Result* results, const int count, const int way) {
#define FOR_EACH_RESULT(n) FOR_FIRST(n, count, STORED_TOGETHER)
  if (way == kStorePartial) {
    FOR_EACH_RESULT(n) store_partial(out, results[n]);
    return;
  }
  vec updated[STORED_TOGETHER];
  FOR_EACH_RESULT(n) updated[n] = vec_scale(out->alpha, results[n].sums);
  if (!is_zero(out->beta)) {
    packed_vec old[STORED_TOGETHER];
    FOR_EACH_RESULT(n) old[n] = load_old(out, results[n], way);
    FOR_EACH_RESULT(n) updated[n] += vec_scale(out->beta, vec_from_stored(UNPACK(old[n])));
  }
  FOR_EACH_RESULT(n) store_new(out, results[n], updated[n], way);
}
