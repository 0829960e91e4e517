// Names one compiled kernel, with integers only, so that finding it builds no string.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <utility>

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

  bool operator==(const Variant& other) const {
    return source == other.source && precision == other.precision &&
           std::memcmp(values.data(), other.values.data(), sizeof values) == 0;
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

// Every launch takes one, so it goes two values at a time, and unrolled.
struct VariantHash {
  size_t operator()(const Variant& variant) const noexcept {
    return Mix(variant, std::make_index_sequence<kMostDefines / 2>());
  }

 private:
  template <size_t... kPairs>
  static size_t Mix(const Variant& variant, std::index_sequence<kPairs...> /*pairs*/) {
    constexpr std::uint64_t kMultiplier = 0x9E3779B97F4A7C15;  // 2^64 over the golden ratio.
    constexpr int kPoorlyMixedBits = 40;
    std::uint64_t hash =
        reinterpret_cast<std::uintptr_t>(variant.source) + static_cast<size_t>(variant.precision);
    const auto add = [&](size_t pair) {
      std::uint64_t word = 0;
      std::memcpy(&word, &variant.values[2 * pair], sizeof word);
      hash = (hash + word) * kMultiplier;
    };
    (add(kPairs), ...);
    return static_cast<size_t>(hash >> kPoorlyMixedBits);
  }
};

}  // namespace clblast
