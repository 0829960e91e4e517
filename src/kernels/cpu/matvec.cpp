#include "kernels/cpu/geometry.hpp"
#include "kernels/cpu/set.hpp"
#include "text/kernels.hpp"

namespace clblast::kernels::cpu {
namespace {

struct MatvecKernel {
  NAMED_FIELDS(width, form, line);
  static constexpr KernelSource kSource{"matvec", text::cpu_matvec, kFields};
};

// Cores normally take outputs of their own. Slicing the sums costs a second launch, and pays when the outputs
// are too few, or when it lets each element of a mirrored matrix be read once instead of twice.
bool ShouldSlice(const MatrixView& a, Precision precision, Index cores) {
  if (cores == 1 || cores > MostSlices(a, precision)) return false;
  if (a.mirror != Mirror::kZeros) return ColumnSlope(a) != kFlat;
  const Index least_outputs =
      a.transposed ? kLeastSumsPerCore : kLeastColumnBytesPerCore / StoredBytes(precision);
  return a.rows() < cores * least_outputs && a.cols() > a.rows();
}

}  // namespace

Status RunMatvec(Call& call, const MatvecJob& job) {
  const Device& device = call.device();
  const Precision precision = call.precision();
  const MatrixView& a = job.a;
  const MatvecKernel kernel{
      .width = device.VectorWidth(precision), .form = FormOf(a), .line = LineElements(device, precision)};
  const bool needs_second_launch = job.in_place || a.mirror != Mirror::kZeros;
  const Index cores = CoresForStreaming(device, precision,
                                        StoredElements(a) / (needs_second_launch ? kMatvecMergeFactor : 1));
  const Index slices = ShouldSlice(a, precision, cores) ? cores : 1;
  const Variant variant = Specialise(precision, kernel);
  MatvecArguments arguments = ArgumentsOf(job, precision, slices);
  arguments.output_slope = a.mirror == Mirror::kZeros ? RowSlope(a) : Index{kFlat};
  arguments.slice_slope = RowSlope(Transposed(a));
  const Memory matrix = a.storage.buffer;
  const Memory x = job.x.storage.buffer;
  const Memory y = job.y.storage.buffer;
  const bool reads_all_first = cores == 1 && job.y.length <= kernel.line;
  if (slices == 1 && (!job.in_place || reads_all_first))
    return call.Launch(variant, {.groups = cores}, arguments, {matrix, x, y});

  TRY_ASSIGN(cl_mem partials, LeasePartials(call, job, slices));
  arguments.stage = kStagePartial;
  TRY(call.Launch(variant, {.groups = cores}, arguments, {matrix, x, partials}));
  arguments.stage = kStageMerge;
  arguments.output_slope = kFlat;
  const Index merging_cores = CoresForStreaming(device, precision, static_cast<double>(slices * a.rows()));
  return call.Launch(variant, {.groups = merging_cores}, arguments, {matrix, partials, y});
}

}  // namespace clblast::kernels::cpu
