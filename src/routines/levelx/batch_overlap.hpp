// Whether the items of a batch can run side by side.
#pragma once

#include "core/views.hpp"
#include "runtime/call.hpp"

namespace clblast::routines {

// One operand of every item: `shape`, moved on by `offsets[item]` or else by `item * stride` elements.
struct Items {
  MatrixView shape;
  const size_t* offsets = nullptr;
  Index stride = 0;

  [[nodiscard]] Index Shift(Index item) const {
    return offsets != nullptr ? static_cast<Index>(offsets[item]) : item * stride;
  }
};

// Refuses outputs that share an element with each other or with any input.
Status RequireItemsApart(const Call& call, Index count, const Items& outputs,
                         std::initializer_list<Items> inputs);

}  // namespace clblast::routines
