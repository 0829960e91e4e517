#include "kernels/matvec/matvec.hpp"

#include "kernels/common/cpu_geometry.hpp"
#include "kernels/common/encode.hpp"
#include "kernels/common/gpu_geometry.hpp"
#include "text/kernels.hpp"

namespace clblast::kernels {
namespace {

constexpr KernelSource kCpuSource{
    "matvec",
    {text::vector, text::masked, text::line, text::matrix, text::sweep, text::matvec_cpu},
    {"WIDTH", "FORM", "LINE"}};
constexpr KernelSource kGpuSource{
    "matvec", {text::matrix, text::tiles_gpu, text::matvec_gpu}, {"GROUP", "FORM"}};

struct Plan {
  Variant variant;
  Grid grid, merging_grid;
  Index slices;
  Index tile_outputs;  // How many outputs a group computes before it writes any.
};

int FormOf(const MatrixView& a) {
  if (a.mirror != Mirror::kZeros) return kMatvecMirrored;
  return a.transposed ? kMatvecTransposed : kMatvecPlain;
}

Index MostSlices(const MatrixView& a, Precision precision) {
  return std::max<Index>(1, Index{kScratchCapBytes} / (a.rows() * ComputedBytes(precision)));
}

// Cores normally take outputs of their own. Slicing the sums costs a second launch, and pays when the outputs
// are too few, or when it lets each element of a mirrored matrix be read once instead of twice.
bool CpuShouldSlice(const MatrixView& a, Precision precision, Index cores) {
  if (cores == 1 || cores > MostSlices(a, precision)) return false;
  if (a.mirror != Mirror::kZeros) return ColumnSlope(a) != kFlat;
  const Index least_outputs = a.transposed ? 16 : 1024 / StoredBytes(precision);
  return a.rows() < cores * least_outputs && a.cols() > a.rows();
}

Plan PlanForCpu(const Call& call, const MatrixView& a, bool in_place) {
  const Device& device = call.device();
  const Precision precision = call.precision();
  const Index line = LineElements(device, precision);
  const bool needs_second_launch = in_place || a.mirror != Mirror::kZeros;
  const Index cores = CoresForStreaming(device, precision, StoredElements(a) / (needs_second_launch ? 8 : 1));
  const Index slices = CpuShouldSlice(a, precision, cores) ? cores : 1;
  return {Specialise(kCpuSource, precision, device.VectorWidth(precision), FormOf(a), line),
          {cores},
          {CoresForStreaming(device, precision, static_cast<double>(slices * a.rows()))},
          slices,
          line};
}

Result<Plan> PlanForGpu(Call& call, const MatrixView& a, bool in_place) {
  const Device& device = call.device();
  const int form = FormOf(a);
  Index wanted = call.Parameter({"XgemvFast", "WGS2"});
  if (form == kMatvecTransposed) wanted = call.Parameter({"XgemvFastRot", "WGS3"});
  if (form == kMatvecMirrored) wanted = call.Parameter({"Xgemv", "WGS1"});
  const Index device_group = DeviceGroup(device, wanted, ComputedBytes(call.precision()));
  const Variant variant = Specialise(kGpuSource, call.precision(), device_group, form);
  TRY_ASSIGN(const Index group, KernelGroup(call, variant, device_group));

  // Up to 32 work-items lie along memory. Short sums need fewer sharers, and few outputs leave room for more.
  const Index terms = std::min(a.cols(), (a.below + a.above) * (form == kMatvecMirrored ? 2 : 1) + 1);
  Index outputs = std::min<Index>(group, form == kMatvecPlain ? 32 : 16);
  if (form == kMatvecTransposed) outputs = std::max<Index>(1, group / 32);
  outputs =
      std::max(outputs, group / PowerOfTwoAtLeast(form == kMatvecTransposed ? terms : CeilDiv(terms, 4)));
  if (a.rows() < outputs || (in_place && a.rows() <= std::min<Index>(group, 64)))
    outputs = PowerOfTwoAtLeast(a.rows());

  const Index tiles = CeilDiv(a.rows(), outputs);
  const Index useful_slices = std::min(4 * device.compute_units / tiles, terms / (32 * group / outputs));
  const Index slices = std::clamp<Index>(useful_slices, 1, MostSlices(a, call.precision()));
  return Plan{variant, GridFor(device, tiles * slices, group), GridFor(device, tiles, group), slices,
              outputs};
}

}  // namespace

Status Matvec(Call& call, Scalar alpha, MatrixView a, const VectorView& x, Scalar beta, const VectorView& y,
              bool in_place) {
  TRY(call.Open());
  const Precision precision = call.precision();
  if (a.mirror != Mirror::kZeros && a.transposed)
    a = Conjugated(Transposed(a), a.mirror == Mirror::kHermitian);
  TRY_ASSIGN(const Plan plan,
             call.device().uses_gpu_kernels ? PlanForGpu(call, a, in_place) : PlanForCpu(call, a, in_place));
  // conj(A) x is computed as conj(A conj(x)), so no kernel conjugates the matrix.
  MatvecArguments arguments{.stage = kStageWhole,
                            .slices = plan.slices,
                            .output_slope = a.mirror == Mirror::kZeros ? RowSlope(a) : Index{kFlat},
                            .slice_slope = RowSlope(Transposed(a)),
                            .tile_outputs = plan.tile_outputs,
                            .a = Encode(a),
                            .x = Encode(Conjugated(x, a.conjugated)),
                            .y = Encode(Conjugated(y, a.conjugated)),
                            .alpha = Encode(alpha, precision),
                            .beta = Encode(beta, precision)};
  const bool reads_all_first = plan.grid.groups == 1 && y.length <= plan.tile_outputs;
  if (plan.slices == 1 && (!in_place || reads_all_first)) {
    return call.Launch(plan.variant, plan.grid, arguments,
                       {a.storage.buffer, x.storage.buffer, y.storage.buffer});
  }

  TRY_ASSIGN(cl_mem partials, call.LeaseScratch(plan.slices * y.length * ComputedBytes(precision)));
  arguments.stage = kStagePartial;
  TRY(call.Launch(plan.variant, plan.grid, arguments, {a.storage.buffer, x.storage.buffer, partials}));
  arguments.stage = kStageMerge;
  arguments.output_slope = kFlat;
  return call.Launch(plan.variant, plan.merging_grid, arguments,
                     {a.storage.buffer, partials, y.storage.buffer});
}

}  // namespace clblast::kernels
