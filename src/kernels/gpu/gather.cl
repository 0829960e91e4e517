// B = alpha A, where B is plain. With alpha zero, A is not read.
#include "kernels/common/matrix.cl"
#include "kernels/gpu/tiles.cl"

INLINE value scaled_element(const GatherArguments* a, global const stored* a_data, Index row, Index col) {
  const value alpha = decode(a->alpha);
  if (is_zero(alpha)) return ZERO;
  return value_scale(
      alpha, value_conjugate_if(a->a.conjugated, value_load(a_data, dense_position(&a->a, row, col))));
}

// A transposed A comes through squares of SIDE by SIDE in local memory, so that reads and writes both follow
// memory. The spare column keeps the two directions in different banks.
kernel void gather(GatherArguments a, global const stored* a_data, global stored* b_data) {
#if SIDE > 0
  local value square[SIDE][SIDE + 1];
  const Index squares_down = ceil_div(a.b.rows, SIDE);
  FOR_EACH_OF_OURS(number, squares_down * ceil_div(a.b.cols, SIDE)) {
    const Index row = number % squares_down * SIDE;
    const Index col = number / squares_down * SIDE;
    for (int e = LOCAL_ID; e < SIDE * SIDE; e += LOCAL_SIZE) {
      const int i = e / SIDE, j = e % SIDE;
      if (row + i < a.b.rows && col + j < a.b.cols)
        square[i][j] = scaled_element(&a, a_data, row + i, col + j);
    }
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    for (int e = LOCAL_ID; e < SIDE * SIDE; e += LOCAL_SIZE) {
      const int i = e % SIDE, j = e / SIDE;
      if (row + i < a.b.rows && col + j < a.b.cols)
        value_store(b_data, dense_position(&a.b, row + i, col + j), square[i][j]);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
  }
#else
  FOR_EACH_OF_OURS(tile, tile_count(a.tiling, a.b.rows, a.b.cols)) {
    const Strip strip = strip_of(a.tiling, a.b.rows, a.b.cols, tile);
    FOR_EACH_COLUMN(j, strip) {
      value_store(b_data, dense_position(&a.b, strip.row, j), scaled_element(&a, a_data, strip.row, j));
    }
  }
#endif
}
