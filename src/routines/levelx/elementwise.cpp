#include "kernels/families/gather.hpp"
#include "kernels/families/map.hpp"
#include "routines/checks.hpp"
#include "routines/levelx/levelx.hpp"

namespace clblast::routines {

Status Had(Call& call, size_t n, Scalar alpha, const Operand& x, const Operand& y, Scalar beta,
           const Operand& z) {
  TRY(RequirePositive({{"n", n}}));
  TRY_ASSIGN(const VectorView x_view, CheckVector(call, kX, x, n));
  TRY_ASSIGN(const VectorView y_view, CheckVector(call, kY, y, n));
  TRY_ASSIGN(const VectorView z_view, CheckVector(call, kZ, z, n));
  if (alpha == 0.0 && beta == 1.0) return {};
  if (alpha != 0.0) {
    TRY(RequireApartOrSame(call, z_view, x_view));
    TRY(RequireApartOrSame(call, z_view, y_view));
  }
  return kernels::Map(call, {kernels::kMapHadamard, alpha, beta, &x_view, &y_view, &z_view});
}

Status Omatcopy(Call& call, Layout layout, Transpose operation, size_t m, size_t n, Scalar alpha,
                const Operand& a, const Operand& b) {
  TRY(CheckEnums(layout, operation));
  TRY(RequirePositive({{"m", m}, {"n", n}}));
  if (operation != Transpose::kNo) std::swap(m, n);
  TRY_ASSIGN(const MatrixView a_view, CheckMatrix(call, kA, a, {layout, m, n, operation}));
  TRY_ASSIGN(const MatrixView b_view, CheckMatrix(call, kB, b, {layout, m, n}));
  if (alpha != 0.0) TRY(RequireApartOrSame(call, b_view, a_view));
  return kernels::Gather(call, {alpha, a_view, b_view});
}

}  // namespace clblast::routines
