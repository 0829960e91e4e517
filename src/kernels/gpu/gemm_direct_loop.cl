// The loop of a work-item that has a tile of OWN_ROWS by OWN_COLS to itself, and uses no local memory. The
// factors are dense, and the host sees to it that such a tile spans fewer than 2^31 reals of one.
#include "kernels/gpu/gemm_source.cl"
#include "kernels/gpu/gemm_sums.cl"

#define MOST_VECTORS MAX(OWN_ROWS, OWN_COLS)

INLINE global const stored* address_of(const Source* source, bool is_across, int row, int depth) {
  const uint ld = source->ld, existing_row = row == 0 || row < source->rows ? row : 0;
  const uint size = STORED_PER_ELEMENT(source->format);
  if (is_across) return source->first + existing_row * ld * size + depth * size;
  return source->first + (existing_row + depth * ld) * size;
}

INLINE void skip_depths(Source* source, bool is_across, uint depths) {
  source->first += (is_across ? 1 : (uint)source->ld) * depths * STORED_PER_ELEMENT(source->format);
}

// Reads `side` rows by LANES depths, in vectors that follow memory.
INLINE void load_block(packed_vec* block, const Source* source, const bool is_across, const int side,
                       bool is_wide) {
#define VECTOR_ADDRESS(n) \
  address_of(source, is_across, is_across ? n : n - n % LANES, is_across ? 0 : n % LANES)
  if (is_wide) {
    FOR_FIRST(n, side, MOST_VECTORS)
      block[n] = load_packed(source->format, VECTOR_ADDRESS(n), /*is_wide=*/true);
  } else {
    FOR_FIRST(n, side, MOST_VECTORS)
      block[n] = load_packed(source->format, VECTOR_ADDRESS(n), /*is_wide=*/false);
  }
}

INLINE void take_depth(Lanes* operands, const packed_vec* block, const Source* source, const bool is_across,
                       const int side, const int depth) {
  FOR_FIRST(row, side, MOST_VECTORS) {
    const Lanes v = {vec_of(source, block[is_across ? row : row - row % LANES + depth])};
    operands[row / LANES].lanes[row % LANES] = v.lanes[is_across ? depth : row % LANES];
  }
}

// The directions are constants, so that transposing costs nothing.
INLINE void add_blocks(Sums* sums, Source* a, const bool a_is_across, Source* b, const bool b_is_across,
                       int count) {
  const bool a_is_wide = IS_WIDE(a->format, a->first, a->ld);
  const bool b_is_wide = IS_WIDE(b->format, b->first, b->ld);
  NO_UNROLL for (; count > 0; --count) {
    packed_vec a_block[MOST_VECTORS], b_block[MOST_VECTORS];
    load_block(a_block, a, a_is_across, OWN_ROWS, a_is_wide);
    load_block(b_block, b, b_is_across, OWN_COLS, b_is_wide);
    skip_depths(a, a_is_across, LANES);
    skip_depths(b, b_is_across, LANES);
    Operands x;
#define ADD_DEPTH(depth)                                       \
  {                                                            \
    take_depth(x.a, a_block, a, a_is_across, OWN_ROWS, depth); \
    take_depth(x.b, b_block, b, b_is_across, OWN_COLS, depth); \
    add_products(sums, &x);                                    \
  }
    REPEAT(LANES, ADD_DEPTH)
  }
}

INLINE void load_depth(Lanes* operands, Source* source, const int side) {
  Element elements[MOST_VECTORS];
  FOR_FIRST(row, side, MOST_VECTORS) {
    elements[row] = load_element(source->format, address_of(source, source->is_across, row, 0), 0);
  }
  FOR_FIRST(row, side, MOST_VECTORS) {
    const value element = element_value(source->format, elements[row]);
    operands[row / LANES].lanes[row % LANES] = value_conjugate_if(source->conjugated, element);
  }
  skip_depths(source, source->is_across, 1);
}

INLINE void add_directly(Sums* sums, const ProductArguments* p, global const stored* a_data,
                         global const stored* b_data, Task task, const BatchItem* item, Span depths) {
  Source a = source_of(a_data, taken_format(p->formats.a), p->first_term.a, kRunsEitherWay, item->a_offset,
                       task.row, task.rows);
  Source b = source_of(b_data, taken_format(p->formats.b), p->first_term.b, kRunsEitherWay, item->b_offset,
                       task.col, task.cols);
  a.first += distance_in(&a, 0, depths.begin);
  b.first += distance_in(&b, 0, depths.begin);
  const int count = count_of(depths);
  // The last depth can be part of a block only if no vector crosses the end of a column.
  const int blocks = p->may_read_ahead ? (uint)MAX(count - p->has_ragged_columns, 0) / LANES : 0;
  if (a.is_across && b.is_across) {
    add_blocks(sums, &a, true, &b, true, blocks);
  } else if (a.is_across) {
    add_blocks(sums, &a, true, &b, false, blocks);
  } else if (b.is_across) {
    add_blocks(sums, &a, false, &b, true, blocks);
  } else {
    add_blocks(sums, &a, false, &b, false, blocks);
  }
  NO_UNROLL for (int depth = blocks * LANES; depth < count; ++depth) {
    Operands x;
    load_depth(x.a, &a, OWN_ROWS);
    load_depth(x.b, &b, OWN_COLS);
    add_products(sums, &x);
  }
}
