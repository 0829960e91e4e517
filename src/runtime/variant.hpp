// Names one compiled kernel, with integers only, so that finding it builds no string.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "clblast.h"
#include "core/named_fields.hpp"

namespace clblast {

inline constexpr size_t kMostDefines = 16;

struct KernelSource {
  const char* name;
  const char* const* pieces;  // One of the lists in text/kernels.hpp.
  FieldNames fields = {};     // In capitals, these are the macros that specialise it.
  bool has_fallback = false;  // Another kernel runs if it does not build, so that prints no log.
};

struct Variant {
  const KernelSource* source;
  Precision precision;
  std::array<int, kMostDefines> values = {};  // One for each of the source's fields.

  bool operator==(const Variant&) const = default;
};

// A specialisation is a struct of NAMED_FIELDS with a static KernelSource called kSource.
template <typename Specialisation>
Variant Specialise(Precision precision, const Specialisation& specialisation) {
  return {.source = &Specialisation::kSource,
          .precision = precision,
          .values = ValuesOf<int, kMostDefines>(specialisation)};
}

// What the built kernel allows and needs.
struct KernelLimits {
  std::int64_t max_group_size, local_bytes;
};

struct VariantHash {
  size_t operator()(const Variant& variant) const noexcept {
    constexpr size_t kMultiplier = 33;
    size_t hash = reinterpret_cast<std::uintptr_t>(variant.source) + static_cast<size_t>(variant.precision);
    for (const int value : variant.values) hash = hash * kMultiplier + static_cast<size_t>(value);
    return hash;
  }
};

}  // namespace clblast
