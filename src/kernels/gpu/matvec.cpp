#include "kernels/gpu/geometry.hpp"
#include "kernels/gpu/set.hpp"
#include "text/kernels.hpp"

namespace clblast::kernels::gpu {
namespace {

struct MatvecKernel {
  NAMED_FIELDS(group, form);
  static constexpr KernelSource kSource{"matvec", text::gpu_matvec, kFields};
};

struct MatvecParameters {
  NAMED_FIELDS(group_size);
};

template <Index kGroupSize>
MatvecParameters Defaults(const Device& /*device*/, Precision /*precision*/) {
  return {.group_size = kGroupSize};
}

void List(const Device& /*device*/, Precision /*precision*/, Candidates& candidates) {
  for (const Index group_size : kGroupSizes) candidates.Add(MatvecParameters{.group_size = group_size});
}

const ParameterGroup& GroupOf(Index form) {
  if (form == kMatvecMirrored) return kMatvecMirroredGroup;
  return form == kMatvecTransposed ? kMatvecTransposedGroup : kMatvecGroup;
}

}  // namespace

constinit const ParameterGroup kMatvecGroup =
    MakeGroup<Defaults<256>>("matvec", List, OnMatrix(Exercise::kGemv));
constinit const ParameterGroup kMatvecTransposedGroup =
    MakeGroup<Defaults<128>>("matvec_transposed", List, OnMatrix(Exercise::kGemvTransposed));
constinit const ParameterGroup kMatvecMirroredGroup =
    MakeGroup<Defaults<256>>("matvec_mirrored", List, OnMatrix(Exercise::kSymv));

Status RunMatvec(Call& call, const MatvecJob& job) {
  const Device& device = call.device();
  const MatrixView& a = job.a;
  const Index form = FormOf(a);
  const Index wanted = call.Parameters<MatvecParameters>(GroupOf(form)).group_size;
  const Index device_group = DeviceGroup(device, wanted, ComputedBytes(call.precision()));
  const Variant variant = Specialise(call.precision(), MatvecKernel{.group = device_group, .form = form});
  TRY_ASSIGN(const Index group, KernelGroup(call, variant, device_group));

  // Up to 32 work-items lie along memory. Short sums need fewer sharers, and few outputs leave room for more.
  const Index terms = std::min(a.cols(), (a.below + a.above) * (form == kMatvecMirrored ? 2 : 1) + 1);
  Index outputs = std::min<Index>(group, form == kMatvecPlain ? 32 : 16);
  if (form == kMatvecTransposed) outputs = std::max<Index>(1, group / 32);
  outputs =
      std::max(outputs, group / PowerOfTwoAtLeast(form == kMatvecTransposed ? terms : CeilDiv(terms, 4)));
  if (a.rows() < outputs || (job.in_place && a.rows() <= std::min<Index>(group, 64)))
    outputs = PowerOfTwoAtLeast(a.rows());

  const Index tiles = CeilDiv(a.rows(), outputs);
  const Index useful_slices = std::min(4 * device.compute_units / tiles, terms / (32 * group / outputs));
  const Index slices = std::clamp<Index>(useful_slices, 1, MostSlices(a, call.precision()));
  return LaunchMatvec(call, job,
                      {.variant = variant,
                       .grid = GridFor(device, tiles * slices, group),
                       .merging_grid = GridFor(device, tiles, group),
                       .slices = slices,
                       .tile_outputs = outputs});
}

}  // namespace clblast::kernels::gpu
