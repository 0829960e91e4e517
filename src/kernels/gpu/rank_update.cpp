#include "kernels/gpu/geometry.hpp"
#include "kernels/gpu/set.hpp"
#include "text/kernels.hpp"

namespace clblast::kernels::gpu {
namespace {

struct RankUpdateKernel {
  NAMED_FIELDS(terms);
  static constexpr KernelSource kSource{"rank_update", text::gpu_rank_update, kFields};
};

StripParameters Defaults(const Device& /*device*/, Precision /*precision*/) {
  return {.items_down = 64, .items_across = 4, .cols_per_item = 4};
}

}  // namespace

constinit const ParameterGroup kRankUpdateGroup =
    MakeGroup<Defaults>("rank_update", ListStrips, OnMatrix(Exercise::kGer));

Status RunRankUpdate(Call& call, const RankUpdateJob& job) {
  const Variant variant = Specialise(call.precision(), RankUpdateKernel{.terms = job.terms()});
  TRY_ASSIGN(const TiledGrid tiled, TileMatrix(call, variant, job.a.rows(), job.a.cols(), kRankUpdateGroup));
  RankUpdateArguments arguments = ArgumentsOf(job, call.precision());
  arguments.tiling = tiled.tiling;
  return call.Launch(variant, tiled.grid, arguments,
                     {job.x.storage.buffer, job.y.storage.buffer, job.a.storage.buffer});
}

}  // namespace clblast::kernels::gpu
