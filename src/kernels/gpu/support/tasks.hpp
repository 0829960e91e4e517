// Cutting a job into tasks for a GPU's groups, and its tasks into launches.
#pragma once

#include <algorithm>
#include <cstdint>
#include <initializer_list>

#include "kernels/gpu/support/geometry.hpp"

namespace clblast::kernels::gpu {

// Elements in one access of 128 bits: the kernels' LANES.
constexpr Index LanesOf(Precision precision) { return 16 / StoredBytes(precision); }

// The columns that a work-item of a matrix-vector product loads before it uses any: 32 elements at most.
inline Index UsualPatchCols(const Device& device, Precision precision) {
  const Index cols = precision == Precision::kSingle || precision == Precision::kDouble ? 8 : 4;
  if (device.architecture == Architecture::kIntelGpu) return 4;  // With more, its compiler spills.
  return HasManyRegisters(device) ? cols : cols / 2;
}

inline Denominator DenominatorOf(Index value) {
  return {.value = value, .reciprocal = static_cast<Index>(UINT64_MAX / static_cast<std::uint64_t>(value))};
}

// A display's driver resets a GPU whose launch runs for about two seconds. So a launch takes no more elements
// than this for each work-item that the device holds: 2^25 on the smallest, which streams them in about 0.1
// s.
inline constexpr Index kMostLaunchElementsPerItem = Index{1} << 15;
// Tasks that could be of any length stay this short, so that such a launch still fills the device.
inline constexpr Index kMostTaskElementsPerItem = kMostLaunchElementsPerItem / 4;

// All that Vulkan promises. Their work-items can be counted in 32 bits.
inline constexpr Index kMostGroupsInLaunch = 65535;

inline Index MostTasksPerLaunch(const Device& device, Index task_elements) {
  return std::clamp<Index>(ItemsToFill(device) * kMostLaunchElementsPerItem / task_elements, 1,
                           kMostGroupsInLaunch);
}

struct TaskGrid {
  Index down;
  Index across = 1;
  Index task_elements;
  Index group_size;
  Index items_down = 1;
};

// Calls `launch(tasks, grid)` for each piece of the grid, which is nearly always one.
template <typename Launch>
Status InLaunches(const Device& device, const TaskGrid& grid, const Launch& launch) {
  const Index count = grid.down * grid.across;
  const Index most = MostTasksPerLaunch(device, grid.task_elements);
  for (Index first = 0; first < count; first += most) {
    const Tasks tasks{.first = first, .down = DenominatorOf(grid.down), .items_down = grid.items_down};
    TRY(launch(tasks, Grid{.groups = std::min(most, count - first), .group_size = grid.group_size}));
  }
  return {};
}

// For a kernel whose arguments have a field `tasks`.
template <typename Arguments>
Status LaunchTasks(Call& call, const Variant& variant, const TaskGrid& grid, Arguments arguments,
                   std::initializer_list<Memory> buffers) {
  return InLaunches(call.device(), grid, [&](const Tasks& tasks, Grid piece) {
    arguments.tasks = tasks;
    return call.Launch(variant, piece, arguments, buffers);
  });
}

struct Extent {
  Index rows, cols;
};

// Tiles a matrix for groups whose work-items each take one `share` of it. A thin matrix bends the tile from
// the `wanted_down` work-items of a column, so that few idle.
inline TaskGrid Tile(Extent matrix, Extent share, Index group_size, Index wanted_down) {
  const Index shares_down = CeilDiv(matrix.rows, share.rows);
  const Index shares_across = CeilDiv(matrix.cols, share.cols);
  const Index least_down = group_size / PowerOfTwoAtLeast(std::min(shares_across, group_size));
  const Index down = std::min(std::max(PowerOfTwoAtMost(wanted_down), least_down),
                              PowerOfTwoAtLeast(std::min(shares_down, group_size)));
  return {.down = CeilDiv(shares_down, down),
          .across = CeilDiv(shares_across, group_size / down),
          .task_elements = group_size * share.rows * share.cols,
          .group_size = group_size,
          .items_down = down};
}

// For a kernel that is built for the size of its group, GROUP. `describe` gives its specialisation for a
// size, and is asked again with a smaller one if the built kernel cannot run so many work-items.
template <typename Describe>
auto FitKernel(Call& call, Index group_size, const Describe& describe)
    -> Result<decltype(describe(group_size))> {
  while (true) {
    const auto kernel = describe(group_size);
    TRY_ASSIGN(group_size, KernelGroup(call, Specialise(call.precision(), kernel), kernel.group));
    if (group_size == kernel.group) return kernel;
  }
}

}  // namespace clblast::kernels::gpu
