// A group multiplies a tile of a stored matrix, or of its transpose, by a vector. Each work-item owns the
// outputs of one patch, and shares their sums with others. Neighbours always lie along memory.
#include "kernels/gpu/patch.cl"
#include "kernels/gpu/sum.cl"
#include "kernels/gpu/unrolling.cl"

#define PATCH_SIDE MAX(LANES, COLS)
#define PATCH_OUTPUTS(is_transposed) ((is_transposed) ? COLS : LANES)
#define PATCH_TERMS(is_transposed) ((is_transposed) ? LANES : COLS)

// The vectors that each patch is multiplied by.
#ifndef VECTORS
#define VECTORS 1
#endif
#define FOR_EACH_VECTOR(v) UNROLL for (int v = 0; v < VECTORS; ++v)

// NVIDIA's compiler would wait for each vector's loads in turn, unless all come before those of the patch.
// Others have too few registers for that, or need no help.
#ifdef __NV_CL_C_VERSION
#define EARLY_VECTORS VECTORS
#else
#define EARLY_VECTORS 1
#endif

// Whether the vectors are known to be floats that are contiguous and aligned to 128 bits.
#ifndef BY_FLOATS
#define BY_FLOATS 0
#endif

typedef struct {
  Matrix a;  // Its flags are not read.
  Vector x;
  Index vector_stride;
  int last_vector;  // Any later ones repeat it.
  bool conjugates_a;
  Range outputs, terms;
} Product;

// How the work-items that share a tile are arranged. The strides are in work-items.
typedef struct {
  int patch_outputs, sharers, owner_stride, sharer_stride;
  int owner, sharer;  // This work-item's numbers.
} Team;

// A group is made of teams of `size`. That and `tile_outputs` are powers of two, and the tile has at most one
// patch's outputs for each work-item.
INLINE Team team_for(bool is_transposed, int tile_outputs, int size, int member) {
  const int owners = MAX(1, tile_outputs / PATCH_OUTPUTS(is_transposed));
  const int sharers = (uint)size / owners;
  const Place place = place_among(member, is_transposed ? sharers : owners);
  const Team team = {.patch_outputs = PATCH_OUTPUTS(is_transposed),
                     .sharers = sharers,
                     .owner_stride = is_transposed ? sharers : 1,
                     .sharer_stride = is_transposed ? 1 : owners,
                     .owner = is_transposed ? place.across : place.down,
                     .sharer = is_transposed ? place.down : place.across};
  return team;
}

// The elements of x that a patch multiplies.
typedef struct {
  Element of[PATCH_SIDE];
} Factors;

// Those past `count` repeat the last.
INLINE void load_factors(bool is_transposed, const Product* p, global const stored* x, Index at, int count,
                         Factors* factors) {
  FOR_FIRST(i, PATCH_TERMS(is_transposed), PATCH_SIDE) {
    factors->of[i] = load_element(p->x.format, x, at);
    if (i + 1 < count) at += p->x.inc;
  }
}

INLINE void load_whole_factors(bool is_transposed, const Product* p, global const stored* x, Index at,
                               Factors* factors) {
#if BY_FLOATS
  if (PATCH_TERMS(is_transposed) >= 4) {
    global const uint* first = (global const uint*)x + at;
    FOR_FIRST(i, PATCH_TERMS(is_transposed), PATCH_SIDE) {
      const uint4 quad = CLANG_ON_CPU ? vload4(i / 4, first) : ((global const uint4*)first)[i / 4];
      const uint words[] = {quad.x, quad.y, quad.z, quad.w};
      factors->of[i] = words[i % 4];
    }
    return;
  }
#endif
  load_factors(is_transposed, p, x, at, PATCH_SIDE, factors);
}

INLINE Index position_in_vector(const Product* p, int vector, Index term) {
  return position(p->x, term) + (VECTORS > 1 ? MIN(vector, p->last_vector) * p->vector_stride : 0);
}

INLINE void multiply_patch(bool is_transposed, bool is_whole, const Product* p, const Patch* patch,
                           Outline outline, const Factors* factors, Sum* sums) {
  // conj(a) x is conj(a conj(x)), so only the factors and the sums are ever conjugated.
  value values[PATCH_SIDE];
  FOR_FIRST(i, PATCH_TERMS(is_transposed), PATCH_SIDE) {
    values[i] =
        value_conjugate_if(p->x.conjugated != p->conjugates_a, element_value(p->x.format, factors->of[i]));
  }
  FOR_EACH_COL(col) {
    FOR_EACH_LANE(lane) {
      const value factor = values[is_transposed ? lane : col];
      // An element that is not stored must not meet an infinite factor. A matrix with several vectors is
      // dense.
      const bool is_term = is_transposed ? lane < outline.rows : col < outline.cols;
      const bool exists = is_whole || (VECTORS > 1 ? is_term : has_element(outline, lane, col));
      sums[is_transposed ? col : lane].pending +=
          value_times(lane_value(p->a.format, &patch->cols[col], lane), exists ? factor : ZERO);
    }
  }
  // Several vectors' sums leave no registers for this. They are as short as those of a matrix product.
  if (VECTORS > 1) return;
  FOR_FIRST(i, PATCH_OUTPUTS(is_transposed), PATCH_SIDE) settle(&sums[i]);
}

// Registers cannot be indexed, so a loop over the vectors moves each one's sums to the front in turn.
INLINE void turn_to_next_vector(bool is_transposed, Sum* sums) {
  FOR_FIRST(i, PATCH_OUTPUTS(is_transposed), PATCH_SIDE) {
    const value front = sums[i].pending;
    FOR_EACH_VECTOR(v)
      sums[v * PATCH_SIDE + i].pending =
          v + 1 < VECTORS ? sums[(v + 1) % VECTORS * PATCH_SIDE + i].pending : front;
  }
}

// Adds the patch whose first output and first term these are. With `is_whole` it tests nothing.
INLINE void add_patch(bool is_transposed, bool is_whole, const Product* p, global const stored* data,
                      global const stored* x, Index output, Index term, Sum* sums) {
  const Corner corner = is_transposed ? corner_at(term, output, 1) : corner_at(output, term, 1);
  const Range rows = is_transposed ? p->terms : p->outputs;
  const Range cols = is_transposed ? p->outputs : p->terms;
  const Outline outline = outline_within(&p->a, corner, rows.end, cols.end);
  const int count = narrowed(p->terms.end - term);
  Factors factors[VECTORS];
  if (is_whole) {
    FOR_FIRST(v, EARLY_VECTORS, VECTORS)
      load_whole_factors(is_transposed, p, x, position_in_vector(p, v, term), &factors[v]);
  } else {
    load_factors(is_transposed, p, x, position(p->x, term), count, factors);
  }
  Patch patch = {0};
  if (is_whole) {
    patch = load_whole_patch(data, &p->a, corner, is_aligned_matrix(&p->a) && starts_lanes(rows.begin));
  } else if (!has_none(outline)) {
    // Behind a branch, these loads are not mixed in among the products, where each batch would be waited for.
    patch = load_outlined_patch(data, &p->a, corner, outline);
  }
  if (is_whole || VECTORS == 1) {
#define MULTIPLY_VECTOR(v)                                                                             \
  {                                                                                                    \
    if ((v) >= EARLY_VECTORS)                                                                          \
      load_whole_factors(is_transposed, p, x, position_in_vector(p, v, term), factors + (v));          \
    multiply_patch(is_transposed, is_whole, p, &patch, outline, factors + (v), sums + (v)*PATCH_SIDE); \
  }
    REPEAT(VECTORS, MULTIPLY_VECTOR);
    return;
  }
  // Edges are rare, and would take the most registers if they too had all their factors at once.
  NO_UNROLL for (int v = 1; v <= VECTORS; ++v) {
    multiply_patch(is_transposed, is_whole, p, &patch, outline, factors, sums);
    turn_to_next_vector(is_transposed, sums);
    load_factors(is_transposed, p, x, position_in_vector(p, v, term), count, factors);
  }
}

// From `term` on, as far as `last`. Returns the next term. The format is a constant.
INLINE Index add_whole_patches(bool is_transposed, const int format, Product p, global const stored* data,
                               global const stored* x, Index output, Index term, Index last, int stride,
                               Sum* sums) {
  p.a.format = format;
  NO_UNROLL for (; term <= last; term += stride) {
    add_patch(is_transposed, /*is_whole=*/true, &p, data, x, output, term, sums);
  }
  return term;
}

// The first of `start`, `start + stride` and so on that is at least `least`. The stride is a power of two.
INLINE Index first_from(Index start, int stride, Index least) {
  return start + ((MAX(0, least - start) + stride - 1) & -(Index)stride);
}

// Adds this work-item's share of its outputs' terms to `sums`, which has PATCH_SIDE for each vector: first
// the whole patches, then those at the edges.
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
  // A format that is only known at run time is tested once, and not for each element.
#define ADD_WHOLE_AS(format) \
  add_whole_patches(is_transposed, format, *p, data, x, output, first_whole, last_whole, stride, sums)
  const Index end_whole = IS_FLOAT(p->a.format)      ? ADD_WHOLE_AS(kFormatFloat)
                          : IS_BFLOAT16(p->a.format) ? ADD_WHOLE_AS(kFormatBfloat16)
                                                     : ADD_WHOLE_AS(kFormatOwn);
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

// After that barrier, the sum of the tile's output with this number. `shares` starts at the team's first.
INLINE value tile_output(Team team, local const value* shares, int output) {
  const int owner = team.patch_outputs == LANES ? output / LANES : output / COLS;
  return shares[(output - owner * team.patch_outputs) * GROUP + owner * team.owner_stride];
}
