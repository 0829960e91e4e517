#include "kernels/families/gather.hpp"
#include "kernels/families/gemm.hpp"
#include "kernels/families/solve.hpp"
#include "routines/checks.hpp"
#include "routines/level3/level3.hpp"

namespace clblast::routines {
namespace {

// Hands the work to `from_left`, with the right side turned into the left by transposing everything.
Status WithTriangle(Call& call, decltype(kernels::MultiplyInPlace) from_left, Layout layout, Side side,
                    Triangle triangle, Transpose operation, Diagonal diagonal, size_t m, size_t n,
                    Scalar alpha, const Operand& a, const Operand& b) {
  TRY(CheckEnums(side, operation, diagonal));
  TRY(RequirePositive({{"m", m}, {"n", n}}));
  const bool is_right = side == Side::kRight;
  TRY_ASSIGN(const MatrixView a_view, CheckTriangle(call, kA, a, layout, triangle, is_right ? n : m));
  TRY_ASSIGN(const MatrixView b_view, CheckMatrix(call, kB, b, {layout, m, n}));
  if (alpha == 0.0) return kernels::Gather(call, {0.0, b_view, b_view});
  TRY(RequireApart(call, b_view, a_view));
  return from_left(call, alpha, Transposed(Triangular(a_view, operation, diagonal), is_right),
                   Transposed(b_view, is_right));
}

}  // namespace

Status Trmm(Call& call, Layout layout, Side side, Triangle triangle, Transpose operation, Diagonal diagonal,
            size_t m, size_t n, Scalar alpha, const Operand& a, const Operand& b) {
  return WithTriangle(call, kernels::MultiplyInPlace, layout, side, triangle, operation, diagonal, m, n,
                      alpha, a, b);
}

Status Trsm(Call& call, Layout layout, Side side, Triangle triangle, Transpose operation, Diagonal diagonal,
            size_t m, size_t n, Scalar alpha, const Operand& a, const Operand& b) {
  return WithTriangle(
      call,
      [](Call& c, Scalar factor, const MatrixView& t, const MatrixView& x) {
        return kernels::Solve(c, {factor, t, x});
      },
      layout, side, triangle, operation, diagonal, m, n, alpha, a, b);
}

}  // namespace clblast::routines
