#include <algorithm>

#include "kernels/gpu/set.hpp"
#include "kernels/gpu/support/formats.hpp"
#include "kernels/gpu/support/tasks.hpp"
#include "text/kernels.hpp"

namespace clblast::kernels::gpu {
namespace {

struct ReduceKernel {
  NAMED_FIELDS(group, run, operation, mixed);
  static constexpr KernelSource kSource{"reduce", text::gpu_reduce, kFields};
};

// `per_item` counts the vectors of 128 bits that a work-item loads of each operand before it uses any.
struct ReduceParameters {
  NAMED_FIELDS(group_size, merging_group_size, per_item);
};

// More would not fit a work-item's registers.
constexpr Index kMostPerItem = 8;
// Up to this many runs take one group less time than a second launch would.
constexpr Index kMostRunsAlone = 4;

ReduceParameters Defaults(const Device& device, Precision precision) {
  const bool takes_few = !HasManyRegisters(device) || precision == Precision::kHalf;
  return {.group_size = UsualGroup(device),
          .merging_group_size = UsualGroup(device),
          .per_item = takes_few ? 2 : 4};
}

void List(const Device& /*device*/, Precision /*precision*/, Candidates& candidates) {
  for (const Index group_size : kGroupSizes) {
    for (const Index per_item : {1, 2, 4}) {
      candidates.Add(
          ReduceParameters{.group_size = group_size, .merging_group_size = group_size, .per_item = per_item});
    }
  }
}

bool IsMixedDot(const Call& call, const ReduceJob& job) {
  if (job.reduction.operation != kReduceDot) return false;
  return IsMixed(call, job.x.storage.element, job.y.storage.element) ||
         (job.dot_type != Precision::kAny && IsMixed(call, job.dot_type));
}

}  // namespace

constinit const ParameterGroup kReduceGroup =
    MakeGroup<Defaults>("reduce", List, {.kind = Exercise::kDot, .n = kTunedLength});

Status RunReduce(Call& call, const ReduceJob& job) {
  const Device& device = call.device();
  const auto wanted = call.Parameters<ReduceParameters>(kReduceGroup);
  const Index first = DeviceGroup(device, wanted.group_size, kPartialBytes);
  const Index second = DeviceGroup(device, wanted.merging_group_size, kPartialBytes);
  const ReduceKernel kernel{.group = std::max(first, second),
                            .run = std::min(wanted.per_item, kMostPerItem),
                            .operation = job.reduction.operation,
                            .mixed = IsMixedDot(call, job)};
  const Variant variant = Specialise(call.precision(), kernel);
  TRY_ASSIGN(const Index most, KernelGroup(call, variant, kernel.group));
  const Index group = std::min(first, most);

  const Index n = job.x.length;
  const Index run_elements = group * kernel.run * LanesOf(call.precision());
  const Index filling = n <= kMostRunsAlone * run_elements ? 1 : ItemsToFill(device) / group;
  const Index wanted_tasks = std::min(std::max(filling, CeilDiv(n, group * kMostTaskElementsPerItem)),
                                      Index{kScratchCapBytes} / kPartialBytes);
  const Index task_elements = RoundUp(CeilDiv(n, wanted_tasks), run_elements);
  return LaunchReduce(call, job,
                      {.variant = variant,
                       .tasks = CeilDiv(n, task_elements),
                       .tasks_per_launch = MostTasksPerLaunch(device, task_elements),
                       .task_elements = task_elements,
                       .group_size = group,
                       .merging_group_size = std::min(second, most)});
}

}  // namespace clblast::kernels::gpu
