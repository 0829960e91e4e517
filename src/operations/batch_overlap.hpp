// Which items of a batch share elements. The cost follows the number of items, never that of their elements.
#pragma once

#include <array>
#include <span>

#include "core/overlap.hpp"
#include "operations/batch.hpp"
#include "operations/run.hpp"
#include "runtime/memory/host_array.hpp"

namespace clblast::operations {

// Items are dense, with a pitch that is not negative.
using Matrices = Items<MatrixView>;

inline Index ExtentOf(const MatrixView& view) { return (view.stored_cols - 1) * view.ld + view.stored_rows; }
inline bool HasGaps(const MatrixView& view) { return view.stored_cols > 1 && view.ld > view.stored_rows; }

// The elements from the first of any item to the last, counted as the view's offset is.
struct Stretch {
  Index begin, end;
};
Stretch StretchOf(const Matrices& items, Index count);

inline ByteRange BytesOf(const Storage& storage, Stretch stretch) {
  const Index element_bytes = StoredBytes(storage.element);
  return {.begin = storage.origin_bytes + stretch.begin * element_bytes,
          .end = storage.origin_bytes + stretch.end * element_bytes};
}

// Whether the stretches of all these items meet.
bool AreNear(const Matrices& a, const Matrices& b, Index count);

// Settles the usual batches with no index: items one after another, or interleaved in order. For items with a
// stride the answer is exact, but two that lie at offsets may yet be apart.
std::optional<Collision> FindSuspects(const Matrices& items, Index count);

// Finds the outputs that lie near a given matrix.
//
// Cut at every multiple of the outputs' pitch, memory is a sheet on which each output is a rectangle. The
// sheet is cut into bands as wide as those, and the outputs are ordered by band and then by first row. So
// those near any rectangle are a few runs of that order.
class OutputIndex {
 public:
  struct Entry {
    Index key, item;
  };

  OutputIndex(const Matrices& outputs, Index count);

  // Takes host memory only for many items that are out of order.
  Status Sort();

  // Calls `visit(item)` for each output that may share an element with `view`, until it returns false or
  // `budget` steps have been spent. Says whether it got through.
  template <typename Visit>
  bool ForEachNear(const MatrixView& view, Index& budget, const Visit& visit) const {
    const Rectangle near = RectangleOf(view);
    // A rectangle that passes the last row goes on at the first, one column further.
    const Index first_band = std::max<Index>(0, near.col - cols_) / cols_;
    const Index last_band = (near.col + near.cols) / cols_;
    for (Index band = first_band; band <= last_band; ++band) {
      for (const Stretch rows : FirstRowsNear(near)) {
        if (rows.begin >= rows.end) continue;
        if (--budget < 0) return false;
        for (Index at = Find(band * pitch_ + rows.begin);
             at < count_ && (*this)[at].key < band * pitch_ + rows.end; ++at) {
          if (--budget < 0 || !visit((*this)[at].item)) return false;
        }
      }
    }
    return true;
  }

  // Outputs at one place are neighbours in this order.
  Entry operator[](Index position) const {
    return sorted_.empty() ? EntryOf(position) : sorted_[static_cast<size_t>(position)];
  }

 private:
  static constexpr size_t kMostSortedInPlace = 256;

  struct Rectangle {
    Index row, col, rows, cols;
  };

  // On the sheet, whose unit is the outputs' element.
  [[nodiscard]] Index PositionOf(Index byte) const;
  [[nodiscard]] Entry EntryOf(Index item) const;
  [[nodiscard]] Rectangle RectangleOf(const MatrixView& view) const;
  // Where the first row of an output lies that reaches those of the rectangle.
  [[nodiscard]] std::array<Stretch, 2> FirstRowsNear(const Rectangle& near) const;
  // The first position whose key is not less.
  [[nodiscard]] Index Find(Index key) const;

  const Matrices& outputs_;
  Index count_;
  Index element_bytes_;
  Index origin_;  // The position of the outputs' offset 0.
  Index pitch_, rows_, cols_;
  std::span<Entry> sorted_;  // Empty if the items are in order as they are.
  HostArray<Entry, kMostSortedInPlace> room_;
};

}  // namespace clblast::operations
