// Solves A X = alpha B in place, for a full triangle. A team's task is SIDES columns of one item's X. For
// each block of unknowns it stages the squares of A beside it, each with its rows of X, and last the
// triangle.
#include "kernels/gpu/solve/substitution.clh"
#include "kernels/gpu/support/sum.clh"

INLINE void stage_step(const SolveMatrixArguments* a, global const stored* a_data, global const stored* x,
                       Range block, Range terms, Range cols, local value* square, local value* sides) {
  const SquareShare share = fetch_square(a_data, &a->a, block, terms);
  value elements[STAGE_SHARE(SIDES)];
  FOR_EACH_STAGED(i, SIDES) {
    const Cell cell = staged_cell(&a->x, SIDES, i);
    const bool exists = is_within(cell, terms, cols);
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
  // Whatever its A and B hold, an item with alpha zero has the solution zero.
  const bool is_solved = !BATCHED || !is_zero(decode(a->alpha));
  FOR_EACH_STAGED(i, SIDES) {
    const Cell cell = staged_cell(&a->x, SIDES, i);
    if (is_within(cell, block, cols)) {
      value_store(x, dense_position(&a->x, block.begin + cell.row, cols.begin + cell.col),
                  is_solved ? sides[IN_SIDES(turn_of(&a->a, block, cell.row), cell.col)] : ZERO);
    }
  }
}

INLINE Range columns_of_team(const SolveMatrixArguments* a, Index team) {
  return range(team * SIDES, MIN(col_count(&a->x), (team + 1) * SIDES));
}

// Gives the team's columns, and makes `a` describe its item. A spare team gets no columns of the last item.
INLINE Range take_item(SolveMatrixArguments* a, global const BatchItem* table, Index team) {
  const Division task = divide(team, a->teams_per_item);
  const BatchItem first = {.a_offset = a->a.offset, .c_offset = a->x.offset, .alpha = a->alpha};
  const BatchItem item = find_item(&a->spacing, table, first, MIN(task.quotient, a->spacing.item_count - 1));
  a->a.offset = item.a_offset;
  a->x.offset = item.c_offset;
  a->alpha = item.alpha;
  if (task.quotient >= a->spacing.item_count) return range(0, 0);
  return columns_of_team(a, task.remainder);
}

INLINE void solve_columns(const SolveMatrixArguments* a, global const stored* a_data, global stored* x,
                          Range cols, local value* square, local value* sides) {
  const int blocks = (a->a.rows + BLOCK - 1) / BLOCK;
  for (int number = 0; number < blocks; ++number) {
    const Range block = block_in_order(&a->a, number);
    Sum known[ITEM_UNKNOWNS];
    FOR_EACH_UNKNOWN(i) known[i] = empty_sum();
    for (int earlier = 0; earlier <= number; ++earlier) {
      barrier(CLK_LOCAL_MEM_FENCE);
      stage_step(a, a_data, x, block, block_in_order(&a->a, earlier), cols, square, sides);
      barrier(CLK_LOCAL_MEM_FENCE);
      UNROLL_4 for (int j = 0; j < (earlier < number ? BLOCK : 0); ++j) {
        const value solved = sides[IN_SIDES(j, MY_SIDE)];
        FOR_EACH_UNKNOWN(i) known[i].pending += value_times(square[IN_SQUARE(MY_UNKNOWNS + i, j)], solved);
      }
      if (COMPENSATES)
        FOR_EACH_UNKNOWN(i) settle(&known[i]);
    }
    value rest[ITEM_UNKNOWNS];
    FOR_EACH_UNKNOWN(i) {
      rest[i] =
          value_scale(decode(a->alpha), sides[IN_SIDES(MY_UNKNOWNS + i, MY_SIDE)]) - value_of_sum(known[i]);
    }
    substitute(&a->a, block, BLOCK, square, rest, sides);
    // Each work-item stores the elements that it stages, so it alone reads them again, and needs no fence.
    store_solved(a, x, block, cols, sides);
  }
}

kernel void solve_matrix(SolveMatrixArguments a, global const stored* a_data, global stored* x,
                         global const BatchItem* table) {
  LOCAL_SQUARE(squares);
  local value sides[TEAMS * BLOCK * SIDES_PITCH];
  const Index team = (a.tasks.first + get_group_id(0)) * TEAMS + MY_TEAM;
#if BATCHED
  // PoCL lets all work-items share an argument, so only a copy may be changed.
  SolveMatrixArguments item = a;
  const Range cols = take_item(&item, table, team);
  solve_columns(&item, a_data, x, cols, squares + MY_TEAM * SQUARE_SIZE,
                sides + MY_TEAM * BLOCK * SIDES_PITCH);
#else
  solve_columns(&a, a_data, x, columns_of_team(&a, team), squares, sides);
#endif
}
