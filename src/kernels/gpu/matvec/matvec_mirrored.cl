// The partial sums of A x for a large symmetric or Hermitian A, which is read once. A task is one stored
// square: it multiplies both its rows and its columns, and matvec.cl then adds up the splits.
//
// An odd number of tiles stand in a ring, and task (i, d) takes the square between tile i and the one d
// further round. So no two tasks have the same square, and each tile gets splits 2d and 2d + 1 exactly once.
#include "kernels/gpu/arguments.h"
#include "kernels/gpu/matvec/tile_product.clh"

typedef struct {
  Range rows, cols;  // A spare tile is empty.
  Index row_split, col_split;
} Square;

INLINE Range tile_range(const MatvecTasks* t, Index tile) {
  return range(tile * t->tile_outputs, MIN((tile + 1) * t->tile_outputs, t->product.a.rows));
}

INLINE Square find_square(const MatvecTasks* t) {
  const Place place = place_of_task(t->tasks);
  const Index tiles = t->tasks.down.value, own = place.down, further = own + place.across;
  const Index other = further < tiles ? further : further - tiles;
  const bool owns_rows = t->product.a.above == 0 ? own >= other : own <= other;
  const Square square = {.rows = tile_range(t, owns_rows ? own : other),
                         .cols = tile_range(t, owns_rows ? other : own),
                         .row_split = 2 * place.across + !owns_rows,
                         .col_split = 2 * place.across + owns_rows};
  return square;
}

// `down` sums along the rows and `across` along the columns.
INLINE void add_both_ways(bool is_whole, Team team, const Product* down, const Product* across,
                          global const stored* a_data, global const stored* x, Corner corner, Outline outline,
                          Sum* row_sums, Sum* col_sums) {
  PatchFactors of_cols, of_rows;
  load_factors(/*is_transposed=*/false, is_whole, team, down, x, 0, corner.col, &of_cols);
  load_factors(/*is_transposed=*/true, is_whole, team, across, x, 0, corner.row, &of_rows);
  const Patch patch = load_team_patch(is_whole, team, &down->a, a_data, corner, outline);
  multiply_patch(/*is_transposed=*/false, is_whole, down, &patch, outline, &of_cols, row_sums);
  multiply_patch(/*is_transposed=*/true, is_whole, across, &patch, outline, &of_rows, col_sums);
}

// The whole group calls this.
INLINE void share_sums(bool is_transposed, Team team, const Product* p, const Sum* sums,
                       local value* shares) {
  barrier(CLK_LOCAL_MEM_FENCE);
  publish_sums(is_transposed, team, p, sums, shares);
  add_shares(is_transposed, team, shares);
  barrier(CLK_LOCAL_MEM_FENCE);
}

kernel void matvec_mirrored(MatvecTasks t, global const stored* a_data, global const stored* x,
                            global value* partials) {
  LOCAL_SHARES(shares, PATCH_SIDE);
  const Square square = find_square(&t);
  Product down = {
      .a = without_diagonal(t.product.a), .x = t.product.x, .outputs = square.rows, .terms = square.cols};
  down.a.format = taken_format(down.a.format);
  down.x.format = taken_format(down.x.format);
  Product across = down;
  across.terms = square.rows;
  across.conjugates_a = down.a.mirror == kMirrorHermitian;

  // The group goes across the square in strips of one patch each. The rows' sums stay in registers meanwhile.
  const Team row_team = team_for(/*is_transposed=*/false, &down, t.tile_outputs, GROUP);
  const int strip_cols = row_team.sharers * COLS;
  const Team col_team = team_for(/*is_transposed=*/true, &across, strip_cols, GROUP);
  Sum row_sums[PATCH_SIDE];
  clear_sums(row_sums);
  for (int strip = 0; strip < (int)t.tile_outputs; strip += strip_cols) {
    const Index first_col = square.cols.begin + strip;
    const Corner corner = corner_at(square.rows.begin + row_team.first_output,
                                    first_col + row_team.first_term, row_team.row_step);
    const Outline outline = outline_within(&down.a, corner, square.rows.end, square.cols.end);
    Sum col_sums[PATCH_SIDE];
    clear_sums(col_sums);
    if (outline.cols >= COLS && has_whole_columns(outline)) {
      add_both_ways(/*is_whole=*/true, row_team, &down, &across, a_data, x, corner, outline, row_sums,
                    col_sums);
    } else if (!has_none(outline)) {
      add_both_ways(/*is_whole=*/false, row_team, &down, &across, a_data, x, corner, outline, row_sums,
                    col_sums);
    }
    share_sums(/*is_transposed=*/true, col_team, &across, col_sums, shares);
    NO_UNROLL for (int j = LOCAL_ID; j < MIN(strip_cols, narrowed(square.cols.end - first_col)); j += GROUP) {
      partials[square.col_split * down.a.rows + first_col + j] =
          tile_output(/*is_transposed=*/true, col_team, shares, j);
    }
  }

  share_sums(/*is_transposed=*/false, row_team, &down, row_sums, shares);
  NO_UNROLL for (Index i = square.rows.begin + LOCAL_ID; i < square.rows.end; i += GROUP) {
    value sum = tile_output(/*is_transposed=*/false, row_team, shares, i - square.rows.begin);
    if (contains(square.cols, i)) sum += diagonal_term(&down, a_data, x, i);
    partials[square.row_split * down.a.rows + i] = sum;
  }
}
