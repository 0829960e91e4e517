#include "kernels/common/division.cl"
#include "kernels/common/matrix.cl"
#include "kernels/gpu/tiles.cl"

// Solves A X = alpha B in place by substitution, for A in any storage. A group is `block` unknowns down by
// some right-hand sides across. It takes one block of unknowns after another: each work-item subtracts what
// the earlier blocks contribute, and then the group substitutes within the block.
kernel void solve(SolveArguments a, global const stored* a_data, global stored* x) {
  local value triangle[BLOCK][BLOCK + 1];
  local value solved[GROUP];
  const int block = MIN(BLOCK, LOCAL_SIZE);
  const int across = LOCAL_SIZE / block;
  const int lane = LOCAL_ID % block;
  const Index n = a.a.rows;
  const Index blocks = ceil_div(n, block);
  const bool is_forward = (a.a.above == 0) != a.a.transposed;
  const Index band = MAX(a.a.below, a.a.above);

  FOR_EACH_OF_OURS(task, ceil_div(col_count(&a.x), across)) {
    const Index col = task * across + LOCAL_ID / block;
    for (Index b = 0; b < blocks; ++b) {
      const Index first = (is_forward ? b : blocks - 1 - b) * block;
      const int count = MIN(block, n - first);
      const Index i = first + lane;
      const bool is_active = lane < count && col < col_count(&a.x);
      for (int j = LOCAL_ID / block; j < count && lane < count; j += across)
        triangle[j][lane] = matrix_element(a_data, &a.a, i, first + j);
      value sum = ZERO;
      if (is_active) {
        sum = value_scale(decode(a.alpha), value_load(x, dense_position(&a.x, i, col)));
        const Range earlier = intersect(reach_of_rows(&a.a, range(i, i + 1)),
                                        is_forward ? range(0, first) : range(first + count, n));
        for (Index j = earlier.begin; j < earlier.end; ++j) {
          sum -= value_times(matrix_element(a_data, &a.a, i, j), value_load(x, dense_position(&a.x, j, col)));
        }
      }
      barrier(CLK_LOCAL_MEM_FENCE);

      for (int step = 0; step < count; ++step) {
        const int j = is_forward ? step : count - 1 - step;
        if (is_active && lane == j)
          solved[LOCAL_ID] = a.a.unit_diagonal ? sum : value_divide(sum, triangle[j][j]);
        barrier(CLK_LOCAL_MEM_FENCE);
        const int distance = is_forward ? lane - j : j - lane;
        if (is_active && distance > 0 && distance <= band)
          sum -= value_times(triangle[j][lane], solved[LOCAL_ID - lane + j]);
      }
      if (is_active) value_store(x, dense_position(&a.x, i, col), solved[LOCAL_ID]);
      barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    }
  }
}
