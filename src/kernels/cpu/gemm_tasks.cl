// Sharing the items of a batch, and the parts of each, among groups.
#include "kernels/cpu/gemm_part.cl"
#include "kernels/cpu/product.cl"

typedef struct {
  Index item;
  Range rows, cols;
} Task;

// Each kernel has its own. It may take the same part of later items too, and gives how many it took, up to
// `most`.
INLINE Index multiply_part(const GemmArguments* a, const Room* room, Product p, global stored* c_data,
                           global stored* extra, Task task, Index most);

INLINE Task find_task(const GemmArguments* a, Index number) {
  Task task = {.item = number, .rows = range(0, a->c.rows), .cols = range(0, a->c.cols)};
  const Index parts = a->cuts.row_parts * a->cuts.col_parts;
  // Dividing would cost a tiny item as much as its arithmetic.
  if (parts == 1) return task;
  const Part part = find_part(&a->cuts, &a->c, number % parts, LANES, TILE_COLS);
  task.item = number / parts;
  task.rows = part.rows;
  task.cols = part.cols;
  return task;
}

OUTLINE void run_tasks(const GemmArguments* arguments, const Room* own_room, global const stored* a_data,
                       global const stored* b_data, global stored* c_data, global stored* extra, Index group,
                       Index groups) {
  const GemmArguments a = *arguments;
  const Room room = *own_room;
  const BatchItem first = {.a_offset = a.a.offset,
                           .b_offset = a.b.offset,
                           .c_offset = a.c.offset,
                           .alpha = a.alpha,
                           .beta = a.beta};
  const Range numbers =
      share(a.spacing.item_count * a.cuts.row_parts * a.cuts.col_parts, group, groups, 1, kFlat);
  NO_UNROLL for (Index number = numbers.begin; number < numbers.end;) {
    const Task task = find_task(&a, number);
    Product p = {.a_data = a_data,
                 .b_data = b_data,
                 .a = a.a,
                 .b = a.b,
                 .c = a.c,
                 .image = a.image,
                 .k = a.k,
                 .overwrites_b = a.overwrites_b};
    const BatchItem place = find_item(&a.spacing, (global const BatchItem*)extra, first, task.item);
    move_to(&p, &place);
    const bool is_idle = is_empty(task.rows) || is_empty(task.cols) || (p.k == 0 && is_one(p.beta));
    const Index most = a.cuts.row_parts * a.cuts.col_parts == 1 ? numbers.end - number : 1;
    number += is_idle ? 1 : multiply_part(&a, &room, p, c_data, extra, task, most);
  }
}
