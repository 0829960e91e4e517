// The operands of a batch.
#pragma once

#include <algorithm>
#include <optional>

#include "core/precision.hpp"
#include "core/views.hpp"
#include "expected/error.hpp"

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

inline Error OfItem(Error error, size_t item) {
  error.item = item;
  return error;
}

// Whether alpha A B + beta C is C, which makes an item idle.
inline bool ChangesNothing(Scalar alpha, Scalar beta) { return alpha == 0.0 && beta == 1.0; }

}  // namespace clblast::operations
