#include "kernels/reduce/reduce.hpp"

#include "kernels/common/cpu_geometry.hpp"
#include "kernels/common/encode.hpp"
#include "kernels/common/gpu_geometry.hpp"
#include "text/kernels.hpp"

namespace clblast::kernels {
namespace {

constexpr KernelSource kCpuSource{
    "reduce", {text::vector, text::partial, text::reduce_cpu}, {"WIDTH", "OPERATION"}};
constexpr KernelSource kGpuSource{
    "reduce", {text::tiles_gpu, text::partial, text::reduce_gpu}, {"GROUP", "OPERATION"}};

struct Plan {
  Variant variant;
  Grid grid;
  Index merging_group_size = 1;
};

Result<Plan> PlanFor(Call& call, int operation, Index n) {
  const Device& device = call.device();
  const Precision precision = call.precision();
  if (!device.uses_gpu_kernels) {
    // A second core costs a second launch too, so it takes more work to pay for it.
    return Plan{Specialise(kCpuSource, precision, device.VectorWidth(precision), operation),
                {CoresForStreaming(device, precision, static_cast<double>(n) / 6)}};
  }
  const Index first = DeviceGroup(device, call.Parameter({"Xdot", "WGS1"}), kPartialBytes);
  const Index second = DeviceGroup(device, call.Parameter({"Xdot", "WGS2"}), kPartialBytes);
  const Variant variant = Specialise(kGpuSource, precision, std::max(first, second), operation);
  TRY_ASSIGN(const Index most, KernelGroup(call, variant, std::max(first, second)));
  const Index group = std::min(first, most);
  return Plan{
      variant, {std::min(CeilDiv(n, 32 * group), 8 * device.compute_units), group}, std::min(second, most)};
}

}  // namespace

Status Reduce(Call& call, Reduction reduction, const VectorView& x, const VectorView& y, cl_mem result,
              Index result_offset) {
  TRY(call.Open());
  TRY_ASSIGN(const Plan plan, PlanFor(call, reduction.operation, x.length));
  const Index groups = plan.grid.groups;
  ReduceArguments arguments{x.length,           kStageWhole,     groups,    result_offset,
                            reduction.absolute, reduction.least, Encode(x), Encode(y)};
  if (groups == 1)
    return call.Launch(plan.variant, plan.grid, arguments, {x.storage.buffer, y.storage.buffer, result});

  TRY_ASSIGN(cl_mem partials, call.LeaseScratch(groups * kPartialBytes));
  arguments.stage = kStagePartial;
  TRY(call.Launch(plan.variant, plan.grid, arguments, {x.storage.buffer, y.storage.buffer, partials}));
  arguments.stage = kStageMerge;
  return call.Launch(plan.variant, {1, plan.merging_group_size}, arguments,
                     {x.storage.buffer, partials, result});
}

}  // namespace clblast::kernels
