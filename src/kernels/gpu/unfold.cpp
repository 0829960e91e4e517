#include "kernels/gpu/geometry.hpp"
#include "kernels/gpu/set.hpp"
#include "text/kernels.hpp"

namespace clblast::kernels::gpu {
namespace {

struct UnfoldKernel {
  NAMED_FIELDS(folds);
  static constexpr KernelSource kSource{"unfold", text::gpu_unfold, kFields};
};

StripParameters Defaults(const Device& /*device*/, Precision /*precision*/) {
  return {.items_down = 32, .items_across = 8, .cols_per_item = 1};
}

}  // namespace

constinit const ParameterGroup kUnfoldGroup =
    MakeGroup<Defaults>("unfold", ListStrips, OnMatrix(Exercise::kIm2col));

Status RunUnfold(Call& call, const UnfoldJob& job) {
  const ImageView& image = job.image;
  const Variant variant = Specialise(call.precision(), UnfoldKernel{.folds = job.folds});
  const Index rows = job.folds ? image.y.pixels * image.x.pixels : image.rows();
  const Index cols = job.folds ? image.channels : image.cols();
  TRY_ASSIGN(const TiledGrid tiled, TileMatrix(call, variant, rows, cols, kUnfoldGroup));
  UnfoldArguments arguments = ArgumentsOf(job);
  arguments.tiling = tiled.tiling;
  return call.Launch(variant, tiled.grid, arguments, {job.source(), job.target()});
}

}  // namespace clblast::kernels::gpu
