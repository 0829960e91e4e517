#include <algorithm>

#include "kernels/gpu/matvec/strips.hpp"
#include "kernels/gpu/set.hpp"
#include "kernels/gpu/support/formats.hpp"
#include "text/kernels.hpp"

namespace clblast::kernels::gpu {
namespace {

struct GatherKernel {
  NAMED_FIELDS(cols, side, mixed);
  static constexpr KernelSource kSource{"gather", text::gpu_gather, kFields};
};

// A square has `items_per_side * per_item` elements on a side.
struct TransposeParameters {
  NAMED_FIELDS(items_per_side, per_item);
};

TransposeParameters TransposeDefaults(const Device& device, Precision precision) {
  return {.items_per_side = HasManyRegisters(device) ? 16 : 8, .per_item = LanesOf(precision) >= 4 ? 4 : 2};
}

void ListTransposes(const Device& /*device*/, Precision /*precision*/, Candidates& candidates) {
  for (const Index items : {8, 16}) {
    for (const Index per_item : {1, 2, 4})
      candidates.Add(TransposeParameters{.items_per_side = items, .per_item = per_item});
  }
}

struct GatherPlan {
  Variant variant;
  TaskGrid grid;
};

Result<GatherPlan> PlanCopy(Call& call, Extent b, bool is_mixed) {
  const auto wanted = call.Parameters<StripParameters>(kCopyGroup);
  const Variant variant =
      Specialise(call.precision(), GatherKernel{.cols = wanted.cols(), .side = 0, .mixed = is_mixed});
  TRY_ASSIGN(const TaskGrid grid, TileInStrips(call, variant, wanted, b, LanesOf(call.precision())));
  return GatherPlan{.variant = variant, .grid = grid};
}

Result<GatherPlan> PlanTranspose(Call& call, Extent b, bool is_mixed) {
  constexpr Index kMostSide = 128;
  constexpr Index kMostCols = 4;
  const Device& device = call.device();
  const Index lanes = LanesOf(call.precision());
  const auto wanted = call.Parameters<TransposeParameters>(kTransposeGroup);
  Index side = PowerOfTwoAtMost(std::clamp(wanted.items_per_side * wanted.per_item, lanes, kMostSide));
  while (side > lanes && 2 * side * (side + 1) * ComputedBytes(call.precision()) > device.local_bytes)
    side /= 2;
  const Index device_group = DeviceGroup(device, wanted.items_per_side * wanted.items_per_side);
  // One patch for each work-item, if that is not too wide.
  const Index cols = std::clamp<Index>(side * side / (device_group * lanes), 1, std::min(side, kMostCols));
  const Variant variant =
      Specialise(call.precision(), GatherKernel{.cols = cols, .side = side, .mixed = is_mixed});
  TRY_ASSIGN(const Index group, KernelGroup(call, variant, device_group));
  return GatherPlan{.variant = variant,
                    .grid = {.down = CeilDiv(b.rows, side),
                             .across = CeilDiv(b.cols, side),
                             .task_elements = side * side,
                             .group_size = group}};
}

}  // namespace

constinit const ParameterGroup kCopyGroup =
    MakeGroup<StripDefaults>("copy", ListStrips, OnMatrix(Exercise::kCopy));
constinit const ParameterGroup kTransposeGroup =
    MakeGroup<TransposeDefaults>("transpose", ListTransposes, OnMatrix(Exercise::kTranspose));

Status RunGather(Call& call, const GatherJob& job) {
  const Extent b{.rows = job.b.rows(), .cols = job.b.cols()};
  const bool is_mixed = IsMixed(call, job.a.storage.element, job.b.storage.element);
  TRY_ASSIGN(const GatherPlan plan,
             job.a.transposed ? PlanTranspose(call, b, is_mixed) : PlanCopy(call, b, is_mixed));
  return LaunchTasks(call, plan.variant, plan.grid, ArgumentsOf(job, call.precision()),
                     {job.a.storage.buffer, job.b.storage.buffer});
}

}  // namespace clblast::kernels::gpu
