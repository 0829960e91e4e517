// An array that a call needs for a while.
#pragma once

#include <array>
#include <span>

#include "runtime/memory/host_block.hpp"

namespace clblast {

inline constexpr size_t kFewItems = 64;

// Up to kFew elements lie in the object itself, so that they take no allocation.
template <typename T, size_t kFew = kFewItems>
class HostArray {
 public:
  // The elements are not initialised, and last until the next call.
  Result<std::span<T>> Take(size_t count) {
    if (count <= kFew) return std::span<T>(few_.data(), count);
    // NOLINTNEXTLINE(bugprone-sizeof-expression): T may be a handle, and the handle's size is meant.
    TRY_ASSIGN(many_, TakeHostBlock(Saturating(count) * sizeof(T)));
    return many_->template As<T>(count);
  }

 private:
  std::array<T, kFew> few_;
  HostLease many_;
};

}  // namespace clblast
