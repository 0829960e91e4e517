// Which dense matrices of any sizes, in one memory, share elements.
#pragma once

#include "operations/batch_overlap.hpp"

namespace clblast::operations {

// Up to so many are examined without host memory.
inline constexpr size_t kMostPatchesInPlace = 64;

// The elements of an item's matrix, which is not empty: `cols` runs of `rows`, at least that far apart.
struct Patch {
  Index begin, ld, rows, cols;
  Index item;

  [[nodiscard]] Index end() const { return begin + (cols - 1) * ld + rows; }
};

void SortByBegin(std::span<Patch> patches);

// The patches are sorted, and are left in no useful state. It takes n log n steps for n patches, but where
// some with different pitches interleave, each of their columns counts as one.
Result<std::optional<Collision>> FindCollision(std::span<Patch> patches);

// Joins sorted patches into stretches that are sorted and apart, and gives those: the first of `room`.
std::span<const Stretch> JoinStretches(std::span<const Patch> patches, std::span<Stretch> room);

}  // namespace clblast::operations
