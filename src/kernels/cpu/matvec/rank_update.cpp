#include "kernels/cpu/set.hpp"
#include "kernels/cpu/sharing.hpp"
#include "text/kernels.hpp"

namespace clblast::kernels::cpu {
namespace {

struct RankUpdateKernel {
  NAMED_FIELDS(width, terms, line);
  static constexpr KernelSource kSource{"rank_update", text::cpu_rank_update, kFields};
};

}  // namespace

Status RunRankUpdate(Call& call, const RankUpdateJob& job) {
  const Device& device = call.device();
  const Precision precision = call.precision();
  RankUpdateArguments arguments = ArgumentsOf(job, precision);
  arguments.col_slope = ColumnSlope(job.a);
  const Parallelism parallelism = ChooseParallelism(device, {.streamed_bytes = StreamingCost(job.a)});
  const bool shares_rows = job.a.cols() < kLeastColumnsPerCore * parallelism.cores ||
                           job.a.rows() > kMostUpdatedRowsPerColumn * job.a.cols();
  const Index groups =
      shares_rows ? parallelism.groups : parallelism.GroupsUpTo(job.a.cols() / kLeastUpdatedColumns);
  if (shares_rows) arguments.row_parts = groups;
  const RankUpdateKernel kernel{
      .width = device.VectorWidth(precision), .terms = job.terms(), .line = LineElements(device, precision)};
  return call.Launch(Specialise(precision, kernel), {.groups = groups}, arguments,
                     {job.x.storage.buffer, job.y.storage.buffer, job.a.storage.buffer});
}

}  // namespace clblast::kernels::cpu
