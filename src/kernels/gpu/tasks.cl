// Sharing the tasks of a launch out over its groups, and a task over a group.
#include "kernels/gpu/tiles.cl"

// For a kernel that is built for groups of GROUP work-items.
#define GROUP_KERNEL kernel __attribute__((reqd_work_group_size(GROUP, 1, 1)))

typedef struct {
  Index quotient, remainder;
} Division;

// The reciprocal is rounded down, so the estimate is right or one short.
INLINE Division divide(Index numerator, Denominator denominator) {
  const Index estimate = mul_hi((ulong)numerator, (ulong)denominator.reciprocal);
  const Index rest = numerator - estimate * denominator.value;
  const bool is_short = rest >= denominator.value;
  const Division result = {.quotient = estimate + is_short,
                           .remainder = is_short ? rest - denominator.value : rest};
  return result;
}

// A place in a grid, of tasks or of work-items.
typedef struct {
  Index down, across;
} Place;

#define FOR_EACH_TASK(task, tasks) \
  for (Index task = (tasks).first + get_group_id(0); task < (tasks).end; task += get_num_groups(0))

INLINE Place place_of_task(Tasks tasks, Index task) {
  const Division division = divide(task, tasks.down);
  const Place place = {.down = division.remainder, .across = division.quotient};
  return place;
}

INLINE int items_across(int items_down) { return (uint)LOCAL_SIZE / items_down; }

// This work-item's place, in a group that has a power of two in each column.
INLINE Place place_in_group(int items_down) {
  const Place place = {.down = LOCAL_ID & (items_down - 1), .across = (uint)LOCAL_ID / items_down};
  return place;
}
