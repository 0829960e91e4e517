#include "kernels/matvec/matvec.hpp"

#include "kernels/common/encode.hpp"
#include "kernels/common/geometry.hpp"
#include "kernels/text.hpp"

namespace clblast::kernels {
namespace {

constexpr KernelSource kSource{
    "matvec",
    {text::arguments, text::scalar, text::vector, text::line, text::matrix, text::sweep, text::matvec_cpu},
    {"WIDTH", "FORM", "LINE"}};

int FormOf(const MatrixView& a) {
  if (a.mirror != Mirror::kZeros) return kMatvecMirrored;
  return a.transposed ? kMatvecTransposed : kMatvecPlain;
}

// Cores normally take outputs of their own. Slicing the sums costs a second launch, and pays when the outputs
// are too few, or when it lets each element of a mirrored matrix be read once instead of twice.
bool ShouldSlice(const MatrixView& a, Precision precision, Index cores) {
  if (static_cast<size_t>(cores * a.rows() * ComputedBytes(precision)) > kScratchCapBytes) return false;
  if (a.mirror != Mirror::kZeros) return ColumnSlope(a) != kFlat;
  const Index least_outputs = a.transposed ? 16 : 1024 / StoredBytes(precision);
  return a.rows() < cores * least_outputs && a.cols() > a.rows();
}

}  // namespace

Status Matvec(Call& call, Scalar alpha, MatrixView a, const VectorView& x, Scalar beta, const VectorView& y,
              bool in_place) {
  TRY_ASSIGN(const Device* device, call.Open());
  const Precision precision = call.precision();
  if (a.mirror != Mirror::kZeros && a.transposed)
    a = Conjugated(Transposed(a), a.mirror == Mirror::kHermitian);

  const Index line = LineElements(*device, precision);
  const Variant variant = Specialise(kSource, precision, device->VectorWidth(precision), FormOf(a), line);
  const Index cores = CoresForStreaming(*device, precision,
                                        StoredElements(a) / (in_place || a.mirror != Mirror::kZeros ? 4 : 1));
  const bool is_sliced = cores > 1 && ShouldSlice(a, precision, cores);
  MatvecArguments arguments{.stage = kStageWhole,
                            .slices = is_sliced ? cores : 1,
                            .output_slope = a.mirror == Mirror::kZeros ? RowSlope(a) : Index{kFlat},
                            .slice_slope = RowSlope(Transposed(a)),
                            .a = Encode(a),
                            .x = Encode(Conjugated(x, a.conjugated)),
                            .y = Encode(Conjugated(y, a.conjugated)),
                            .alpha = Encode(alpha, precision),
                            .beta = Encode(beta, precision)};
  // A lone group with a single block has read all of x before it writes any of y.
  if (!is_sliced && (!in_place || (cores == 1 && y.length <= line))) {
    return call.Launch(variant, {cores}, arguments, {a.storage.buffer, x.storage.buffer, y.storage.buffer});
  }

  const Index partial_count = arguments.slices * y.length;
  TRY_ASSIGN(cl_mem partials, call.LeaseScratch(partial_count * ComputedBytes(precision)));
  arguments.stage = kStagePartial;
  TRY(call.Launch(variant, {cores}, arguments, {a.storage.buffer, x.storage.buffer, partials}));
  arguments.stage = kStageMerge;
  arguments.output_slope = kFlat;
  return call.Launch(variant, {CoresForStreaming(*device, precision, static_cast<double>(partial_count))},
                     arguments, {a.storage.buffer, partials, y.storage.buffer});
}

}  // namespace clblast::kernels
