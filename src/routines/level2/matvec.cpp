#include "kernels/families/matvec.hpp"

#include "routines/checks.hpp"
#include "routines/level2/level2.hpp"

namespace clblast::routines {
namespace {

Status Multiply(Call& call, Scalar alpha, const MatrixView& a, const Operand& x, Scalar beta,
                const Operand& y) {
  TRY_ASSIGN(const VectorView x_view, CheckVector(call, kX, x, a.cols()));
  TRY_ASSIGN(const VectorView y_view, CheckVector(call, kY, y, a.rows()));
  if (alpha == 0.0 && beta == 1.0) return {};
  if (alpha != 0.0) TRY(RequireApart(call, y_view, a, x_view));
  return kernels::Matvec(call, {alpha, a, x_view, beta, y_view});
}

}  // namespace

Status Gemv(Call& call, Layout layout, Transpose operation, size_t m, size_t n, Scalar alpha,
            const Operand& a, const Operand& x, Scalar beta, const Operand& y) {
  TRY(CheckEnums(layout, operation));
  TRY(RequirePositive({{"m", m}, {"n", n}}));
  TRY_ASSIGN(const MatrixView view, CheckMatrix(call, kA, a, {layout, m, n}));
  return Multiply(call, alpha, Apply(operation, view), x, beta, y);
}

Status Gbmv(Call& call, Layout layout, Transpose operation, size_t m, size_t n, size_t kl, size_t ku,
            Scalar alpha, const Operand& a, const Operand& x, Scalar beta, const Operand& y) {
  TRY(CheckEnums(layout, operation));
  TRY(RequirePositive({{"m", m}, {"n", n}}));
  TRY_ASSIGN(const MatrixView view, CheckBand(call, a, layout, m, n, kl, ku));
  return Multiply(call, alpha, Apply(operation, view), x, beta, y);
}

Status Symv(Call& call, Layout layout, Triangle triangle, size_t n, Scalar alpha, const Operand& a,
            const Operand& x, Scalar beta, const Operand& y) {
  TRY_ASSIGN(const MatrixView view, CheckTriangle(call, kA, a, layout, triangle, n));
  return Multiply(call, alpha, Mirrored(view, SelfAdjoint(call)), x, beta, y);
}

Status Sbmv(Call& call, Layout layout, Triangle triangle, size_t n, size_t k, Scalar alpha, const Operand& a,
            const Operand& x, Scalar beta, const Operand& y) {
  TRY_ASSIGN(const MatrixView view, CheckBandTriangle(call, a, layout, triangle, n, k));
  return Multiply(call, alpha, Mirrored(view, SelfAdjoint(call)), x, beta, y);
}

Status Spmv(Call& call, Layout layout, Triangle triangle, size_t n, Scalar alpha, const Place& a,
            const Operand& x, Scalar beta, const Operand& y) {
  TRY_ASSIGN(const MatrixView view, CheckPackedTriangle(call, a, layout, triangle, n));
  return Multiply(call, alpha, Mirrored(view, SelfAdjoint(call)), x, beta, y);
}

}  // namespace clblast::routines
