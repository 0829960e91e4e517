// Copies dense matrices that lie apart, times a factor. The elements of all of them are numbered in a row. A
// group takes one interval of those numbers, and its work-items take short runs of that in turn.
#include "kernels/common/scalar.clh"

// Each run pays for one search and one division.
#define RUN 8

// The item that holds this element.
INLINE Index find_item(const CopyItemsArguments* a, global const CopiedItem* table, Index element) {
  if (!a->batch.has_table) return element / (a->first.rows * a->first.cols);
  Index item = 0;
  Index end = a->batch.item_count;
  while (end - item > 1) {
    const Index middle = (item + end) / 2;
    if (table[middle].elements_before <= element) {
      item = middle;
    } else {
      end = middle;
    }
  }
  return item;
}

INLINE CopiedItem item_at(const CopyItemsArguments* a, global const CopiedItem* table, Index number) {
  if (a->batch.has_table) return table[number];
  CopiedItem item = a->first;
  item.from_offset += number * a->batch.a_stride;
  item.to_offset += number * a->batch.c_stride;
  item.elements_before = number * item.rows * item.cols;
  return item;
}

INLINE void copy_run(const CopyItemsArguments* a, global const stored* from, global stored* to,
                     global const CopiedItem* table, Index element, Index end) {
  const value factor = decode(a->factor);
  for (Index number = find_item(a, table, element); element < end; ++number) {
    const CopiedItem item = item_at(a, table, number);
    Index col = (element - item.elements_before) / item.rows;
    Index row = element - item.elements_before - col * item.rows;
    for (; element < end && col < item.cols; ++element) {
      value scaled = ZERO;
      if (!is_zero(factor))
        scaled =
            value_scale(factor, value_load_as(a->format, from, item.from_offset + col * item.from_ld + row));
      value_store_as(a->format, to, item.to_offset + col * item.to_ld + row, scaled);
      if (++row == item.rows) {
        row = 0;
        ++col;
      }
    }
  }
}

kernel void copy_items(CopyItemsArguments a, global const stored* from, global stored* to,
                       global const CopiedItem* table) {
  const Index begin = (Index)get_group_id(0) * a.elements_per_group;
  const Index end = MIN(begin + a.elements_per_group, a.elements);
  const Index step = (Index)get_local_size(0) * RUN;
  for (Index element = begin + (Index)get_local_id(0) * RUN; element < end; element += step)
    copy_run(&a, from, to, table, element, MIN(element + RUN, end));
}
