#include "kernels/gpu/geometry.hpp"
#include "kernels/gpu/set.hpp"
#include "text/kernels.hpp"

namespace clblast::kernels::gpu {
namespace {

struct GatherKernel {
  NAMED_FIELDS(side);
  static constexpr KernelSource kSource{"gather", text::gpu_gather, kFields};
};

struct TransposeParameters {
  NAMED_FIELDS(items_per_side, per_item);
};

StripParameters CopyDefaults(const Device& /*device*/, Precision /*precision*/) {
  return {.items_down = 32, .items_across = 8, .cols_per_item = 4};
}

TransposeParameters TransposeDefaults(const Device& /*device*/, Precision /*precision*/) {
  return {.items_per_side = 16, .per_item = 2};
}

void ListTransposes(const Device& /*device*/, Precision /*precision*/, Candidates& candidates) {
  for (const Index items : {8, 16}) {
    for (const Index per_item : {1, 2, 4})
      candidates.Add(TransposeParameters{.items_per_side = items, .per_item = per_item});
  }
}

}  // namespace

constinit const ParameterGroup kCopyGroup =
    MakeGroup<CopyDefaults>("copy", ListStrips, OnMatrix(Exercise::kCopy));
constinit const ParameterGroup kTransposeGroup =
    MakeGroup<TransposeDefaults>("transpose", ListTransposes, OnMatrix(Exercise::kTranspose));

Status RunGather(Call& call, const GatherJob& job) {
  const Device& device = call.device();
  const MatrixView& b = job.b;
  GatherArguments arguments = ArgumentsOf(job, call.precision());
  const auto buffers = {job.a.storage.buffer, b.storage.buffer};
  if (!job.a.transposed) {
    const Variant variant = Specialise(call.precision(), GatherKernel{.side = 0});
    TRY_ASSIGN(const TiledGrid tiled, TileMatrix(call, variant, b.rows(), b.cols(), kCopyGroup));
    arguments.tiling = tiled.tiling;
    return call.Launch(variant, tiled.grid, arguments, buffers);
  }
  const auto wanted = call.Parameters<TransposeParameters>(kTransposeGroup);
  Index side = std::min<Index>(128, PowerOfTwoAtMost(wanted.items_per_side * wanted.per_item));
  while (side > 1 && 2 * side * (side + 1) * ComputedBytes(call.precision()) > device.local_bytes) side /= 2;
  const Variant variant = Specialise(call.precision(), GatherKernel{.side = side});
  TRY_ASSIGN(const Index group,
             KernelGroup(call, variant, DeviceGroup(device, wanted.items_per_side * wanted.items_per_side)));
  return call.Launch(variant, GridFor(device, CeilDiv(b.rows(), side) * CeilDiv(b.cols(), side), group),
                     arguments, buffers);
}

}  // namespace clblast::kernels::gpu
