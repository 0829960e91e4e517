// Solves A x = alpha b in place, for A in any storage. One group takes one block of unknowns after another:
// it subtracts what the earlier ones contribute, as a product of a tile, and then substitutes.
#include "kernels/gpu/matvec/tile_product.clh"
#include "kernels/gpu/solve/substitution.clh"

kernel void solve_vector(SolveVectorArguments a, global const stored* a_data, global stored* x) {
  LOCAL_SHARES(shares, PATCH_SIDE);
  local value solved[BLOCK];
  LOCAL_SQUARE(triangle);

  for (Index number = a.first_block; number < a.end_block; ++number) {
    const Range block = block_in_order(&a.a, number);
    const int count = size_of(block);
    const SquareShare share = fetch_square(a_data, &a.a, block, block);
    const Index my_position = position(a.x, block.begin + turn_of(&a.a, block, MIN(LOCAL_ID, count - 1)));
    const value given = LOCAL_ID < count ? value_load(x, my_position) : ZERO;
    const Product product = {.a = a.a,
                             .x = a.x,
                             .conjugates_a = a.a.conjugated,
                             .outputs = block,
                             .terms = is_forward(&a.a) ? range(0, block.begin) : range(block.end, a.a.rows)};
    const Team team = team_for(a.a.transposed, &product, BLOCK, GROUP);
    if (a.a.transposed) {
      multiply_tile(/*is_transposed=*/true, team, &product, a_data, x, shares);
    } else {
      multiply_tile(/*is_transposed=*/false, team, &product, a_data, x, shares);
    }
    stage_square(&share, &a.a, block, block, triangle);
    if (LOCAL_ID < BLOCK) solved[LOCAL_ID] = value_scale(decode(a.alpha), given);
    add_shares(a.a.transposed, team, shares);
    barrier(CLK_LOCAL_MEM_FENCE);

    value rest[ITEM_UNKNOWNS];
    FOR_EACH_UNKNOWN(i) {
      const int turn = MY_UNKNOWNS + i;
      rest[i] = turn < count
                    ? solved[turn] - tile_output(a.a.transposed, team, shares, turn_of(&a.a, block, turn))
                    : ZERO;
    }
    substitute(&a.a, block, narrowed(MAX(a.a.below, a.a.above)), triangle, rest, solved);
    if (LOCAL_ID < count) value_store(x, my_position, solved[LOCAL_ID]);
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  }
}
