#include "kernels/common/encode.hpp"
#include "kernels/cpu/arguments.h"
#include "kernels/cpu/set.hpp"
#include "kernels/cpu/streaming.hpp"
#include "text/kernels.hpp"

namespace clblast::kernels::cpu {
namespace {

struct GatherKernel {
  NAMED_FIELDS(width, line, block_cols);
  static constexpr KernelSource kSource{"gather", text::cpu_gather, kFields};
};

struct UnfoldKernel {
  NAMED_FIELDS(width, line, folds);
  static constexpr KernelSource kSource{"unfold", text::cpu_unfold, kFields};
};

// The line holds a block of this many columns of whole vectors.
constexpr Index kBlockCols = 64;
// A shorter piece of each column would not stream.
constexpr Index kLeastRowsPerGroup = 2048;

}  // namespace

Status RunGather(Call& call, const GatherJob& job) {
  const Device& device = call.device();
  const Precision precision = call.precision();
  const Crew crew = CrewFor(device, StreamingCost(job.a) + StreamingCost(job.b));
  GatherArguments arguments = ArgumentsOf(job, precision);
  const bool shares_rows = job.b.cols() < kBlockCols * crew.cores && job.b.rows() > job.b.cols();
  const Index groups =
      crew.GroupsUpTo(shares_rows ? job.b.rows() / kLeastRowsPerGroup : job.b.cols() / kBlockCols);
  if (shares_rows) arguments.row_parts = groups;
  const GatherKernel kernel{
      .width = device.VectorWidth(precision),
      .line = RoundUp(LineElements(device, precision), kBlockCols * device.Lanes(precision)),
      .block_cols = kBlockCols};
  return call.Launch(Specialise(precision, kernel), {.groups = groups}, arguments,
                     {job.a.storage.buffer, job.b.storage.buffer});
}

Status RunUnfold(Call& call, const UnfoldJob& job) {
  const Device& device = call.device();
  const Precision precision = call.precision();
  const Index cores = CoresForStreaming(device, precision, static_cast<double>(job.columns.length));
  const UnfoldArguments arguments{.row_parts = job.image.cols() < kLeastColumnsPerCore * cores ? cores : 1,
                                  .columns_offset = job.columns.offset,
                                  .image = Encode(job.image)};
  const UnfoldKernel kernel{
      .width = device.VectorWidth(precision), .line = LineElements(device, precision), .folds = job.folds};
  return call.Launch(Specialise(precision, kernel), {.groups = cores}, arguments,
                     {job.source(), job.target()});
}

}  // namespace clblast::kernels::cpu
