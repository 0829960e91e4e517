#include "kernels/families/rank_update.hpp"

#include "routines/checks.hpp"
#include "routines/level2/level2.hpp"

namespace clblast::routines {
namespace {

Status Update(Call& call, int terms, bool conjugate_y, Scalar alpha, const Operand& x, const Operand& y,
              const MatrixView& a) {
  TRY_ASSIGN(const VectorView x_view, CheckVector(call, kX, x, a.rows()));
  TRY_ASSIGN(const VectorView y_view, &y == &x ? x_view : CheckVector(call, kY, y, a.cols()));
  if (alpha == 0.0) return {};
  TRY(RequireApart(call, a, x_view, y_view));
  return kernels::RankUpdate(call, {alpha, x_view, Conjugated(y_view, conjugate_y), a, terms == 2});
}

Status UpdateGeneral(Call& call, bool conjugate_y, Layout layout, size_t m, size_t n, Scalar alpha,
                     const Operand& x, const Operand& y, const Operand& a) {
  TRY(CheckEnums(layout));
  TRY(RequirePositive({{"m", m}, {"n", n}}));
  TRY_ASSIGN(const MatrixView view, CheckMatrix(call, kA, a, {layout, m, n}));
  return Update(call, 1, conjugate_y, alpha, x, y, view);
}

Status UpdateTriangle(Call& call, int terms, Scalar alpha, const Operand& x, const Operand& y,
                      const MatrixView& a) {
  return Update(call, terms, true, alpha, x, y, Mirrored(a, SelfAdjoint(call)));
}

}  // namespace

Status Ger(Call& call, Layout layout, size_t m, size_t n, Scalar alpha, const Operand& x, const Operand& y,
           const Operand& a) {
  return UpdateGeneral(call, false, layout, m, n, alpha, x, y, a);
}

Status Gerc(Call& call, Layout layout, size_t m, size_t n, Scalar alpha, const Operand& x, const Operand& y,
            const Operand& a) {
  return UpdateGeneral(call, true, layout, m, n, alpha, x, y, a);
}

Status Syr(Call& call, Layout layout, Triangle triangle, size_t n, Scalar alpha, const Operand& x,
           const Operand& a) {
  TRY_ASSIGN(const MatrixView view, CheckTriangle(call, kA, a, layout, triangle, n));
  return UpdateTriangle(call, 1, alpha, x, x, view);
}

Status Spr(Call& call, Layout layout, Triangle triangle, size_t n, Scalar alpha, const Operand& x,
           const Place& a) {
  TRY_ASSIGN(const MatrixView view, CheckPackedTriangle(call, a, layout, triangle, n));
  return UpdateTriangle(call, 1, alpha, x, x, view);
}

Status Syr2(Call& call, Layout layout, Triangle triangle, size_t n, Scalar alpha, const Operand& x,
            const Operand& y, const Operand& a) {
  TRY_ASSIGN(const MatrixView view, CheckTriangle(call, kA, a, layout, triangle, n));
  return UpdateTriangle(call, 2, alpha, x, y, view);
}

Status Spr2(Call& call, Layout layout, Triangle triangle, size_t n, Scalar alpha, const Operand& x,
            const Operand& y, const Place& a) {
  TRY_ASSIGN(const MatrixView view, CheckPackedTriangle(call, a, layout, triangle, n));
  return UpdateTriangle(call, 2, alpha, x, y, view);
}

}  // namespace clblast::routines
