#include "kernels/common/encode.hpp"
#include "kernels/cpu/arguments.h"
#include "kernels/cpu/set.hpp"
#include "kernels/cpu/sharing.hpp"
#include "text/kernels.hpp"

namespace clblast::kernels::cpu {
namespace {

struct UnfoldKernel {
  NAMED_FIELDS(width, line, folds);
  static constexpr KernelSource kSource{"unfold", text::cpu_unfold, kFields};
};

}  // namespace

Status RunUnfold(Call& call, const UnfoldJob& job) {
  const Device& device = call.device();
  const Precision precision = call.precision();
  const Index cores = CoresToHandle(device, precision, static_cast<double>(job.columns.length));
  const UnfoldArguments arguments{.row_parts = job.image.cols() < kLeastColumnsPerCore * cores ? cores : 1,
                                  .columns_offset = job.columns.offset,
                                  .image = Encode(job.image)};
  const UnfoldKernel kernel{
      .width = device.VectorWidth(precision), .line = LineElements(device, precision), .folds = job.folds};
  return call.Launch(Specialise(precision, kernel), {.groups = cores}, arguments,
                     {job.source(), job.target()});
}

}  // namespace clblast::kernels::cpu
