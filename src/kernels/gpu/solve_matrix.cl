// Solves A X = alpha B in place, for a full triangle of a few blocks. A task is SIDES columns of X. For each
// block of unknowns the group stages the squares of A beside it, each with its rows of X, and last the
// triangle.
#include "kernels/gpu/substitution.cl"

INLINE void stage_step(const SolveMatrixArguments* a, global const stored* a_data, global const stored* x,
                       Range block, Range terms, Range cols, local value* square, local value* sides) {
  const SquareShare share = fetch_square(a_data, &a->a, block, terms);
  value elements[STAGE_SHARE(SIDES)];
  FOR_EACH_STAGED(i, SIDES) {
    const Cell cell = staged_cell(&a->x, SIDES, i);
    const bool exists = cell.row < size_of(terms) && cell.col < size_of(cols);
    elements[i] =
        exists ? value_load(x, dense_position(&a->x, terms.begin + cell.row, cols.begin + cell.col)) : ZERO;
  }
  stage_square(&share, &a->a, block, terms, square);
  FOR_EACH_STAGED(i, SIDES) {
    const Cell cell = staged_cell(&a->x, SIDES, i);
    sides[IN_SIDES(turn_of(&a->a, terms, cell.row), cell.col)] = elements[i];
  }
}

INLINE void store_solved(const SolveMatrixArguments* a, global stored* x, Range block, Range cols,
                         local const value* sides) {
  FOR_EACH_STAGED(i, SIDES) {
    const Cell cell = staged_cell(&a->x, SIDES, i);
    if (cell.row < size_of(block) && cell.col < size_of(cols)) {
      value_store(x, dense_position(&a->x, block.begin + cell.row, cols.begin + cell.col),
                  sides[IN_SIDES(turn_of(&a->a, block, cell.row), cell.col)]);
    }
  }
}

kernel void solve_matrix(SolveMatrixArguments a, global const stored* a_data, global stored* x) {
  LOCAL_SQUARE(square);
  local value sides[BLOCK * SIDES_PITCH];
  const int blocks = (a.a.rows + BLOCK - 1) / BLOCK;

  const Index task = a.tasks.first + get_group_id(0);
  const Range cols = range(task * SIDES, MIN(col_count(&a.x), (task + 1) * SIDES));
  for (int number = 0; number < blocks; ++number) {
    const Range block = block_in_order(&a.a, number);
    value rest[ITEM_UNKNOWNS];
    FOR_EACH_UNKNOWN(i) rest[i] = ZERO;
    for (int earlier = 0; earlier <= number; ++earlier) {
      barrier(CLK_LOCAL_MEM_FENCE);
      stage_step(&a, a_data, x, block, block_in_order(&a.a, earlier), cols, square, sides);
      barrier(CLK_LOCAL_MEM_FENCE);
      UNROLL_4 for (int j = 0; j < (earlier < number ? BLOCK : 0); ++j) {
        const value solved = sides[IN_SIDES(j, MY_SIDE)];
        FOR_EACH_UNKNOWN(i) rest[i] -= value_times(square[IN_SQUARE(MY_UNKNOWNS + i, j)], solved);
      }
    }
    FOR_EACH_UNKNOWN(i) rest[i] += value_scale(decode(a.alpha), sides[IN_SIDES(MY_UNKNOWNS + i, MY_SIDE)]);
    substitute(&a.a, block, BLOCK, square, rest, sides);
    // Each work-item stores the elements that it stages, so it alone reads them again, and needs no fence.
    store_solved(&a, x, block, cols, sides);
  }
}
