// y = alpha A x + beta y. A task is a tile of outputs, or with split-K one split of their sums. Of a mirrored
// matrix it multiplies the stored rows, and then the stored columns. In a batch, a group may be several teams
// with an item each. With several VECTORS, a team takes so many items, which share A.
#include "kernels/gpu/arguments.h"
#include "kernels/gpu/matvec/tile_product.clh"

#define IS_TRANSPOSED (FORM == kMatvecTransposed)
#define IS_MIRRORED (FORM == kMatvecMirrored)

typedef struct {
  Range tile;
  Index split;
  Index item;
  int items;  // None for a spare team.
} Task;

INLINE int items_at_once(const MatvecTasks* t) { return t->stage == kStageMerge ? 1 : VECTORS; }

INLINE Task find_task(const MatvecTasks* t) {
  const Place place = place_of_task(t->tasks);
  const Index end = MIN(row_count(&t->product.a), (place.down + 1) * t->tile_outputs);
  Task task = {
      .tile = range(place.down * t->tile_outputs, end), .split = place.across, .item = 0, .items = 1};
  if (!BATCHED) return task;
  const Division across = divide(place.across, t->tasks_per_tile);
  const Index team = across.quotient * items_across(t->team_size) + place_in_group(t->team_size).across;
  const Index count = t->product.batch.item_count, first = team * items_at_once(t);
  task.split = across.remainder;
  task.item = MIN(first, count - 1);
  task.items = MAX(0, MIN(count - first, items_at_once(t)));
  if (task.items == 0) task.tile.end = task.tile.begin;
  return task;
}

INLINE BatchItem item_of(const MatvecArguments* a, global const BatchItem* table, Index number) {
  const BatchItem first = {.a_offset = a->a.offset,
                           .b_offset = a->x.offset,
                           .c_offset = a->y.offset,
                           .alpha = a->alpha,
                           .beta = a->beta};
  if (!BATCHED) return first;
  return find_item(&a->batch, table, first, number);
}

// Splits start on whole patches.
INLINE Range terms_of(const MatvecTasks* t, Task task, Number alpha) {
  if (t->stage == kStageMerge || is_zero(decode(alpha))) return range(0, 0);
  const Range reach = reach_of_rows(&t->product.a, task.tile);
  const Index first = (reach.begin & -(Index)PATCH_SIDE) + task.split * t->split_terms;
  return range(first, MIN(reach.end, first + t->split_terms));
}

INLINE bool has_special_diagonal(const MatvecArguments* a) { return IS_MIRRORED || a->a.unit_diagonal; }

INLINE Product product_of(const MatvecTasks* t, global const BatchItem* table, Task task) {
  const MatvecArguments* a = &t->product;
  const BatchItem item = item_of(a, table, task.item);
  Product product = {.a = a->a,
                     .x = a->x,
                     .vector_stride = VECTORS > 1 ? a->batch.b_stride : 0,
                     .last_vector = task.items - 1,
                     .outputs = task.tile,
                     .terms = terms_of(t, task, item.alpha)};
  if (has_special_diagonal(a)) product.a = without_diagonal(a->a);
  product.a.offset = item.a_offset;
  product.x.offset = item.b_offset;
  product.a.format = BY_FLOATS ? A_FORMAT : taken_format(a->a.format);
  product.x.format = BY_FLOATS ? kFormatFloat : taken_format(a->x.format);
  if (BY_FLOATS) product.x.inc = 1;
  return product;
}

// The partials hold one whole vector for each split of each item.
INLINE Index partials_of(const MatvecTasks* t, Index item, Index split) {
  return (item * t->splits + split) * row_count(&t->product.a);
}

INLINE void add_splits(const MatvecTasks* t, Team team, Task task, global const value* partials, Sum* sums) {
  const Index output = task.tile.begin + team.first_output;
  if (output >= task.tile.end) return;
  NO_UNROLL for (Index split = team.sharer; split < t->splits; split += team.sharers) {
    FOR_FIRST(i, PATCH_OUTPUTS(IS_TRANSPOSED), PATCH_SIDE) {
      sums[i].pending += partials[partials_of(t, task.item, split) +
                                  MIN(output + i * output_step(IS_TRANSPOSED, team), task.tile.end - 1)];
      settle(&sums[i]);
    }
  }
}

kernel void matvec(MatvecTasks t, global const stored* a_data, global const stored* x, global stored* y,
                   global value* partials, global const BatchItem* table) {
  LOCAL_SHARES(shares, PATCH_OUTPUTS(IS_TRANSPOSED));
  LOCAL_SHARES(mirror_shares, IS_MIRRORED ? COLS : 1);
  const MatvecArguments* a = &t.product;
  const Task task = find_task(&t);
  Product product = product_of(&t, table, task);
  const Team team = team_for(IS_TRANSPOSED, &product, t.tile_outputs, BATCHED ? t.team_size : GROUP);
  const Team mirror_team = team_for(/*is_transposed=*/true, &product, t.tile_outputs, team.size);
  Sum sums[VECTORS * PATCH_SIDE];
  clear_sums(sums);
  if (t.stage == kStageMerge) {
    add_splits(&t, team, task, partials, sums);
  } else {
    add_products(IS_TRANSPOSED, team, &product, a_data, x, sums);
  }

  // The teams take the same number of turns, for the barriers' sake.
  const int turns = VECTORS > 1 ? TRIPS(MIN(a->batch.item_count, items_at_once(&t))) : 1;
  NO_UNROLL for (int turn = 0; turn < turns; ++turn) {
    if (VECTORS > 1) barrier(CLK_LOCAL_MEM_FENCE);
    publish_sums(IS_TRANSPOSED, team, &product, sums, shares);
    turn_to_next_vector(IS_TRANSPOSED, sums);
    if (IS_MIRRORED) {
      product.conjugates_a = a->a.mirror == kMirrorHermitian;
      multiply_tile(/*is_transposed=*/true, mirror_team, &product, a_data, x, mirror_shares);
      add_shares(/*is_transposed=*/true, mirror_team, mirror_shares);
    }
    add_shares(IS_TRANSPOSED, team, shares);
    // In place, whatever others read of x they read before this.
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);

    const BatchItem item = item_of(a, table, task.item + turn);
    const Index outputs = VECTORS == 1 || turn < task.items ? size_of(task.tile) : 0;
    NO_UNROLL for (int output = team.member; output < outputs; output += team.size) {
      const Index i = task.tile.begin + output;
      value sum = tile_output(IS_TRANSPOSED, team, shares, output);
      if (IS_MIRRORED) sum += tile_output(/*is_transposed=*/true, mirror_team, mirror_shares, output);
      if (has_special_diagonal(a) && contains(product.terms, i)) sum += diagonal_term(&product, a_data, x, i);
      if (t.stage == kStagePartial) {
        partials[partials_of(&t, task.item + turn, task.split) + i] = sum;
      } else {
        UPDATE_AS(value, taken_format(a->y.format), y, item.c_offset + i * a->y.inc, decode(item.alpha),
                  value_conjugate_if(a->y.conjugated, sum), decode(item.beta));
      }
    }
  }
}
