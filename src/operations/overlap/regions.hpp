// The items of a batch or group as a list of what they cover in one memory. Its cost follows the number of
// items, never that of their elements.
#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <tuple>

#include "core/overlap.hpp"
#include "runtime/memory/host_array.hpp"

namespace clblast::operations {

// The elements of one item's dense matrix: `cols` runs of `rows`, with gaps between them. It is not empty,
// and `begin` counts as a view's offset does.
struct Region {
  Index begin, rows, cols, ld;
  Index item;

  [[nodiscard]] Index end() const { return begin + (cols - 1) * ld + rows; }
  [[nodiscard]] Index size() const { return rows * cols; }
  [[nodiscard]] bool Coincides(const Region& other) const {
    return begin == other.begin && rows == other.rows && cols == other.cols && ld == other.ld;
  }
};

// Columns that touch, or overlap as those of a sliding window do, become one run.
inline Region RegionOf(Region stored) {
  if (stored.cols > 1 && stored.ld > stored.rows) return stored;
  const Index extent = stored.end() - stored.begin;
  return {.begin = stored.begin, .rows = extent, .cols = 1, .ld = extent, .item = stored.item};
}

// The view's pitch is not negative.
inline Region RegionOf(const MatrixView& view, Index item = 0) {
  return RegionOf(Region{
      .begin = view.offset, .rows = view.stored_rows, .cols = view.stored_cols, .ld = view.ld, .item = item});
}

inline ByteRange BytesOf(const Storage& storage, Interval elements) {
  const Index element_bytes = StoredBytes(storage.element);
  return {.begin = storage.origin_bytes + elements.begin * element_bytes,
          .end = storage.origin_bytes + elements.end * element_bytes};
}

// Regions in the order of their first elements. Those of one shape at one place are neighbours.
class RegionList {
 public:
  // `region_of(item)` gives an optional Region. Only the first call does anything.
  template <typename RegionOfItem>
  Status Collect(Index count, const RegionOfItem& region_of) {
    if (is_collected()) return {};
    TRY_ASSIGN(const std::span<Region> all, array_.Take(static_cast<size_t>(count)));
    size_t used = 0;
    for (Index item = 0; item < count; ++item) {
      if (const std::optional<Region> region = region_of(item)) all[used++] = *region;
    }
    regions_ = all.first(used);
    const auto key = [](const Region& region) {
      return std::tie(region.begin, region.rows, region.cols, region.ld, region.item);
    };
    const auto is_earlier = [&](const Region& a, const Region& b) { return key(a) < key(b); };
    if (!std::is_sorted(regions_.begin(), regions_.end(), is_earlier))
      std::sort(regions_.begin(), regions_.end(), is_earlier);
    return {};
  }

  // An item that repeats another exactly is left out. `are_alike(one, other)` compares all but their regions.
  template <typename AreAlike>
  void DropRepeats(const AreAlike& are_alike) {
    const auto repeats = [&](const Region& a, const Region& b) {
      return a.Coincides(b) && are_alike(a.item, b.item);
    };
    regions_ = {regions_.begin(), std::unique(regions_.begin(), regions_.end(), repeats)};
  }

  // Calls `visit(item)` for each that the list has kept, or for all `count` if there is no list.
  template <typename Visit>
  void ForEachItem(Index count, const Visit& visit) const {
    if (is_collected()) count = std::ssize(regions_);
    for (Index i = 0; i < count; ++i) visit(is_collected() ? regions_[i].item : i);
  }

  [[nodiscard]] std::span<Region> regions() const { return regions_; }

 private:
  [[nodiscard]] bool is_collected() const { return regions_.data() != nullptr; }

  HostArray<Region> array_;
  std::span<Region> regions_;
};

}  // namespace clblast::operations
