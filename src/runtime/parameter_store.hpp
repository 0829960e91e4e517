// Where a device's parameters come from: the defaults, then the tuning file, then the program's overrides.
#pragma once

#include <atomic>

#include "runtime/parameters.hpp"

namespace clblast {

struct TuningTarget;

using ParametersByPrecision = std::array<Parameters, std::size(kPrecisions)>;

constexpr size_t PositionOf(Precision precision) {
  return std::ranges::find(kPrecisions, precision) - std::begin(kPrecisions);
}

// Counts overrides, so that a cache can tell cheaply that its copy is stale.
inline std::atomic<unsigned> override_count = 0;

Result<ParametersByPrecision> CurrentParameters(cl_device_id device_id, const Device& device);

// Takes one kernel's values from `values`. Overrides last as long as the process.
Status OverrideKernel(cl_device_id device_id, Precision precision, std::string_view kernel,
                      const Parameters& values);

// Allocates, so call it under GuardAllocation.
Result<TuningTarget> TargetOf(cl_device_id device_id, const Device& device);

// The file is read again when it is next needed.
void ForgetTuningFile();

}  // namespace clblast
