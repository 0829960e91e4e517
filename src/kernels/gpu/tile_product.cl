// A group multiplies a tile of a stored matrix, or of its transpose, by a vector. Each work-item owns the
// outputs of one patch, and shares their sums with others. Neighbours always lie along memory.
#include "kernels/gpu/patch.cl"
#include "kernels/gpu/sum.cl"

#define PATCH_SIDE MAX(LANES, COLS)
#define PATCH_OUTPUTS(is_transposed) ((is_transposed) ? COLS : LANES)
#define PATCH_TERMS(is_transposed) ((is_transposed) ? LANES : COLS)

typedef struct {
  Matrix a;  // Its flags are not read.
  Vector x;
  bool conjugates_a;
  Range outputs, terms;
} Product;

// How a group is arranged. The strides are in work-items.
typedef struct {
  int patch_outputs, sharers, owner_stride, sharer_stride;
  int owner, sharer;  // This work-item's numbers.
} Team;

// `tile_outputs` is a power of two, and at most one patch's for each work-item.
INLINE Team team_for(bool is_transposed, int tile_outputs) {
  const int owners = MAX(1, tile_outputs / PATCH_OUTPUTS(is_transposed));
  const int sharers = items_across(owners);
  const Place place = place_in_group(is_transposed ? sharers : owners);
  const Team team = {.patch_outputs = PATCH_OUTPUTS(is_transposed),
                     .sharers = sharers,
                     .owner_stride = is_transposed ? sharers : 1,
                     .sharer_stride = is_transposed ? 1 : owners,
                     .owner = is_transposed ? place.across : place.down,
                     .sharer = is_transposed ? place.down : place.across};
  return team;
}

// The elements of x that a patch multiplies. Those past `count` repeat the last.
INLINE void load_factors(bool is_transposed, const Product* p, global const stored* x, Index term, int count,
                         value* factors) {
  Index at = position(p->x, term);
  FOR_FIRST(i, PATCH_TERMS(is_transposed), PATCH_SIDE) {
    factors[i] = value_load(x, at);
    if (i + 1 < count) at += p->x.inc;
  }
}

// Adds the patch whose first output and first term these are. With `is_whole` it tests nothing.
INLINE void add_patch(bool is_transposed, bool is_whole, const Product* p, global const stored* data,
                      global const stored* x, Index output, Index term, Sum* sums) {
  const Corner corner = is_transposed ? corner_at(term, output, 1) : corner_at(output, term, 1);
  const Range rows = is_transposed ? p->terms : p->outputs;
  const Range cols = is_transposed ? p->outputs : p->terms;
  const Outline outline = outline_within(&p->a, corner, rows.end, cols.end);
  value factors[PATCH_SIDE];
  load_factors(is_transposed, p, x, term, is_whole ? PATCH_SIDE : narrowed(p->terms.end - term), factors);
  Patch patch = {0};
  if (is_whole) {
    patch = load_whole_patch(data, &p->a, corner, is_aligned_matrix(&p->a) && starts_lanes(rows.begin));
  } else if (!has_none(outline)) {
    // Behind a branch, these loads are not mixed in among the products, where each batch would be waited for.
    patch = load_outlined_patch(data, &p->a, corner, outline);
  }
  FOR_EACH_COL(col) {
    FOR_EACH_LANE(lane) {
      // conj(a) x is conj(a conj(x)), so only the factors and the sums are ever conjugated.
      const value factor =
          value_conjugate_if(p->x.conjugated != p->conjugates_a, factors[is_transposed ? lane : col]);
      // An element that is not stored must not meet an infinite factor.
      sums[is_transposed ? col : lane].pending += value_times(
          lane_value(&patch.cols[col], lane), is_whole || has_element(outline, lane, col) ? factor : ZERO);
    }
  }
  FOR_FIRST(i, PATCH_OUTPUTS(is_transposed), PATCH_SIDE) settle(&sums[i]);
}

// The first of `start`, `start + stride` and so on that is at least `least`. The stride is a power of two.
INLINE Index first_from(Index start, int stride, Index least) {
  return start + ((MAX(0, least - start) + stride - 1) & -(Index)stride);
}

// Adds this work-item's share of its outputs' terms to `sums`: first the whole patches, then those at the
// edges.
INLINE void add_products(bool is_transposed, Team team, const Product* p, global const stored* data,
                         global const stored* x, Sum* sums) {
  const int outputs = PATCH_OUTPUTS(is_transposed);
  const int terms = PATCH_TERMS(is_transposed);
  const Index output = p->outputs.begin + team.owner * outputs;
  if (output >= p->outputs.end) return;
  // An output has the terms from `before` under its own number to `after` over it.
  const Index before = is_transposed ? p->a.above : p->a.below;
  const Index after = is_transposed ? p->a.below : p->a.above;
  const Range in_any = intersect(p->terms, range(output - before, output + outputs + after));
  const Range in_all = intersect(p->terms, range(output + outputs - 1 - before, output + after + 1));
  // If one of a ragged tile's rows went its own way, its neighbours would have to wait for it.
  const bool has_all_outputs =
      is_transposed ? output + outputs <= p->outputs.end : starts_lanes(size_of(p->outputs));

  const Index start = p->terms.begin + team.sharer * terms;
  const int stride = team.sharers * terms;
  const Index first_whole = first_from(start, stride, in_all.begin);
  const Index last_whole = has_all_outputs ? in_all.end - terms : -1;
  Index end_whole = first_whole;
  NO_UNROLL for (; end_whole <= last_whole; end_whole += stride) {
    add_patch(is_transposed, /*is_whole=*/true, p, data, x, output, end_whole, sums);
  }
  NO_UNROLL for (Index term = first_from(start, stride, in_any.begin - terms + 1);; term += stride) {
    if (term == first_whole) term = end_whole;
    if (term >= in_any.end) break;
    add_patch(is_transposed, /*is_whole=*/false, p, data, x, output, term, sums);
  }
}

// `shares` has a row of GROUP values for each output of a patch.
INLINE void publish_sums(bool is_transposed, const Product* p, const Sum* sums, local value* shares) {
  FOR_FIRST(i, PATCH_OUTPUTS(is_transposed), PATCH_SIDE) {
    shares[i * GROUP + LOCAL_ID] = value_conjugate_if(p->conjugates_a, value_of_sum(sums[i]));
  }
}

INLINE void multiply_tile(bool is_transposed, Team team, const Product* p, global const stored* data,
                          global const stored* x, local value* shares) {
  Sum sums[PATCH_SIDE];
  UNROLL for (int i = 0; i < PATCH_SIDE; ++i) sums[i] = empty_sum();
  add_products(is_transposed, team, p, data, x, sums);
  publish_sums(is_transposed, p, sums, shares);
}

// Adds up each output's shares, as a tree in a fixed order. The whole group calls this, and then a barrier.
INLINE void add_shares(Team team, local value* shares) {
  for (int reach = team.sharers / 2; reach > 0; reach /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (team.sharer < reach) {
      FOR_FIRST(i, team.patch_outputs, PATCH_SIDE) {
        shares[i * GROUP + LOCAL_ID] += shares[i * GROUP + LOCAL_ID + reach * team.sharer_stride];
      }
    }
  }
}

// After that barrier, the sum of the tile's output with this number.
INLINE value tile_output(Team team, local const value* shares, int output) {
  const int owner = team.patch_outputs == LANES ? output / LANES : output / COLS;
  return shares[(output - owner * team.patch_outputs) * GROUP + owner * team.owner_stride];
}
