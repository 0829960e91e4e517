#include "kernels/cpu/set.hpp"
#include "kernels/cpu/streaming.hpp"
#include "text/kernels.hpp"

namespace clblast::kernels::cpu {
namespace {

struct ReduceKernel {
  NAMED_FIELDS(width, operation);
  static constexpr KernelSource kSource{"reduce", text::cpu_reduce, kFields};
};

// A second core costs a second launch too, so it takes this many times the work to pay for it.
constexpr double kSecondLaunchFactor = 6;

}  // namespace

Status RunReduce(Call& call, const ReduceJob& job) {
  const Precision precision = call.precision();
  const ReduceKernel kernel{.width = call.device().VectorWidth(precision),
                            .operation = job.reduction.operation};
  const Index cores =
      CoresForStreaming(call.device(), precision, static_cast<double>(job.x.length) / kSecondLaunchFactor);
  const double bytes =
      StreamedBytes(job.x) + (job.reduction.operation == kReduceDot ? StreamedBytes(job.y) : 0);
  return LaunchReduce(call, job,
                      {.variant = Specialise(precision, kernel),
                       .tasks = CrewFor(cores, bytes).GroupsUpTo(kMostPartialResults)});
}

}  // namespace clblast::kernels::cpu
