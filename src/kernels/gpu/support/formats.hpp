// Which calls need a kernel that is built with MIXED.
#pragma once

#include <array>

#include "runtime/call.hpp"

namespace clblast::kernels::gpu {

inline constexpr std::array kMixedElements{Precision::kHalf, kBfloat16, Precision::kSingle};

template <typename... Elements>
bool IsMixed(const Call& call, Elements... elements) {
  return call.precision() == Precision::kHalf && ((elements != Precision::kHalf) || ...);
}

// The same memory, read as another type.
inline Storage Retyped(Storage storage, Precision element) {
  storage.element = element;
  return storage;
}

}  // namespace clblast::kernels::gpu
