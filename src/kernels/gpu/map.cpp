#include "kernels/gpu/geometry.hpp"
#include "kernels/gpu/set.hpp"
#include "text/kernels.hpp"

namespace clblast::kernels::gpu {
namespace {

struct MapKernel {
  NAMED_FIELDS(width, operation, buffers);
  static constexpr KernelSource kSource{"map", text::gpu_map, kFields};
};

struct MapParameters {
  NAMED_FIELDS(group_size, per_item);
};

MapParameters Defaults(const Device& /*device*/, Precision /*precision*/) {
  return {.group_size = 256, .per_item = 4};
}

void List(const Device& /*device*/, Precision /*precision*/, Candidates& candidates) {
  for (const Index group_size : kGroupSizes) {
    for (const Index per_item : {1, 2, 4, 8})
      candidates.Add(MapParameters{.group_size = group_size, .per_item = per_item});
  }
}

}  // namespace

constinit const ParameterGroup kMapGroup =
    MakeGroup<Defaults>("map", List, {.kind = Exercise::kAxpy, .n = kTunedLength});

Status RunMap(Call& call, const MapJob& job) {
  const auto wanted = call.Parameters<MapParameters>(kMapGroup);
  const Variant variant =
      Specialise(call.precision(),
                 MapKernel{.width = kGpuWidth, .operation = job.operation, .buffers = BufferCount(job)});
  TRY_ASSIGN(const Index group, KernelGroup(call, variant, DeviceGroup(call.device(), wanted.group_size)));
  const Index groups = CeilDiv(job.x->length * job.batch_count, group * wanted.per_item);
  return LaunchMap(call, job, variant, GridFor(call.device(), groups, group));
}

}  // namespace clblast::kernels::gpu
