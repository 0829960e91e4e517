// Sharing work out over a GPU. Sizes come from the tuning parameters, cut down to what the device and the
// built kernel allow.
#pragma once

#include <algorithm>
#include <bit>

#include "kernels/common/arguments.h"
#include "runtime/call.hpp"

namespace clblast::kernels::gpu {

// GPU kernels use vectors of four reals, whatever the device's own width.
inline constexpr int kGpuWidth = 4;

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

// Kernels stride over their tasks, so the grid need not grow with the problem.
inline Grid GridFor(const Device& device, Index tasks, Index group_size) {
  return {std::min(tasks, 96 * device.compute_units), group_size};
}

struct TiledGrid {
  Grid grid;
  Tiling tiling;
};

struct StripParameters {
  NAMED_FIELDS(items_down, items_across, cols_per_item);
};

inline void ListStrips(const Device& /*device*/, Precision /*precision*/, Candidates& candidates) {
  for (const Index down : {16, 32, 64, 128}) {
    for (const Index across : {2, 4, 8}) {
      for (const Index cols : {1, 4})
        candidates.Add(StripParameters{.items_down = down, .items_across = across, .cols_per_item = cols});
    }
  }
}

// `parameters` are StripParameters.
inline Result<TiledGrid> TileMatrix(Call& call, const Variant& variant, Index rows, Index cols,
                                    const ParameterGroup& parameters) {
  const auto [down, across, per_item] = call.Parameters<StripParameters>(parameters);
  TRY_ASSIGN(const Index group, KernelGroup(call, variant, DeviceGroup(call.device(), down * across)));
  // A thin matrix bends the tile, so that no work-items idle.
  const Index least_rows = group / PowerOfTwoAtLeast(cols);
  const Index tile_rows =
      std::min({std::max(PowerOfTwoAtMost(down), least_rows), group, PowerOfTwoAtLeast(rows)});
  const Tiling tiling{tile_rows, group / tile_rows * std::clamp<Index>(per_item, 1, 64)};
  return TiledGrid{GridFor(call.device(), CeilDiv(rows, tiling.rows) * CeilDiv(cols, tiling.cols), group),
                   tiling};
}

}  // namespace clblast::kernels::gpu
