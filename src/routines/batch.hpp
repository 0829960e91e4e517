// The operands of a batch.
#pragma once

#include <optional>

#include "core/precision.hpp"
#include "core/views.hpp"

namespace clblast::routines {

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

// Whether alpha A B + beta C is C, which makes an item idle.
inline bool ChangesNothing(Scalar alpha, Scalar beta) { return alpha == 0.0 && beta == 1.0; }

}  // namespace clblast::routines
