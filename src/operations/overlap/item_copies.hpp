// Copies of one operand of all the items of a batch or group. Each takes one launch, and at most twice the
// memory of the distinct items.
#pragma once

#include <span>

#include "operations/batch.hpp"
#include "operations/overlap/regions.hpp"
#include "runtime/call.hpp"

namespace clblast::operations {

// Gives the copy's storage, and leaves in each region where it lies there. They are those of a RegionList.
Result<Storage> CopyRegions(Call& call, const Storage& storage, std::span<Region> regions);

// Holds the offsets of copied items that have no stride.
using OffsetArray = HostArray<size_t>;

// Makes the items stand for a copy.
Status ReplaceItemsByCopy(Call& call, Matrices& items, Index count, OffsetArray& offsets);

// Each item of `to` becomes `factor` times that of `from`, which is not read if that is 0.
Status CopyScaledItems(Call& call, Index count, Scalar factor, const Matrices& from, const Matrices& to);

}  // namespace clblast::operations
