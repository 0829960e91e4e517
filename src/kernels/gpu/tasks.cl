// Finding a group's task, and a work-item's place in it. Neighbouring work-items always take neighbouring
// elements, and nothing assumes that any of them run in step.
#include "kernels/common/scalar.cl"

#define LOCAL_ID ((int)get_local_id(0))
#define LOCAL_SIZE ((int)get_local_size(0))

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

// A group has one task. A loop over several would have compilers keep whatever they can hoist from it in
// registers.
INLINE Place place_of_task(Tasks tasks) {
  const Division division = divide(tasks.first + get_group_id(0), tasks.down);
  const Place place = {.down = division.remainder, .across = division.quotient};
  return place;
}

INLINE int items_across(int items_down) { return (uint)LOCAL_SIZE / items_down; }

// Among work-items that have a power of two in each column.
INLINE Place place_among(int number, int items_down) {
  const Place place = {.down = number & (items_down - 1), .across = (uint)number / items_down};
  return place;
}

INLINE Place place_in_group(int items_down) { return place_among(LOCAL_ID, items_down); }
