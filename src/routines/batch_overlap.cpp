#include "routines/batch_overlap.hpp"

#include <algorithm>

namespace clblast::routines {
namespace {

// The pitch of a sheet of one column: no buffer reaches it.
constexpr Index kEndlessPitch = Index{1} << 61;

// Sub-buffers start at multiples of the largest vector type, and so at whole elements.
Index OriginOf(const Storage& storage) { return storage.origin_bytes / StoredBytes(storage.element); }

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
  const Index shift = OriginOf(b.first.storage) - OriginOf(a.first.storage);
  const Stretch first = StretchOf(a, count);
  const Stretch second = StretchOf(b, count);
  return first.begin < second.end + shift && second.begin + shift < first.end;
}

bool ArePlainlyApart(const Matrices& items, Index count) {
  const MatrixView& first = items.first;
  const Index extent = ExtentOf(first);
  if (items.offsets == nullptr) {
    // Any two items lie as the first and another do.
    for (Index item = 1; item < count && item * items.stride < extent; ++item) {
      if (Overlap(first, items[item], StoredBytes(first.storage.element))) return false;
    }
    return true;
  }
  const bool fits_one_pitch = items.Offset(count - 1) - items.Offset(0) + first.stored_rows <= first.ld;
  const Index least_distance = fits_one_pitch ? first.stored_rows : extent;
  for (Index item = 1; item < count; ++item) {
    if (items.Offset(item) - items.Offset(item - 1) < least_distance) return false;
  }
  return true;
}

OutputIndex::OutputIndex(const Matrices& outputs, Index count)
    : outputs_(outputs),
      count_(count),
      pitch_(HasGaps(outputs.first) ? outputs.first.ld : kEndlessPitch),
      rows_(HasGaps(outputs.first) ? outputs.first.stored_rows : ExtentOf(outputs.first)),
      cols_(HasGaps(outputs.first) ? outputs.first.stored_cols : 1) {}

OutputIndex::Entry OutputIndex::EntryOf(Index item) const {
  const Index position = OriginOf(outputs_.first.storage) + outputs_.Offset(item);
  if (pitch_ == kEndlessPitch) return {.key = position, .item = item};
  return {.key = position / pitch_ / cols_ * pitch_ + position % pitch_, .item = item};
}

Status OutputIndex::Sort() {
  Index ordered = 1;
  while (ordered < count_ && EntryOf(ordered - 1).key < EntryOf(ordered).key) ++ordered;
  if (ordered == count_) return {};

  const auto count = static_cast<size_t>(count_);
  if (count > few_.size()) {
    TRY_ASSIGN(many_, TakeHostBlock(Saturating(count) * sizeof(Entry)));
  }
  sorted_ = many_ ? many_->As<Entry>(count) : std::span(few_).first(count);
  for (size_t item = 0; item < count; ++item) sorted_[item] = EntryOf(static_cast<Index>(item));
  std::sort(sorted_.begin(), sorted_.end(),
            [](Entry a, Entry b) { return a.key != b.key ? a.key < b.key : a.item < b.item; });
  return {};
}

OutputIndex::Rectangle OutputIndex::RectangleOf(const MatrixView& view) const {
  const Index position = OriginOf(view.storage) + view.offset;
  const Index row = position % pitch_;
  const Index col = position / pitch_;
  if (view.ld == pitch_ && view.stored_rows <= pitch_)
    return {.row = row, .col = col, .rows = view.stored_rows, .cols = view.stored_cols};
  const Index extent = ExtentOf(view);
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

}  // namespace clblast::routines
