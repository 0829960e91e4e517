// Sharing work out over a GPU. Sizes come from the tuning parameters, cut down to what the device and the
// built kernel allow.
#pragma once

#include <algorithm>
#include <array>
#include <bit>

#include "kernels/common/arguments.h"
#include "runtime/call.hpp"

namespace clblast::kernels::gpu {

// What the tuner tries, and on what.
inline constexpr std::array<Index, 5> kGroupSizes{32, 64, 128, 256, 512};
inline constexpr size_t kTunedLength = size_t{1} << 22;
constexpr Exercise OnMatrix(Exercise::Kind kind) { return {.kind = kind, .m = 2048, .n = 2048}; }

inline Index PowerOfTwoAtMost(Index value) {
  return static_cast<Index>(std::bit_floor(static_cast<size_t>(std::max<Index>(value, 1))));
}
inline Index PowerOfTwoAtLeast(Index value) {
  return static_cast<Index>(std::bit_ceil(static_cast<size_t>(value)));
}

// A power of two that the device can run, if each work-item takes this much local memory.
inline Index DeviceGroup(const Device& device, Index wanted, Index bytes_per_item = 1) {
  return PowerOfTwoAtMost(
      std::min({wanted, device.max_group_size, Index{1024}, device.local_bytes / 2 / bytes_per_item}));
}

// A kernel that needs many registers may allow less than its device does.
inline Result<Index> KernelGroup(Call& call, const Variant& variant, Index device_group) {
  TRY_ASSIGN(const KernelLimits limits, call.LimitsOf(variant));
  return PowerOfTwoAtMost(std::min(device_group, limits.max_group_size));
}

// About as many work-items as the device holds at once. Vendors mean different things by a compute unit.
inline Index ItemsToFill(const Device& device) {
  constexpr Index kLeast = 1024;
  const auto on_each_unit = [&](Index items) { return std::max(kLeast, items * device.compute_units); };
  switch (device.architecture) {
    case Architecture::kNvidia: return on_each_unit(1536);
    case Architecture::kAmdCdna:
    case Architecture::kAmdRdna: return on_each_unit(2048);
    case Architecture::kIntelGpu: return on_each_unit(128);  // Eight threads of sixteen.
    case Architecture::kMali: return on_each_unit(512);
    default: return on_each_unit(kLeast);
  }
}

// Whether a work-item can hold 64 numbers or more while large groups stay resident. A processor counts as one
// that can, so that tests on it run what most users do.
inline bool HasManyRegisters(const Device& device) {
  switch (device.architecture) {
    case Architecture::kProcessor:
    case Architecture::kNvidia:
    case Architecture::kAmdCdna:
    case Architecture::kAmdRdna:
    case Architecture::kIntelGpu: return true;
    default: return false;
  }
}

inline Index UsualGroup(const Device& device) {
  if (device.architecture == Architecture::kMali) return 64;
  return HasManyRegisters(device) ? 256 : 128;
}

}  // namespace clblast::kernels::gpu
