#include "kernels/gpu/matvec/strips.hpp"
#include "kernels/gpu/set.hpp"
#include "text/kernels.hpp"

namespace clblast::kernels::gpu {
namespace {

struct RankUpdateKernel {
  NAMED_FIELDS(cols, terms);
  static constexpr KernelSource kSource{"rank_update", text::gpu_rank_update, kFields};
};

}  // namespace

constinit const ParameterGroup kRankUpdateGroup =
    MakeGroup<StripDefaults>("rank_update", ListStrips, OnMatrix(Exercise::kGer));

Status RunRankUpdate(Call& call, const RankUpdateJob& job) {
  const Precision precision = call.precision();
  const auto wanted = call.Parameters<StripParameters>(kRankUpdateGroup);
  const Variant variant =
      Specialise(precision, RankUpdateKernel{.cols = wanted.cols(), .terms = job.terms()});
  TRY_ASSIGN(
      const TaskGrid grid,
      TileInStrips(call, variant, wanted, {.rows = job.a.rows(), .cols = job.a.cols()}, LanesOf(precision)));
  return LaunchTasks(call, variant, grid, ArgumentsOf(job, precision),
                     {job.x.storage.buffer, job.y.storage.buffer, job.a.storage.buffer});
}

}  // namespace clblast::kernels::gpu
