#include "kernels/cpu/set.hpp"
#include "kernels/cpu/streaming.hpp"
#include "text/kernels.hpp"

namespace clblast::kernels::cpu {
namespace {

struct RankUpdateKernel {
  NAMED_FIELDS(width, terms, line);
  static constexpr KernelSource kSource{"rank_update", text::cpu_rank_update, kFields};
};

// Groups take whole columns, and each copies x for itself. That is worth it for this many,
constexpr Index kLeastColumnsPerGroup = 16;
// and if the matrix has no more than this many rows for each column. Otherwise they take rows.
constexpr Index kTallness = 256;

}  // namespace

Status RunRankUpdate(Call& call, const RankUpdateJob& job) {
  const Device& device = call.device();
  const Precision precision = call.precision();
  RankUpdateArguments arguments = ArgumentsOf(job, precision);
  arguments.col_slope = ColumnSlope(job.a);
  const Crew crew = CrewFor(device, StreamingCost(job.a));
  const bool shares_rows =
      job.a.cols() < kLeastColumnsPerCore * crew.cores || job.a.rows() > kTallness * job.a.cols();
  const Index groups = shares_rows ? crew.groups : crew.GroupsUpTo(job.a.cols() / kLeastColumnsPerGroup);
  if (shares_rows) arguments.row_parts = groups;
  const RankUpdateKernel kernel{
      .width = device.VectorWidth(precision), .terms = job.terms(), .line = LineElements(device, precision)};
  return call.Launch(Specialise(precision, kernel), {.groups = groups}, arguments,
                     {job.x.storage.buffer, job.y.storage.buffer, job.a.storage.buffer});
}

}  // namespace clblast::kernels::cpu
