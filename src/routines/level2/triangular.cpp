#include "kernels/families/matvec.hpp"
#include "kernels/families/solve.hpp"
#include "routines/checks.hpp"
#include "routines/level2/level2.hpp"

namespace clblast::routines {
namespace {

Status UseTriangle(Call& call, Use use, const MatrixView& a, const Operand& x) {
  TRY_ASSIGN(const VectorView x_view, CheckVector(call, kX, x, a.rows()));
  TRY(RequireApart(call, x_view, a));
  if (use == Use::kSolve) return kernels::Solve(call, {1.0, a, AsColumn(x_view)});
  return kernels::Matvec(call, {1.0, a, x_view, 0.0, x_view, true});
}

}  // namespace

template <Use kUse>
Status DenseTriangular(Call& call, Layout layout, Triangle triangle, Transpose operation, Diagonal diagonal,
                       size_t n, const Operand& a, const Operand& x) {
  TRY(CheckEnums(operation, diagonal));
  TRY_ASSIGN(const MatrixView view, CheckTriangle(call, kA, a, layout, triangle, n));
  return UseTriangle(call, kUse, Triangular(view, operation, diagonal), x);
}

template <Use kUse>
Status BandTriangular(Call& call, Layout layout, Triangle triangle, Transpose operation, Diagonal diagonal,
                      size_t n, size_t k, const Operand& a, const Operand& x) {
  TRY(CheckEnums(operation, diagonal));
  TRY_ASSIGN(const MatrixView view, CheckBandTriangle(call, a, layout, triangle, n, k));
  return UseTriangle(call, kUse, Triangular(view, operation, diagonal), x);
}

template <Use kUse>
Status PackedTriangular(Call& call, Layout layout, Triangle triangle, Transpose operation, Diagonal diagonal,
                        size_t n, const Place& a, const Operand& x) {
  TRY(CheckEnums(operation, diagonal));
  TRY_ASSIGN(const MatrixView view, CheckPackedTriangle(call, a, layout, triangle, n));
  return UseTriangle(call, kUse, Triangular(view, operation, diagonal), x);
}

template decltype(DenseTriangular<Use::kMultiply>) DenseTriangular<Use::kMultiply>;
template decltype(DenseTriangular<Use::kSolve>) DenseTriangular<Use::kSolve>;
template decltype(BandTriangular<Use::kMultiply>) BandTriangular<Use::kMultiply>;
template decltype(BandTriangular<Use::kSolve>) BandTriangular<Use::kSolve>;
template decltype(PackedTriangular<Use::kMultiply>) PackedTriangular<Use::kMultiply>;
template decltype(PackedTriangular<Use::kSolve>) PackedTriangular<Use::kSolve>;

}  // namespace clblast::routines
