#include <algorithm>

#include "kernels/gpu/set.hpp"
#include "kernels/gpu/support/tasks.hpp"
#include "text/kernels.hpp"

namespace clblast::kernels::gpu {
namespace {

struct MapKernel {
  NAMED_FIELDS(run, operation, buffers);
  static constexpr KernelSource kSource{"map", text::gpu_map, kFields};
};

// `per_item` counts vectors of 128 bits.
struct MapParameters {
  NAMED_FIELDS(group_size, per_item);
};

// More would not fit a work-item's registers.
constexpr Index kMostPerItem = 8;

MapParameters Defaults(const Device& device, Precision /*precision*/) {
  return {.group_size = UsualGroup(device), .per_item = HasManyRegisters(device) ? 4 : 2};
}

void List(const Device& /*device*/, Precision /*precision*/, Candidates& candidates) {
  for (const Index group_size : kGroupSizes) {
    for (const Index per_item : {1, 2, 4})
      candidates.Add(MapParameters{.group_size = group_size, .per_item = per_item});
  }
}

}  // namespace

constinit const ParameterGroup kMapGroup =
    MakeGroup<Defaults>("map", List, {.kind = Exercise::kAxpy, .n = kTunedLength});

Status RunMap(Call& call, const MapJob& job) {
  const auto wanted = call.Parameters<MapParameters>(kMapGroup);
  const MapKernel kernel{.run = std::min(wanted.per_item, kMostPerItem),
                         .operation = job.operation,
                         .buffers = BufferCount(job)};
  const Variant variant = Specialise(call.precision(), kernel);
  TRY_ASSIGN(const Index group, KernelGroup(call, variant, DeviceGroup(call.device(), wanted.group_size)));
  const TaskGrid grid = Tile({.rows = job.x->length, .cols = job.batch.count},
                             {.rows = kernel.run * LanesOf(call.precision()), .cols = 1}, group, group);
  return InLaunches(call.device(), grid, [&](const Tasks& tasks, Grid piece) {
    return LaunchMap(call, job, variant, piece, /*parts=*/1, tasks);
  });
}

}  // namespace clblast::kernels::gpu
