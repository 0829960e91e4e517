// How a kernel set describes its tuning parameters. Any values may be stored: each planner makes runnable
// ones of what it reads.
#pragma once

#include <algorithm>
#include <array>
#include <span>
#include <string_view>

#include "core/named_fields.hpp"
#include "runtime/device.hpp"

namespace clblast {

inline constexpr size_t kMostGroups = 24;
inline constexpr size_t kMostFields = 8;

// A group's fields, in their order.
using ParameterValues = std::array<size_t, kMostFields>;

// As planners read it: from 1 to 2^20, so that a product of three is an Index.
inline std::int32_t UsableParameter(size_t value) {
  constexpr size_t kLargest = size_t{1} << 20;
  return static_cast<std::int32_t>(std::clamp<size_t>(value, 1, kLargest));
}

// The values that the tuner tries. Those past its capacity are dropped.
class Candidates {
 public:
  template <typename Fields>
  void Add(const Fields& fields) {
    if (count_ < values_.size()) values_[count_++] = ValuesOf<size_t, kMostFields>(fields);
  }

  [[nodiscard]] std::span<const ParameterValues> all() const { return {values_.data(), count_}; }

 private:
  static constexpr size_t kCapacity = 256;

  std::array<ParameterValues, kCapacity> values_{};
  size_t count_ = 0;
};

// The call that the tuner times for a group.
struct Exercise {
  enum Kind {
    kAxpy,
    kDot,
    kGemv,
    kGemvTransposed,
    kSymv,
    kGer,
    kGemm,
    kIm2col,
    kCopy,
    kTranspose,
    kTrsm,
    kTrsv
  };

  Kind kind;
  size_t m = 1, n = 1, k = 1;
  size_t batch_count = 1;
  double weight = 1;  // Its share of the tuner's time.
};

using ListCandidates = void(const Device&, Precision, Candidates&);

// Parameters that are read and tuned together: a struct of NAMED_FIELDS.
struct ParameterGroup {
  const char* name;
  FieldNames fields;
  ParameterValues (*defaults)(const Device&, Precision);
  ListCandidates* list_candidates;  // Null if the group is not tuned.
  Exercise exercise;
};

// kDefaults takes a device and a precision, and returns the group's struct.
template <auto kDefaults>
constexpr ParameterGroup MakeGroup(const char* name, ListCandidates* list_candidates = nullptr,
                                   Exercise exercise = {}) {
  using Fields = decltype(kDefaults(Device{}, Precision{}));
  const auto defaults = [](const Device& device, Precision precision) {
    return ValuesOf<size_t, kMostFields>(kDefaults(device, precision));
  };
  return {.name = name,
          .fields = Fields::kFields,
          .defaults = defaults,
          .list_candidates = list_candidates,
          .exercise = exercise};
}

// All the parameters of one kernel set.
struct ParameterTable {
  const char* set_name;
  std::span<const ParameterGroup* const> groups;

  // The number of groups if there is no such one.
  [[nodiscard]] size_t PositionOf(std::string_view name) const {
    size_t position = 0;
    while (position < groups.size() && groups[position]->name != name) ++position;
    return position;
  }
};

// The runtime lies below the kernel sets, so it is told how to find a device's.
using ChooseTable = Result<const ParameterTable*> (*)(const Device&);

template <typename Number>
using ByPrecisionAndGroup =
    std::array<std::array<std::array<Number, kMostFields>, kMostGroups>, std::size(kPrecisions)>;

}  // namespace clblast
