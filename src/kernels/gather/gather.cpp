#include "kernels/gather/gather.hpp"

#include "kernels/common/cpu_geometry.hpp"
#include "kernels/common/encode.hpp"
#include "kernels/common/gpu_geometry.hpp"
#include "text/kernels.hpp"

namespace clblast::kernels {
namespace {

constexpr KernelSource kCpuSource{
    "gather",
    {text::vector, text::masked, text::line, text::matrix, text::pack, text::gather_cpu},
    {"WIDTH", "LINE"}};
constexpr KernelSource kGpuSource{"gather", {text::matrix, text::tiles_gpu, text::gather_gpu}, {"SIDE"}};

Status GatherOnGpu(Call& call, const MatrixView& a, const MatrixView& b, GatherArguments arguments) {
  const Device& device = call.device();
  const auto buffers = {a.storage.buffer, b.storage.buffer};
  if (!a.transposed) {
    const Variant variant = Specialise(kGpuSource, call.precision(), 0);
    TRY_ASSIGN(const TiledGrid tiled,
               TileMatrix(call, variant, b.rows(), b.cols(), call.Parameter({"Pad", "PAD_DIMX"}),
                          call.Parameter({"Pad", "PAD_DIMY"}), call.Parameter({"Pad", "PAD_WPTY"})));
    arguments.tiling = tiled.tiling;
    return call.Launch(variant, tiled.grid, arguments, buffers);
  }
  const Index items_across = call.Parameter({"Padtranspose", "PADTRA_TILE"});
  Index side =
      std::min<Index>(128, PowerOfTwoAtMost(items_across * call.Parameter({"Padtranspose", "PADTRA_WPT"})));
  while (side > 1 && 2 * side * (side + 1) * ComputedBytes(call.precision()) > device.local_bytes) side /= 2;
  const Variant variant = Specialise(kGpuSource, call.precision(), side);
  TRY_ASSIGN(const Index group, KernelGroup(call, variant, DeviceGroup(device, items_across * items_across)));
  return call.Launch(variant, GridFor(device, CeilDiv(b.rows(), side) * CeilDiv(b.cols(), side), group),
                     arguments, buffers);
}

}  // namespace

Status Gather(Call& call, Scalar alpha, const MatrixView& a, const MatrixView& b) {
  if (b.transposed) return Gather(call, alpha, Transposed(a), Transposed(b));
  TRY(call.Open());
  const Device& device = call.device();
  const Precision precision = call.precision();
  GatherArguments arguments{1, {}, Encode(a), Encode(b), Encode(alpha, precision)};
  if (device.uses_gpu_kernels) return GatherOnGpu(call, a, b, arguments);

  const Index cores = CoresForStreaming(device, precision, StoredElements(b));
  if (b.cols() < 64 * cores && b.rows() > b.cols()) arguments.row_parts = cores;
  // The line holds a block of 64 columns of whole vectors.
  const Index line = RoundUp(LineElements(device, precision), Index{64} * device.Lanes(precision));
  return call.Launch(Specialise(kCpuSource, precision, device.VectorWidth(precision), line), {cores},
                     arguments, {a.storage.buffer, b.storage.buffer});
}

}  // namespace clblast::kernels
