// Whether two outputs share an element. A call is refused for that, so the answer is exact.
#pragma once

#include <algorithm>
#include <optional>
#include <span>

#include "operations/overlap/regions.hpp"

namespace clblast::operations {

// Two items whose outputs share an element.
struct Collision {
  Index one, other;
};

// The regions are those of a RegionList. It takes n log n steps for n of them, but where some with different
// pitches interleave, each of their columns counts as one.
Result<std::optional<Collision>> FindCollision(std::span<const Region> regions);

// The error names the later item, and its words the earlier.
inline Status RequireNone(const std::optional<Collision>& collision, Subject output) {
  if (!collision) return {};
  const Index earlier = std::min(collision->one, collision->other);
  const Index later = std::max(collision->one, collision->other);
  return MapError(
      [&]() -> Status { return Fail(StatusCode::kInvalidValue, output, Reason::kItemsOverlap, earlier); },
      [&](const Error& error) { return OfItem(error, static_cast<size_t>(later)); });
}

}  // namespace clblast::operations
