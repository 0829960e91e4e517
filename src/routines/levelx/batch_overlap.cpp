#include "routines/levelx/batch_overlap.hpp"

#include <algorithm>

#include "routines/checks.hpp"

namespace clblast::routines {
namespace {

MatrixView Item(const Items& items, Index item) {
  MatrixView view = items.shape;
  view.offset += items.Shift(item);
  return view;
}

ByteRange HullOfAll(const Items& items, Index count, Index element_bytes) {
  Index least = items.Shift(0);
  Index most = least;
  for (Index item = 1; item < count; ++item) {
    least = std::min(least, items.Shift(item));
    most = std::max(most, items.Shift(item));
  }
  const ByteRange hull = Hull(items.shape, element_bytes);
  return {hull.begin + least * element_bytes, hull.end + most * element_bytes};
}

// Settles the usual batches without sorting: items in order, and evenly interleaved ones.
bool ArePlainlyApart(const Items& items, Index count, Index element_bytes) {
  const ByteRange hull = Hull(items.shape, element_bytes);
  const Index extent = (hull.end - hull.begin) / element_bytes;
  for (Index item = 1; item < count; ++item) {
    if (items.offsets != nullptr) {
      if (items.Shift(item) - items.Shift(item - 1) < extent) return false;
    } else {
      if (items.Shift(item) >= extent) return true;
      if (Overlap(items.shape, Item(items, item), element_bytes)) return false;
    }
  }
  return true;
}

// A matrix with no gaps is a single run of bytes; any other is one run per column.
Index RunsPerItem(const Items& items) {
  return items.shape.ld <= items.shape.stored_rows ? 1 : items.shape.stored_cols;
}

ByteRange Run(const Items& items, Index number, Index element_bytes) {
  const Index runs = RunsPerItem(items);
  const MatrixView view = Item(items, number / runs);
  return runs == 1 ? Hull(view, element_bytes) : ColumnBytes(view, number % runs, element_bytes);
}

}  // namespace

Status RequireItemsApart(const Call& call, Index count, const Items& outputs,
                         std::initializer_list<Items> inputs) {
  const Index element_bytes = call.element_bytes();
  const auto is_near = [&](const Items& input) {
    return input.shape.storage.allocation == outputs.shape.storage.allocation &&
           Intersect(HullOfAll(input, count, element_bytes), HullOfAll(outputs, count, element_bytes));
  };
  if (std::ranges::none_of(inputs, is_near) && ArePlainlyApart(outputs, count, element_bytes)) return {};

  // More elements than the buffer has must overlap. This also bounds the memory that the sort takes.
  const Saturating written =
      Saturating(count) * outputs.shape.stored_rows * outputs.shape.stored_cols * element_bytes;
  if (written.value() > outputs.shape.storage.bytes) return FailOverlap();

  const Index run_count = count * RunsPerItem(outputs);
  TRY_ASSIGN(const HostLease block, TakeHostBlock(Saturating(run_count) * sizeof(ByteRange)));
  const std::span<ByteRange> runs = block->As<ByteRange>(run_count);
  for (Index i = 0; i < run_count; ++i) runs[i] = Run(outputs, i, element_bytes);
  std::sort(runs.begin(), runs.end(), [](ByteRange a, ByteRange b) { return a.begin < b.begin; });
  if (std::adjacent_find(runs.begin(), runs.end(), Intersect) != runs.end()) return FailOverlap();

  for (const Items& input : inputs) {
    if (!is_near(input)) continue;
    for (Index i = 0; i < count * RunsPerItem(input); ++i) {
      const ByteRange read = Run(input, i, element_bytes);
      const auto next = std::partition_point(runs.begin(), runs.end(),
                                             [&](ByteRange run) { return run.end <= read.begin; });
      if (next != runs.end() && Intersect(*next, read)) return FailOverlap();
    }
  }
  return {};
}

}  // namespace clblast::routines
