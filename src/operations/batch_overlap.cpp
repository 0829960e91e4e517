#include "operations/batch_overlap.hpp"

#include <algorithm>

namespace clblast::operations {
namespace {

// The pitch of a sheet of one column: no buffer reaches it.
constexpr Index kEndlessPitch = Index{1} << 61;

}  // namespace

Stretch StretchOf(const Matrices& items, Index count) {
  Index least = items.Offset(0);
  Index most = items.Offset(count - 1);
  if (items.offsets != nullptr) {
    const auto [lowest, highest] = std::minmax_element(items.offsets, items.offsets + count);
    least = items.Offset(lowest - items.offsets);
    most = items.Offset(highest - items.offsets);
  }
  return {.begin = least, .end = most + ExtentOf(items.first)};
}

bool AreNear(const Matrices& a, const Matrices& b, Index count) {
  if (a.first.storage.allocation != b.first.storage.allocation) return false;
  return Intersect(BytesOf(a.first.storage, StretchOf(a, count)),
                   BytesOf(b.first.storage, StretchOf(b, count)));
}

std::optional<Collision> FindSuspects(const Matrices& items, Index count) {
  const MatrixView& first = items.first;
  const Index extent = ExtentOf(first);
  if (items.offsets == nullptr) {
    // Any two items lie as the first and another do.
    for (Index item = 1; item < count && item * items.stride < extent; ++item) {
      if (Overlap(first, items[item])) return Collision{.one = 0, .other = item};
    }
    return std::nullopt;
  }
  const bool fits_one_pitch = items.Offset(count - 1) - items.Offset(0) + first.stored_rows <= first.ld;
  const Index least_distance = fits_one_pitch ? first.stored_rows : extent;
  for (Index item = 1; item < count; ++item) {
    if (items.Offset(item) - items.Offset(item - 1) < least_distance)
      return Collision{.one = item - 1, .other = item};
  }
  return std::nullopt;
}

OutputIndex::OutputIndex(const Matrices& outputs, Index count)
    : outputs_(outputs),
      count_(count),
      element_bytes_(StoredBytes(outputs.first.storage.element)),
      origin_(CeilDiv(outputs.first.storage.origin_bytes, element_bytes_)),
      pitch_(HasGaps(outputs.first) ? outputs.first.ld : kEndlessPitch),
      rows_(HasGaps(outputs.first) ? outputs.first.stored_rows : ExtentOf(outputs.first)),
      cols_(HasGaps(outputs.first) ? outputs.first.stored_cols : 1) {}

// A buffer over the program's memory may start between two multiples of its elements' size.
Index OutputIndex::PositionOf(Index byte) const {
  return (byte - outputs_.first.storage.origin_bytes + origin_ * element_bytes_) / element_bytes_;
}

OutputIndex::Entry OutputIndex::EntryOf(Index item) const {
  const Index position = origin_ + outputs_.Offset(item);
  if (pitch_ == kEndlessPitch) return {.key = position, .item = item};
  return {.key = position / pitch_ / cols_ * pitch_ + position % pitch_, .item = item};
}

Status OutputIndex::Sort() {
  Index ordered = 1;
  while (ordered < count_ && EntryOf(ordered - 1).key < EntryOf(ordered).key) ++ordered;
  if (ordered == count_) return {};

  const auto count = static_cast<size_t>(count_);
  TRY_ASSIGN(sorted_, room_.Take(count));
  for (size_t item = 0; item < count; ++item) sorted_[item] = EntryOf(static_cast<Index>(item));
  std::sort(sorted_.begin(), sorted_.end(),
            [](Entry a, Entry b) { return a.key != b.key ? a.key < b.key : a.item < b.item; });
  return {};
}

OutputIndex::Rectangle OutputIndex::RectangleOf(const MatrixView& view) const {
  const auto covered = [&](Index elements) {
    const ByteRange bytes = BytesOf(view.storage, {.begin = view.offset, .end = view.offset + elements});
    return Stretch{.begin = PositionOf(bytes.begin), .end = PositionOf(bytes.end - 1) + 1};
  };
  const auto [position, column_end] = covered(view.stored_rows);
  const Index row = position % pitch_;
  const Index col = position / pitch_;
  const bool has_same_pitch =
      pitch_ != kEndlessPitch && view.ld * StoredBytes(view.storage.element) == pitch_ * element_bytes_;
  if (has_same_pitch && column_end - position <= pitch_)
    return {.row = row, .col = col, .rows = column_end - position, .cols = view.stored_cols};
  const Index extent = covered(ExtentOf(view)).end - position;
  if (extent <= pitch_) return {.row = row, .col = col, .rows = extent, .cols = 1};
  return {.row = 0, .col = col, .rows = pitch_, .cols = CeilDiv(row + extent, pitch_)};
}

std::array<Stretch, 2> OutputIndex::FirstRowsNear(const Rectangle& near) const {
  const Index begin = near.row - rows_ + 1;
  const Index end = near.row + near.rows;
  constexpr Stretch kNone{.begin = 0, .end = 0};
  if (pitch_ == kEndlessPitch) return {Stretch{.begin = std::max<Index>(0, begin), .end = end}, kNone};
  if (end - begin >= pitch_) return {Stretch{.begin = 0, .end = pitch_}, kNone};
  if (begin < 0) return {Stretch{.begin = 0, .end = end}, Stretch{.begin = begin + pitch_, .end = pitch_}};
  return {Stretch{.begin = begin, .end = std::min(end, pitch_)}, Stretch{.begin = 0, .end = end - pitch_}};
}

Index OutputIndex::Find(Index key) const {
  Index begin = 0;
  Index end = count_;
  while (begin < end) {
    const Index middle = begin + (end - begin) / 2;
    if ((*this)[middle].key < key) {
      begin = middle + 1;
    } else {
      end = middle;
    }
  }
  return begin;
}

}  // namespace clblast::operations
