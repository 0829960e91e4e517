// Matrix products of different sizes in one launch.
#pragma once

#include <span>

#include "kernels/common/arguments.h"
#include "runtime/call.hpp"

namespace clblast::kernels {

// Each item is C = alpha A B + beta C on dense matrices, with C's columns contiguous. There is at least one,
// none has an empty C, and one without depth has alpha = 0.
struct GroupedJob {
  Storage a, b, c;
  HostLease table;  // GroupedItems.
  Index count;

  [[nodiscard]] std::span<GroupedItem> items() const {
    return table->As<GroupedItem>(static_cast<size_t>(count));
  }
};

// The set's planner fills in `work_before`, and uploads the table.
Status GroupedGemm(Call& call, GroupedJob job);

// For FillCache: one item without depth.
Result<GroupedJob> IdleGroup(const Storage& factors, const Storage& result);

}  // namespace clblast::kernels
