#include "kernels/rank_update/rank_update.hpp"

#include "kernels/common/cpu_geometry.hpp"
#include "kernels/common/encode.hpp"
#include "kernels/common/gpu_geometry.hpp"
#include "text/kernels.hpp"

namespace clblast::kernels {
namespace {

constexpr KernelSource kCpuSource{
    "rank_update",
    {text::vector, text::masked, text::line, text::matrix, text::rank_update_cpu},
    {"WIDTH", "TERMS", "LINE"}};
constexpr KernelSource kGpuSource{
    "rank_update", {text::matrix, text::tiles_gpu, text::rank_update_gpu}, {"TERMS"}};

}  // namespace

Status RankUpdate(Call& call, int terms, Scalar alpha, const VectorView& x, const VectorView& y,
                  const MatrixView& a) {
  if (a.transposed) return RankUpdate(call, terms, alpha, y, x, Transposed(a));
  TRY(call.Open());
  const Device& device = call.device();
  const Precision precision = call.precision();
  RankUpdateArguments arguments{1,         ColumnSlope(a),          {}, Encode(a), Encode(x),
                                Encode(y), Encode(alpha, precision)};
  const auto buffers = {x.storage.buffer, y.storage.buffer, a.storage.buffer};
  if (device.uses_gpu_kernels) {
    const Variant variant = Specialise(kGpuSource, precision, terms);
    TRY_ASSIGN(const TiledGrid tiled,
               TileMatrix(call, variant, a.rows(), a.cols(), call.Parameter({"Xger", "WGS1"}),
                          call.Parameter({"Xger", "WGS2"}), call.Parameter({"Xger", "WPT"})));
    arguments.tiling = tiled.tiling;
    return call.Launch(variant, tiled.grid, arguments, buffers);
  }
  const Index cores = CoresForStreaming(device, precision, StoredElements(a));
  if (a.cols() < 8 * cores) arguments.row_parts = cores;
  return call.Launch(Specialise(kCpuSource, precision, device.VectorWidth(precision), terms,
                                LineElements(device, precision)),
                     {cores}, arguments, buffers);
}

}  // namespace clblast::kernels
