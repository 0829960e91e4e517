// One vector of rows of a few stored columns, which is the arithmetic of every product of a matrix and a
// vector:
//   scatter: sums[i] += A(i, j) * inputs[j]        collect: sums[j] += A(i, j) * inputs[i]
// A mirrored matrix does both at once, and so is read only once. Only stored elements are read or multiplied.
#include "kernels/cpu/masked.cl"
#include "kernels/cpu/stream.cl"

// How the matrix is stored.
#ifndef FORMAT
#define FORMAT kFormatOwn
#endif

#define IS_NARROW (HALF && !IS_FLOAT(FORMAT))
#define IS_AVX_512 (sizeof(vec) == 64)
#define IS_MIRRORED (FORM == kMatvecMirrored)
#define CAN_SCATTER (FORM != kMatvecTransposed)
#define CAN_COLLECT (FORM != kMatvecPlain)

// As many columns at a time as have their sums and inputs in registers. Narrow ones are always prefetched
// with AVX-512, and then four streams are faster than eight.
#define TAKES_FEW_COLUMNS (IS_AVX_512 ? IS_NARROW || (COMPLEX && IS_MIRRORED) : COMPLEX || IS_MIRRORED)
#define SWEEP_COLUMNS (TAKES_FEW_COLUMNS ? 4 : 8)

typedef struct {
  global const stored* data[SWEEP_COLUMNS];
  value inputs[SWEEP_COLUMNS];
  vec straight[SWEEP_COLUMNS], across[SWEEP_COLUMNS];
} Columns;

INLINE void start_column(Columns* columns, int c, global const stored* data, Index start, value input) {
  columns->data[c] = data + start * STORED_PER_ELEMENT(FORMAT);
  CONCEAL(columns->data[c]);
  columns->inputs[c] = input;
  columns->straight[c] = (vec)(0);
  columns->across[c] = (vec)(0);
}

// Which lanes of a step hold stored elements.
enum { kEveryLane, kSameLanes, kSlantedLanes };
typedef struct {
  int kind;
  vec_mask lanes;  // The same for each column, or if they are slanted, each lane's first column,
  int span;        // from which it is stored in this many.
} Edges;

#define UNSIGNED_MASK JOIN(JOIN(u, REAL_SIZED_INT), WIDTH)
INLINE vec_mask lanes_in_column(Edges edges, int c) {
  if (edges.kind == kEveryLane) return (vec_mask)(-1);
  if (edges.kind == kSameLanes) return edges.lanes;
  // One comparison without signs tests both ends.
  return JOIN(as_, UNSIGNED_MASK)(c - edges.lanes) < (UNSIGNED_MASK)(edges.span);
}

// Collects with `inputs`, and gives `sums` with what is scattered.
INLINE vec multiply_step(Columns* columns, const int count, Index i, Edges edges, vec inputs, vec sums) {
  // A second chain of additions: the imaginary parts, or else every other column.
  vec more_sums = (vec)(0);
  FOR_FIRST(c, count, SWEEP_COLUMNS) {
    const vec_mask is_there = lanes_in_column(edges, c);
    const vec elements = edges.kind == kEveryLane ? vec_load_as(FORMAT, columns->data[c], i)
                                                  : vec_load_where_as(FORMAT, columns->data[c], i, is_there);
    const value input = columns->inputs[c];
#define ADD_THERE(sum, factor) sum = CHOOSE(is_there, sum + elements * (factor), sum)
    if (CAN_SCATTER && (COMPLEX || c % 2 == 0)) ADD_THERE(sums, real_part(input));
    if (CAN_SCATTER && (COMPLEX || c % 2 == 1))
      ADD_THERE(more_sums, COMPLEX ? imaginary_part(input) : real_part(input));
    if (CAN_COLLECT) ADD_THERE(columns->straight[c], inputs);
    if (CAN_COLLECT && COMPLEX) ADD_THERE(columns->across[c], crossed(inputs));
  }
#if COMPLEX
  more_sums = times_i(more_sums);
#endif
  return sums + more_sums;
}

// The first SWEEP_COLUMNS lanes are what each column has collected.
typedef union {
  vec vectors[SWEEP_COLUMNS];
  value lanes[SWEEP_COLUMNS * LANES];
} Collected;

// Left to itself, the compiler adds neighbouring lanes of half a 512-bit vector at a time, in twice the
// instructions.
#if CLANG_ON_CPU && defined(__AVX512F__) && VECTOR_BITS == 512
#define KEEP_WHOLE(v) __asm__("" : "+v"(v))
#else
#define KEEP_WHOLE(v) (void)(v)
#endif

// Adds up each column's lanes, for all the columns together: every round halves the lanes that a column has.
INLINE void collect_columns(Collected* sums, const Columns* columns, bool conjugate) {
  UNROLL for (int c = 0; c < SWEEP_COLUMNS; ++c) {
    sums->vectors[c] = lane_products(columns->straight[c], columns->across[c], conjugate);
  }
#if LANES > 1
  UNROLL for (int round = 1; round < LANES; round *= 2) {
    FOR_FIRST(c, MAX(1, SWEEP_COLUMNS / round / 2), SWEEP_COLUMNS / 2) {
      const vec a = sums->vectors[2 * c];
      const vec b = sums->vectors[round < SWEEP_COLUMNS ? 2 * c + 1 : 0];
      vec even = EVEN_LANES(a, b);
      KEEP_WHOLE(even);
      sums->vectors[c] = even + ODD_LANES(a, b);
    }
  }
#endif
}
