#include "kernels/families/reduce.hpp"

#include "routines/checks.hpp"
#include "routines/level1/level1.hpp"

namespace clblast::routines {
namespace {

using kernels::Reduction;

// The result is written after every read, so it may lie inside x or y.
Status ReduceInto(Call& call, Reduction reduction, const Place& result, const VectorView& x,
                  const VectorView& y) {
  const bool is_index = reduction.operation == kernels::kReduceSearch;
  const bool is_real = reduction.operation == kernels::kReduceNorm || reduction.absolute;
  const size_t slot_bytes = is_index ? sizeof(cl_uint) : call.element_bytes();
  const size_t written_bytes = !is_index && is_real ? slot_bytes / Parts(call.precision()) : slot_bytes;
  TRY(CheckBuffer(call, kScalar, result.buffer, Saturating(result.offset) * slot_bytes + written_bytes));
  if (is_index && x.length - 1 > CL_UINT_MAX) {
    return Fail(kInvalidDimension, "n", "is {}, but a 32-bit index allows at most {}", x.length,
                Index{CL_UINT_MAX} + 1);
  }
  return kernels::Reduce(call, {reduction, x, y, result.buffer, static_cast<Index>(result.offset)});
}

Status ReduceOne(Call& call, Reduction reduction, size_t n, const Place& result, const Operand& x) {
  TRY(RequirePositive({{"n", n}}));
  TRY_ASSIGN(const VectorView x_view, CheckVector(call, kX, x, n));
  return ReduceInto(call, reduction, result, x_view, x_view);
}

Status ReducePair(Call& call, bool conjugate_x, size_t n, const Place& result, const Operand& x,
                  const Operand& y) {
  TRY(RequirePositive({{"n", n}}));
  TRY_ASSIGN(const VectorView x_view, CheckVector(call, kX, x, n));
  TRY_ASSIGN(const VectorView y_view, CheckVector(call, kY, y, n));
  return ReduceInto(call, {kernels::kReduceDot}, result, Conjugated(x_view, conjugate_x), y_view);
}

}  // namespace

Status Dot(Call& call, size_t n, const Place& result, const Operand& x, const Operand& y) {
  return ReducePair(call, false, n, result, x, y);
}

Status Dotc(Call& call, size_t n, const Place& result, const Operand& x, const Operand& y) {
  return ReducePair(call, true, n, result, x, y);
}

Status Nrm2(Call& call, size_t n, const Place& result, const Operand& x) {
  return ReduceOne(call, {kernels::kReduceNorm}, n, result, x);
}

Status Asum(Call& call, size_t n, const Place& result, const Operand& x) {
  return ReduceOne(call, {.operation = kernels::kReduceSum, .absolute = true}, n, result, x);
}

Status Sum(Call& call, size_t n, const Place& result, const Operand& x) {
  return ReduceOne(call, {kernels::kReduceSum}, n, result, x);
}

Status Amax(Call& call, size_t n, const Place& result, const Operand& x) {
  return ReduceOne(call, {.operation = kernels::kReduceSearch, .absolute = true}, n, result, x);
}

Status Amin(Call& call, size_t n, const Place& result, const Operand& x) {
  return ReduceOne(call, {.operation = kernels::kReduceSearch, .absolute = true, .least = true}, n, result,
                   x);
}

Status Max(Call& call, size_t n, const Place& result, const Operand& x) {
  return ReduceOne(call, {kernels::kReduceSearch}, n, result, x);
}

Status Min(Call& call, size_t n, const Place& result, const Operand& x) {
  return ReduceOne(call, {.operation = kernels::kReduceSearch, .least = true}, n, result, x);
}

}  // namespace clblast::routines
