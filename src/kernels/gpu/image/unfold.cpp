#include <algorithm>
#include <numeric>
#include <utility>

#include "kernels/common/encode.hpp"
#include "kernels/gpu/arguments.h"
#include "kernels/gpu/matvec/strips.hpp"
#include "kernels/gpu/set.hpp"
#include "text/kernels.hpp"

namespace clblast::kernels::gpu {
namespace {

struct UnfoldKernel {
  NAMED_FIELDS(cols);
  static constexpr KernelSource kSource{"unfold", text::gpu_unfold, kFields};
};

struct FoldKernel {
  NAMED_FIELDS(cols);
  static constexpr KernelSource kSource{"fold", text::gpu_fold, kFields};
};

Status WriteColumns(Call& call, const UnfoldJob& job, const StripParameters& wanted) {
  const ImageView& image = job.image;
  const Variant variant = Specialise(call.precision(), UnfoldKernel{.cols = wanted.cols()});
  const Index taps = image.y.taps * image.x.taps;
  const Extent patches{.rows = image.rows(), .cols = taps * RoundUp(image.channels, wanted.cols())};
  TRY_ASSIGN(const TaskGrid grid, TileInStrips(call, variant, wanted, patches, LanesOf(call.precision())));
  const MatrixView first_taps =
      DenseMatrix(job.columns.storage, job.columns.offset, image.rows(), image.channels, taps * image.rows());
  const UnfoldingArguments arguments{.tasks = {},
                                     .image = Encode(image),
                                     .first_taps = Encode(first_taps),
                                     .outputs_across = DenominatorOf(image.x.outputs),
                                     .taps = DenominatorOf(taps),
                                     .taps_across = DenominatorOf(image.x.taps)};
  return LaunchTasks(call, variant, grid, arguments, {job.source(), job.target()});
}

// By Euclid's algorithm. The two have no common factor.
Index InverseModulo(Index number, Index modulus) {
  Index remainder = modulus;
  Index next_remainder = number % modulus;
  Index factor = 0;
  Index next_factor = 1;
  while (next_remainder != 0) {
    const Index quotient = remainder / next_remainder;
    remainder = std::exchange(next_remainder, remainder - quotient * next_remainder);
    factor = std::exchange(next_factor, factor - quotient * next_factor);
  }
  return factor < 0 ? factor + modulus : factor;
}

// The steps are the distances in the matrix of columns from one of this axis's taps, or outputs, to the next.
Periods PeriodsOf(const ConvolutionAxis& axis, Index tap_step, Index output_step) {
  const Index common = std::gcd(axis.stride, axis.dilation);
  const Index taps = axis.stride / common;
  const Index outputs = axis.dilation / common;
  const bool comes_back = taps < axis.taps && outputs < axis.outputs;
  return {.common = DenominatorOf(common),
          .tap = DenominatorOf(taps),
          .output = DenominatorOf(outputs),
          .inverse = InverseModulo(outputs, taps),
          .step = comes_back ? taps * tap_step - outputs * output_step : 0};
}

// Of the taps that fall on one pixel.
Index MostHits(const ConvolutionAxis& axis, const Periods& periods) {
  return std::min(CeilDiv(axis.taps, periods.tap.value), CeilDiv(axis.outputs, periods.output.value));
}

Status AddColumns(Call& call, const UnfoldJob& job, const StripParameters& wanted) {
  const ImageView& image = job.image;
  const Index tap_step = image.flipped ? -image.rows() : image.rows();
  const FoldingArguments arguments{.tasks = {},
                                   .image = Encode(image),
                                   .columns_offset = job.columns.offset,
                                   .pixels_across = DenominatorOf(image.x.pixels),
                                   .y = PeriodsOf(image.y, tap_step * image.x.taps, image.x.outputs),
                                   .x = PeriodsOf(image.x, tap_step, 1)};
  const Variant variant = Specialise(call.precision(), FoldKernel{.cols = wanted.cols()});
  TRY_ASSIGN(TaskGrid grid, TileInStrips(call, variant, wanted,
                                         {.rows = image.y.pixels * image.x.pixels, .cols = image.channels},
                                         /*rows_per_item=*/1));
  grid.task_elements *= MostHits(image.y, arguments.y) * MostHits(image.x, arguments.x);
  return LaunchTasks(call, variant, grid, arguments, {job.source(), job.target()});
}

}  // namespace

constinit const ParameterGroup kUnfoldGroup =
    MakeGroup<StripDefaults>("unfold", ListStrips, OnMatrix(Exercise::kIm2col));

Status RunUnfold(Call& call, const UnfoldJob& job) {
  const auto wanted = call.Parameters<StripParameters>(kUnfoldGroup);
  return job.folds ? AddColumns(call, job, wanted) : WriteColumns(call, job, wanted);
}

}  // namespace clblast::kernels::gpu
