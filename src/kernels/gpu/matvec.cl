// y = alpha A x + beta y. A task is one slice of the sums of a tile of outputs. Of a mirrored matrix it
// multiplies the stored rows, and then the stored columns.
#include "kernels/gpu/tile_product.cl"

#define IS_TRANSPOSED (FORM == kMatvecTransposed)
#define IS_MIRRORED (FORM == kMatvecMirrored)

// Slices start on whole patches.
INLINE Range terms_of_slice(const MatvecArguments* a, Range tile, Index slice) {
  if (a->stage == kStageMerge || is_zero(decode(a->alpha))) return range(0, 0);
  const Range reach = reach_of_rows(&a->a, tile);
  const Index first = (reach.begin & -(Index)PATCH_SIDE) + slice * a->slice_terms;
  return range(first, MIN(reach.end, first + a->slice_terms));
}

INLINE void add_slices(const MatvecArguments* a, Team team, Range tile, global const value* partials,
                       Sum* sums) {
  const Index output = tile.begin + team.owner * team.patch_outputs;
  if (output >= tile.end) return;
  NO_UNROLL for (Index slice = team.sharer; slice < a->slices; slice += team.sharers) {
    FOR_FIRST(i, PATCH_OUTPUTS(IS_TRANSPOSED), PATCH_SIDE) {
      sums[i].pending += partials[slice * row_count(&a->a) + MIN(output + i, tile.end - 1)];
      settle(&sums[i]);
    }
  }
}

// `partials` holds one whole vector for each slice.
kernel void matvec(MatvecArguments a, global const stored* a_data, global const stored* x, global stored* y,
                   global value* partials) {
  local value shares[PATCH_OUTPUTS(IS_TRANSPOSED) * GROUP];
  local value mirror_shares[IS_MIRRORED ? COLS * GROUP : 1];
  const bool has_special_diagonal = IS_MIRRORED || a.a.unit_diagonal;
  const Team team = team_for(IS_TRANSPOSED, a.tile_outputs);
  const Team mirror_team = team_for(/*is_transposed=*/true, a.tile_outputs);

  const Place place = place_of_task(a.tasks);
  const Range tile =
      range(place.down * a.tile_outputs, MIN(row_count(&a.a), (place.down + 1) * a.tile_outputs));
  Product product = {.a = a.a, .x = a.x, .outputs = tile, .terms = terms_of_slice(&a, tile, place.across)};
  if (has_special_diagonal) product.a = without_diagonal(a.a);

  Sum sums[PATCH_SIDE];
  UNROLL for (int i = 0; i < PATCH_SIDE; ++i) sums[i] = empty_sum();
  if (a.stage == kStageMerge) {
    add_slices(&a, team, tile, partials, sums);
  } else {
    add_products(IS_TRANSPOSED, team, &product, a_data, x, sums);
  }
  publish_sums(IS_TRANSPOSED, &product, sums, shares);
  if (IS_MIRRORED) {
    product.conjugates_a = a.a.mirror == kMirrorHermitian;
    multiply_tile(/*is_transposed=*/true, mirror_team, &product, a_data, x, mirror_shares);
    add_shares(mirror_team, mirror_shares);
  }
  add_shares(team, shares);
  // In place, whatever others read of x they read before this.
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);

  NO_UNROLL for (int output = LOCAL_ID; output < size_of(tile); output += GROUP) {
    const Index i = tile.begin + output;
    value sum = tile_output(team, shares, output);
    if (IS_MIRRORED) sum += tile_output(mirror_team, mirror_shares, output);
    if (has_special_diagonal && contains(product.terms, i))
      sum += value_scale(stored_diagonal(a_data, &a.a, i), vector_element(x, a.x, i));
    if (a.stage == kStagePartial) {
      partials[place.across * row_count(&a.a) + i] = sum;
    } else {
      UPDATE(value, y, position(a.y, i), decode(a.alpha), value_conjugate_if(a.y.conjugated, sum),
             decode(a.beta));
    }
  }
}
