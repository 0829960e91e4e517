// The operations that turn vectors into one number.
#include <utility>

#include "kernels/families/gather.hpp"
#include "kernels/families/reduce.hpp"
#include "operations/operations.hpp"
#include "operations/overlap/copies.hpp"
#include "operations/run.hpp"

namespace clblast::operations {
namespace {

Result<Event> WriteZero(const Execution& execution, const VectorView& result) {
  const MatrixView one = DenseMatrix(result.storage, result.offset, 1, 1, 1);
  return Run(execution, result.storage.element,
             [&](Call& call) { return kernels::Gather(call, {.alpha = 0.0, .a = one, .b = one}); });
}

Status ReduceInto(Call& call, kernels::Reduction reduction, const VectorView& x, const VectorView& y,
                  const VectorView& result) {
  return kernels::Reduce(call, {.reduction = reduction,
                                .x = x,
                                .y = y,
                                .result = result.storage.buffer,
                                .result_offset = result.offset,
                                .dot_type = result.storage.element});
}

}  // namespace

Result<Event> Dot(const Execution& execution, VectorView x, VectorView y, const VectorView& result) {
  if (x.length == 0) return WriteZero(execution, result);
  // The kernels conjugate only the first factor.
  if (y.conjugated) std::swap(x, y);
  return Run(execution, PrecisionFor(x, y, result), [&](Call& call) -> Status {
    if (y.conjugated) TRY(ResolveConjugation(call, y));
    return ReduceInto(call, {.operation = kernels::kReduceDot}, x, y, result);
  });
}

Result<Event> Reduce(const Execution& execution, Measure measure, VectorView x, const VectorView& result) {
  if (x.length == 0) return WriteZero(execution, result);
  const kernels::Reduction reduction{
      .operation = measure == Measure::kNorm ? kernels::kReduceNorm : kernels::kReduceSum,
      .absolute = measure == Measure::kAbsoluteSum};
  // Conjugation changes no magnitude.
  if (measure != Measure::kSum) x.conjugated = false;
  return Run(execution, x.storage.element, [&](Call& call) -> Status {
    if (x.conjugated) TRY(ResolveConjugation(call, x));
    return ReduceInto(call, reduction, x, x, result);
  });
}

Result<Event> Search(const Execution& execution, Extreme extreme, const VectorView& x,
                     const VectorView& result) {
  if (x.length == 0) return WriteZero(execution, result);
  if (x.length - 1 > Index{CL_UINT_MAX}) {
    return Fail(StatusCode::kInvalidDimension, {"n", Culprit::kX},
                {Reason::kTooLarge, "is {}, but a 32-bit index allows at most {}"}, x.length,
                std::uint64_t{CL_UINT_MAX} + 1);
  }
  const kernels::Reduction reduction{
      .operation = kernels::kReduceSearch,
      .absolute = extreme == Extreme::kAbsoluteMax || extreme == Extreme::kAbsoluteMin,
      .least = extreme == Extreme::kAbsoluteMin || extreme == Extreme::kMin};
  return Run(execution, x.storage.element,
             [&](Call& call) { return ReduceInto(call, reduction, x, x, result); });
}

}  // namespace clblast::operations
