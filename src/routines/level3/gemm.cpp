#include "kernels/families/gemm.hpp"

#include "routines/checks.hpp"
#include "routines/level3/level3.hpp"

namespace clblast::routines {
namespace {

Status Multiply(Call& call, const kernels::GemmJob& job) {
  if (job.alpha == 0.0 && job.beta == 1.0) return {};
  if (job.alpha != 0.0) TRY(RequireApart(call, job.c, job.a, job.b));
  return kernels::Gemm(call, job);
}

// C = alpha A B^T + beta C, or with B^H. Without a `b` it is A itself; with one, the mirror image is added
// too.
Status UpdateTriangle(Call& call, Mirror mirror, Layout layout, Triangle triangle, Transpose operation,
                      size_t n, size_t k, Scalar alpha, const Operand& a, const Operand* b, Scalar beta,
                      const Operand& c) {
  TRY(CheckEnums(layout, triangle, operation));
  TRY(RequirePositive({{"n", n}, {"k", k}}));
  // As in stock, either transposing value means the transposition that suits C.
  const Transpose adjoint = mirror == Mirror::kHermitian ? Transpose::kConjugate : Transpose::kYes;
  const MatrixShape shape{layout, n, k, operation == Transpose::kNo ? operation : adjoint};
  TRY_ASSIGN(const MatrixView a_view, CheckMatrix(call, kA, a, shape));
  TRY_ASSIGN(const MatrixView b_view, b == nullptr ? a_view : CheckMatrix(call, kB, *b, shape));
  TRY_ASSIGN(const MatrixView c_view, CheckTriangle(call, kC, c, layout, triangle, n));
  return Multiply(call,
                  {alpha, a_view, Apply(adjoint, b_view), beta, Mirrored(c_view, mirror), b != nullptr});
}

}  // namespace

Status Gemm(Call& call, Layout layout, Transpose a_operation, Transpose b_operation, size_t m, size_t n,
            size_t k, Scalar alpha, const Operand& a, const Operand& b, Scalar beta, const Operand& c) {
  TRY(CheckEnums(layout, a_operation, b_operation));
  TRY(RequirePositive({{"m", m}, {"n", n}, {"k", k}}));
  TRY_ASSIGN(const MatrixView a_view, CheckMatrix(call, kA, a, {layout, m, k, a_operation}));
  TRY_ASSIGN(const MatrixView b_view, CheckMatrix(call, kB, b, {layout, k, n, b_operation}));
  TRY_ASSIGN(const MatrixView c_view, CheckMatrix(call, kC, c, {layout, m, n}));
  return Multiply(call, {alpha, a_view, b_view, beta, c_view});
}

// No kernel needs a padded or transposed copy, whatever the shape.
Result<size_t> GemmTempBufferSize(Layout layout, Transpose a_operation, Transpose b_operation) {
  TRY(CheckEnums(layout, a_operation, b_operation));
  return size_t{0};
}

template <Mirror kMirror>
Status Symm(Call& call, Layout layout, Side side, Triangle triangle, size_t m, size_t n, Scalar alpha,
            const Operand& a, const Operand& b, Scalar beta, const Operand& c) {
  TRY(CheckEnums(side));
  TRY(RequirePositive({{"m", m}, {"n", n}}));
  const bool is_left = side == Side::kLeft;
  TRY_ASSIGN(const MatrixView stored, CheckTriangle(call, kA, a, layout, triangle, is_left ? m : n));
  TRY_ASSIGN(const MatrixView b_view, CheckMatrix(call, kB, b, {layout, m, n}));
  TRY_ASSIGN(const MatrixView c_view, CheckMatrix(call, kC, c, {layout, m, n}));
  const MatrixView a_view = Mirrored(stored, kMirror);
  return Multiply(call, {alpha, is_left ? a_view : b_view, is_left ? b_view : a_view, beta, c_view});
}

template <Mirror kMirror>
Status Syrk(Call& call, Layout layout, Triangle triangle, Transpose operation, size_t n, size_t k,
            Scalar alpha, const Operand& a, Scalar beta, const Operand& c) {
  return UpdateTriangle(call, kMirror, layout, triangle, operation, n, k, alpha, a, nullptr, beta, c);
}

template <Mirror kMirror>
Status Syr2k(Call& call, Layout layout, Triangle triangle, Transpose operation, size_t n, size_t k,
             Scalar alpha, const Operand& a, const Operand& b, Scalar beta, const Operand& c) {
  return UpdateTriangle(call, kMirror, layout, triangle, operation, n, k, alpha, a, &b, beta, c);
}

template decltype(Symm<Mirror::kSymmetric>) Symm<Mirror::kSymmetric>;
template decltype(Symm<Mirror::kHermitian>) Symm<Mirror::kHermitian>;
template decltype(Syrk<Mirror::kSymmetric>) Syrk<Mirror::kSymmetric>;
template decltype(Syrk<Mirror::kHermitian>) Syrk<Mirror::kHermitian>;
template decltype(Syr2k<Mirror::kSymmetric>) Syr2k<Mirror::kSymmetric>;
template decltype(Syr2k<Mirror::kHermitian>) Syr2k<Mirror::kHermitian>;

}  // namespace clblast::routines
