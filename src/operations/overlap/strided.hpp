// The quick answers for the items of a batch, which need no list.
#pragma once

#include <optional>

#include "operations/batch.hpp"
#include "operations/overlap/collisions.hpp"

namespace clblast::operations {

// Whether any of one's items begins before the other's last ends, and the other way round.
bool AreNear(const Matrices& a, const Matrices& b, Index count);

// Settles the usual batches: items one after another, or interleaved in order. For items with a stride the
// answer is exact, but two that lie at offsets may yet be apart.
std::optional<Collision> FindSuspects(const Matrices& outputs, Index count);

// For items that both have strides. The answer is exact if those are equal, or if all items share one input.
bool MayMeet(const Matrices& inputs, const Matrices& outputs, Index count);

}  // namespace clblast::operations
