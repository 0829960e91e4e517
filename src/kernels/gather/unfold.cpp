#include "kernels/common/cpu_geometry.hpp"
#include "kernels/common/encode.hpp"
#include "kernels/common/gpu_geometry.hpp"
#include "kernels/gather/gather.hpp"
#include "text/kernels.hpp"

namespace clblast::kernels {
namespace {

constexpr KernelSource kCpuSource{
    "unfold",
    {text::vector, text::masked, text::line, text::matrix, text::image, text::image_line, text::unfold_cpu},
    {"WIDTH", "LINE", "FOLDS"}};
constexpr KernelSource kGpuSource{"unfold", {text::image, text::tiles_gpu, text::unfold_gpu}, {"FOLDS"}};

Status FoldOrUnfold(Call& call, bool folds, const ImageView& image, const VectorView& columns) {
  TRY(call.Open());
  const Device& device = call.device();
  const Precision precision = call.precision();
  UnfoldArguments arguments{1, {}, columns.offset, Encode(image)};
  const auto buffers = {(folds ? columns.storage : image.storage).buffer,
                        (folds ? image.storage : columns.storage).buffer};
  if (device.uses_gpu_kernels) {
    const Variant variant = Specialise(kGpuSource, precision, folds);
    TRY_ASSIGN(const TiledGrid tiled,
               TileMatrix(call, variant, folds ? image.y.pixels * image.x.pixels : image.rows(),
                          folds ? image.channels : image.cols(), call.Parameter({"Copy", "COPY_DIMX"}),
                          call.Parameter({"Copy", "COPY_DIMY"}), call.Parameter({"Copy", "COPY_WPT"})));
    arguments.tiling = tiled.tiling;
    return call.Launch(variant, tiled.grid, arguments, buffers);
  }
  const Index cores = CoresForStreaming(device, precision, static_cast<double>(columns.length));
  if (image.cols() < 8 * cores) arguments.row_parts = cores;
  return call.Launch(Specialise(kCpuSource, precision, device.VectorWidth(precision),
                                LineElements(device, precision), folds),
                     {cores}, arguments, buffers);
}

}  // namespace

Status Unfold(Call& call, const ImageView& image, const VectorView& columns) {
  return FoldOrUnfold(call, false, image, columns);
}

Status Fold(Call& call, const VectorView& columns, const ImageView& image) {
  return FoldOrUnfold(call, true, image, columns);
}

}  // namespace clblast::kernels
