#include "kernels/cpu/set.hpp"
#include "kernels/cpu/sharing.hpp"
#include "text/kernels.hpp"

namespace clblast::kernels::cpu {
namespace {

struct ReduceKernel {
  NAMED_FIELDS(width, operation);
  static constexpr KernelSource kSource{"reduce", text::cpu_reduce, kFields};
};

}  // namespace

Status RunReduce(Call& call, const ReduceJob& job) {
  const Precision precision = call.precision();
  const ReduceKernel kernel{.width = call.device().VectorWidth(precision),
                            .operation = job.reduction.operation};
  const double cost =
      StreamingCost(job.x) + (job.reduction.operation == kReduceDot ? StreamingCost(job.y) : 0);
  const Parallelism parallelism = ChooseParallelism(call.device(), {.streamed_bytes = cost}, Launches::kTwo);
  return LaunchReduce(
      call, job, {.variant = Specialise(precision, kernel), .tasks = parallelism.GroupsUpTo(kMostSplits)});
}

}  // namespace clblast::kernels::cpu
