#include "kernels/reduce/reduce.hpp"

#include "kernels/common/encode.hpp"
#include "kernels/common/geometry.hpp"
#include "kernels/text.hpp"

namespace clblast::kernels {
namespace {

constexpr KernelSource kSource{"reduce",
                               {text::arguments, text::scalar, text::vector, text::partial, text::reduce_cpu},
                               {"WIDTH", "OPERATION"}};

}  // namespace

Status Reduce(Call& call, Reduction reduction, const VectorView& x, const VectorView& y, cl_mem result,
              Index result_offset) {
  TRY_ASSIGN(const Device* device, call.Open());
  const Precision precision = call.precision();
  const Variant variant = Specialise(kSource, precision, device->VectorWidth(precision), reduction.operation);
  // A second core costs a second launch too, so it takes more work to pay for it.
  const Index groups = CoresForStreaming(*device, precision, static_cast<double>(x.length) / 3);
  ReduceArguments arguments{x.length,           kStageWhole,     groups,    result_offset,
                            reduction.absolute, reduction.least, Encode(x), Encode(y)};
  if (groups == 1) return call.Launch(variant, {1}, arguments, {x.storage.buffer, y.storage.buffer, result});

  TRY_ASSIGN(cl_mem partials, call.LeaseScratch(groups * kPartialBytes));
  arguments.stage = kStagePartial;
  TRY(call.Launch(variant, {groups}, arguments, {x.storage.buffer, y.storage.buffer, partials}));
  arguments.stage = kStageMerge;
  return call.Launch(variant, {1}, arguments, {x.storage.buffer, partials, result});
}

}  // namespace clblast::kernels
