#include "kernels/gpu/geometry.hpp"
#include "kernels/gpu/set.hpp"
#include "text/kernels.hpp"

namespace clblast::kernels::gpu {
namespace {

struct ReduceKernel {
  NAMED_FIELDS(group, operation);
  static constexpr KernelSource kSource{"reduce", text::gpu_reduce, kFields};
};

struct ReduceParameters {
  NAMED_FIELDS(group_size, merging_group_size);
};

ReduceParameters Defaults(const Device& /*device*/, Precision /*precision*/) {
  return {.group_size = 256, .merging_group_size = 256};
}

void List(const Device& /*device*/, Precision /*precision*/, Candidates& candidates) {
  for (const Index group_size : kGroupSizes) {
    for (const Index merging : {64, 256})
      candidates.Add(ReduceParameters{.group_size = group_size, .merging_group_size = merging});
  }
}

}  // namespace

constinit const ParameterGroup kReduceGroup =
    MakeGroup<Defaults>("reduce", List, {.kind = Exercise::kDot, .n = kTunedLength});

Status RunReduce(Call& call, const ReduceJob& job) {
  const Device& device = call.device();
  const auto wanted = call.Parameters<ReduceParameters>(kReduceGroup);
  const Index first = DeviceGroup(device, wanted.group_size, kPartialBytes);
  const Index second = DeviceGroup(device, wanted.merging_group_size, kPartialBytes);
  const ReduceKernel kernel{.group = std::max(first, second), .operation = job.reduction.operation};
  const Variant variant = Specialise(call.precision(), kernel);
  TRY_ASSIGN(const Index most, KernelGroup(call, variant, kernel.group));
  const Index group = std::min(first, most);
  const Index groups = std::min(CeilDiv(job.x.length, 32 * group), 8 * device.compute_units);
  return LaunchReduce(call, job, variant, {.groups = groups, .group_size = group}, std::min(second, most));
}

}  // namespace clblast::kernels::gpu
