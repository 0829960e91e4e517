// Names one compiled kernel, with integers only, so that finding it builds no string.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "clblast.h"

namespace clblast {

inline constexpr size_t kMostDefines = 10;

// A kernel's text, in pieces, and the macros that specialise it. Unused entries are null. Every kernel starts
// with arguments.h and scalar.cl, which are not listed.
struct KernelSource {
  const char* name;
  std::array<const char*, 10> pieces;
  std::array<const char*, kMostDefines> defines;
};

struct Variant {
  const KernelSource* source;
  Precision precision;
  std::array<int, kMostDefines> values;  // One for each of the source's defines.

  bool operator==(const Variant&) const = default;
};

template <typename... Values>
Variant Specialise(const KernelSource& source, Precision precision, Values... values) {
  return {&source, precision, {static_cast<int>(values)...}};
}

// What the built kernel allows and needs.
struct KernelLimits {
  std::int64_t max_group_size, local_bytes;
};

struct VariantHash {
  size_t operator()(const Variant& variant) const noexcept {
    size_t hash = reinterpret_cast<std::uintptr_t>(variant.source) + static_cast<size_t>(variant.precision);
    for (const int value : variant.values) hash = hash * 33 + static_cast<size_t>(value);
    return hash;
  }
};

}  // namespace clblast
