#include <algorithm>

#include "kernels/cpu/set.hpp"
#include "kernels/cpu/sharing.hpp"
#include "text/kernels.hpp"

namespace clblast::kernels::cpu {
namespace {

struct MapKernel {
  NAMED_FIELDS(width, operation, buffers);
  static constexpr KernelSource kSource{"map", text::cpu_map, kFields};
};

}  // namespace

Status RunMap(Call& call, const MapJob& job) {
  const Device& device = call.device();
  const Precision precision = call.precision();
  const MapKernel kernel{
      .width = device.VectorWidth(precision), .operation = job.operation, .buffers = BufferCount(job)};
  const double item_cost = kItemCost + StreamingCost(*job.x) + (job.y != nullptr ? StreamingCost(*job.y) : 0);
  const Parallelism parallelism =
      ChooseParallelism(device, {.streamed_bytes = item_cost * static_cast<double>(job.batch.count)});
  const Index item_groups = std::min(job.batch.count, parallelism.groups);
  const Index parts = std::min(CeilDiv(parallelism.groups, item_groups),
                               kMostGroupsPerCore * parallelism.cores / item_groups);
  return LaunchMap(call, job, Specialise(precision, kernel), {.groups = item_groups * parts}, parts);
}

}  // namespace clblast::kernels::cpu
