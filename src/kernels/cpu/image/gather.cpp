#include "kernels/cpu/set.hpp"
#include "kernels/cpu/sharing.hpp"
#include "text/kernels.hpp"

namespace clblast::kernels::cpu {
namespace {

// The line holds a block of `block_cols` columns of whole vectors.
struct GatherKernel {
  NAMED_FIELDS(width, line, block_cols);
  static constexpr KernelSource kSource{"gather", text::cpu_gather, kFields};
};

}  // namespace

Status RunGather(Call& call, const GatherJob& job) {
  const Device& device = call.device();
  const Precision precision = call.precision();
  const Parallelism parallelism =
      ChooseParallelism(device, {.streamed_bytes = StreamingCost(job.a) + StreamingCost(job.b)});
  GatherArguments arguments = ArgumentsOf(job, precision);
  const bool shares_rows = job.b.cols() < kCopiedColumns * parallelism.cores && job.b.rows() > job.b.cols();
  const Index groups =
      parallelism.GroupsUpTo(shares_rows ? job.b.rows() / kLeastCopiedRows : job.b.cols() / kCopiedColumns);
  if (shares_rows) arguments.row_parts = groups;
  const GatherKernel kernel{
      .width = device.VectorWidth(precision),
      .line = RoundUp(LineElements(device, precision), kCopiedColumns * device.Lanes(precision)),
      .block_cols = kCopiedColumns};
  return call.Launch(Specialise(precision, kernel), {.groups = groups}, arguments,
                     {job.a.storage.buffer, job.b.storage.buffer});
}

}  // namespace clblast::kernels::cpu
