// The operands of a batch.
#pragma once

#include <algorithm>
#include <optional>

#include "core/overlap.hpp"

namespace clblast::operations {

// One operand of every item: `first`, moved on by `offsets[item]` or else by `item * stride` elements.
template <typename View>
struct Items {
  View first;
  const size_t* offsets = nullptr;
  Index stride = 0;

  [[nodiscard]] Index Offset(Index item) const {
    return first.offset + (offsets != nullptr ? static_cast<Index>(offsets[item]) : item * stride);
  }

  View operator[](Index item) const {
    View view = first;
    view.offset = Offset(item);
    return view;
  }
};

// Dense, and with a pitch that is not negative.
using Matrices = Items<MatrixView>;

inline Index ExtentOf(const MatrixView& view) { return (view.stored_cols - 1) * view.ld + view.stored_rows; }

// The elements from the first of any item to the last, counted as the view's offset is.
inline Interval HullOf(const Matrices& items, Index count) {
  Index lowest = 0;
  Index highest = count - 1;
  if (items.offsets != nullptr) {
    const auto [least, most] = std::minmax_element(items.offsets, items.offsets + count);
    lowest = least - items.offsets;
    highest = most - items.offsets;
  }
  return {.begin = items.Offset(lowest), .end = items.Offset(highest) + ExtentOf(items.first)};
}

// One scalar for each item, or else one for all.
struct Scalars {
  std::optional<ScalarArray> each = std::nullopt;
  Scalar all = 0.0;

  Scalar operator[](Index item) const { return each ? (*each)[static_cast<size_t>(item)] : all; }
};

// The classic batches take arrays, which programs mostly fill with a stride and a constant. Without arrays a
// batch needs no table on the device.
template <typename View>
Items<View> Simplified(Items<View> items, Index count) {
  const size_t* const offsets = items.offsets;
  if (offsets == nullptr || count == 1 || offsets[1] < offsets[0]) return items;
  const size_t stride = offsets[1] - offsets[0];
  const auto is_uneven = [=](size_t one, size_t next) { return next - one != stride; };
  if (std::adjacent_find(offsets, offsets + count, is_uneven) != offsets + count) return items;
  return {.first = items[0], .stride = static_cast<Index>(stride)};
}

inline Scalars Simplified(const Scalars& scalars, Index count) {
  if (!scalars.each || !scalars.each->AreAlike(static_cast<size_t>(count))) return scalars;
  return {.all = scalars[0]};
}

// Whether alpha A B + beta C is C, which makes an item idle.
inline bool ChangesNothing(Scalar alpha, Scalar beta) { return alpha == 0.0 && beta == 1.0; }

}  // namespace clblast::operations
