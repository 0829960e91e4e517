// Names one compiled kernel, with integers only, so that finding it builds no string.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "clblast.h"
#include "core/named_fields.hpp"

namespace clblast {

inline constexpr size_t kMostDefines = 16;

struct KernelSource {
  const char* name;
  const char* const* pieces;  // One of the lists in text/kernels.hpp.
  FieldNames fields = {};     // In capitals, these are the macros that specialise it.
};

// Every launch hashes and compares one. That is unrolled, and goes one value at a time, since they have just
// been written and a wider read would stall.
struct Variant {
  const KernelSource* source;
  Precision precision;
  std::array<int, kMostDefines> values = {};  // One for each of the source's fields.
  bool has_fallback =
      false;  // Another kernel runs if it does not build, so its log is printed only on request.

  bool operator==(const Variant& other) const {
    const auto differing_bits = [&]<size_t... kFields>(std::index_sequence<kFields...> /*fields*/) {
      return ((values[kFields] ^ other.values[kFields]) | ...);
    };
    return source == other.source && precision == other.precision &&
           differing_bits(std::make_index_sequence<kMostDefines>()) == 0;
  }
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
    constexpr std::uint64_t kMultiplier = 0x9E3779B97F4A7C15;  // 2^64 over the golden ratio.
    constexpr int kPoorlyMixedBits = 40;
    constexpr int kBitsBetweenFields = 3;
    const auto overlaid = [&]<size_t... kFields>(std::index_sequence<kFields...> /*fields*/) {
      return ((static_cast<std::uint64_t>(variant.values[kFields]) << (kBitsBetweenFields * kFields)) + ...);
    };
    const std::uint64_t kernel =
        reinterpret_cast<std::uintptr_t>(variant.source) + static_cast<size_t>(variant.precision);
    const std::uint64_t hash =
        (kernel * kMultiplier + overlaid(std::make_index_sequence<kMostDefines>())) * kMultiplier;
    return static_cast<size_t>(hash >> kPoorlyMixedBits);
  }
};

}  // namespace clblast
