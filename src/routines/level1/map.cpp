#include "kernels/families/map.hpp"

#include "routines/checks.hpp"
#include "routines/level1/level1.hpp"

namespace clblast::routines {
namespace {

Status MapPair(Call& call, int operation, size_t n, const Operand& x, const Operand& y, Scalar alpha = 1.0,
               Scalar beta = 0.0) {
  TRY(RequirePositive({{"n", n}}));
  TRY_ASSIGN(const VectorView x_view, CheckVector(call, kX, x, n));
  TRY_ASSIGN(const VectorView y_view, CheckVector(call, kY, y, n));
  if (operation == kernels::kMapAxpy && alpha == 0.0) return {};
  TRY(RequireApartOrSame(call, y_view, x_view));
  return kernels::Map(call, {operation, alpha, beta, &x_view, &y_view});
}

}  // namespace

Status Swap(Call& call, size_t n, const Operand& x, const Operand& y) {
  return MapPair(call, kernels::kMapSwap, n, x, y);
}

Status Copy(Call& call, size_t n, const Operand& x, const Operand& y) {
  return MapPair(call, kernels::kMapCopy, n, x, y);
}

Status Axpy(Call& call, size_t n, Scalar alpha, const Operand& x, const Operand& y) {
  return MapPair(call, kernels::kMapAxpy, n, x, y, alpha);
}

Status Rot(Call& call, size_t n, const Operand& x, const Operand& y, Scalar cos, Scalar sin) {
  return MapPair(call, kernels::kMapRotate, n, x, y, cos, sin);
}

Status Scal(Call& call, size_t n, Scalar alpha, const Operand& x) {
  TRY(RequirePositive({{"n", n}}));
  TRY_ASSIGN(const VectorView x_view, CheckVector(call, kX, x, n));
  if (alpha == 1.0) return {};
  return kernels::Map(call, {.operation = kernels::kMapScale, .alpha = alpha, .x = &x_view});
}

Status Rotm(Call& call, size_t n, const Operand& x, const Operand& y, const Place& parameters) {
  TRY(RequirePositive({{"n", n}}));
  TRY_ASSIGN(const VectorView x_view, CheckVector(call, kX, x, n));
  TRY_ASSIGN(const VectorView y_view, CheckVector(call, kY, y, n));
  TRY_ASSIGN(const VectorView h, CheckContiguous(call, Renamed(kScalar, "sparam_buffer"), parameters, 5));
  TRY(RequireApartOrSame(call, y_view, x_view));
  TRY(RequireApart(call, h, x_view, y_view));
  return kernels::Map(call, {.operation = kernels::kMapRotateModified, .x = &x_view, .y = &y_view, .z = &h});
}

}  // namespace clblast::routines
