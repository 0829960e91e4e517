#include "kernels/cpu/geometry.hpp"
#include "kernels/cpu/set.hpp"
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
  const Index cores = CoresForStreaming(device, precision, StoredElements(job.a));
  RankUpdateArguments arguments = ArgumentsOf(job, precision);
  arguments.col_slope = ColumnSlope(job.a);
  if (job.a.cols() < kLeastColumnsPerCore * cores) arguments.row_parts = cores;
  const RankUpdateKernel kernel{
      .width = device.VectorWidth(precision), .terms = job.terms(), .line = LineElements(device, precision)};
  return call.Launch(Specialise(precision, kernel), {.groups = cores}, arguments,
                     {job.x.storage.buffer, job.y.storage.buffer, job.a.storage.buffer});
}

}  // namespace clblast::kernels::cpu
