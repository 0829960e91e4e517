// The classic routines that multiply by, or update, a symmetric or Hermitian matrix.
#include <complex>

#include "api/classic/triangles.hpp"

namespace clblast {
namespace classic {
namespace {

template <Mirror kMirror>
Result<Event> AdaptSymm(const Request& request, Layout layout, Side side, Triangle triangle, size_t m,
                        size_t n, Scalar alpha, const Operand& a, const Operand& b, Scalar beta,
                        const Operand& c) {
  TRY(CheckEnums(side));
  TRY(RequirePositive({{"m", m}, {"n", n}}));
  const bool is_left = side == Side::kLeft;
  TRY_ASSIGN(const MatrixView& stored, CheckTriangle(request, kA, a, layout, triangle, is_left ? m : n));
  TRY_ASSIGN(const MatrixView& b_view, CheckMatrix(request, kB, b, {.layout = layout, .rows = m, .cols = n}));
  TRY_ASSIGN(const MatrixView& c_view, CheckMatrix(request, kC, c, {.layout = layout, .rows = m, .cols = n}));
  const MatrixView a_view = Mirrored(stored, kMirror);
  return Multiply(request, alpha, is_left ? a_view : b_view, is_left ? b_view : a_view, beta, c_view);
}

constexpr Transpose AdjointOf(Mirror mirror) {
  return mirror == Mirror::kHermitian ? Transpose::kConjugate : Transpose::kYes;
}

// As in stock, either transposing value means the transposition that suits C.
Result<MatrixShape> CheckFactorShape(Mirror mirror, Layout layout, Triangle triangle, Transpose operation,
                                     size_t n, size_t k) {
  TRY(CheckEnums(layout, triangle, operation));
  TRY(RequirePositive({{"n", n}, {"k", k}}));
  return MatrixShape{.layout = layout,
                     .rows = n,
                     .cols = k,
                     .operation = operation == Transpose::kNo ? operation : AdjointOf(mirror)};
}

template <Mirror kMirror>
Result<Event> AdaptSyrk(const Request& request, Layout layout, Triangle triangle, Transpose operation,
                        size_t n, size_t k, Scalar alpha, const Operand& a, Scalar beta, const Operand& c) {
  TRY_ASSIGN(const MatrixShape shape, CheckFactorShape(kMirror, layout, triangle, operation, n, k));
  TRY_ASSIGN(const MatrixView& a_view, CheckMatrix(request, kA, a, shape));
  TRY_ASSIGN(const MatrixView& c_view, CheckTriangle(request, kC, c, layout, triangle, n));
  return Multiply(request, alpha, a_view, Apply(AdjointOf(kMirror), a_view), beta, Mirrored(c_view, kMirror));
}

template <Mirror kMirror>
Result<Event> AdaptSyr2k(const Request& request, Layout layout, Triangle triangle, Transpose operation,
                         size_t n, size_t k, Scalar alpha, const Operand& a, const Operand& b, Scalar beta,
                         const Operand& c) {
  TRY_ASSIGN(const MatrixShape shape, CheckFactorShape(kMirror, layout, triangle, operation, n, k));
  TRY_ASSIGN(const MatrixView& a_view, CheckMatrix(request, kA, a, shape));
  TRY_ASSIGN(const MatrixView& b_view, CheckMatrix(request, kB, b, shape));
  TRY_ASSIGN(const MatrixView& c_view, CheckTriangle(request, kC, c, layout, triangle, n));
  return Multiply(request, alpha, a_view, Apply(AdjointOf(kMirror), b_view), beta, Mirrored(c_view, kMirror),
                  Terms::kProductAndMirrorImage);
}

}  // namespace
}  // namespace classic

template <typename T>
StatusCode Symm(Layout layout, Side side, Triangle triangle, size_t m, size_t n, T alpha, cl_mem a_buffer,
                size_t a_offset, size_t a_ld, cl_mem b_buffer, size_t b_offset, size_t b_ld, T beta,
                cl_mem c_buffer, size_t c_offset, size_t c_ld, cl_command_queue* queue, cl_event* event) {
  const MatrixIn a{{a_buffer, a_offset, a_ld}};
  const MatrixIn b{{b_buffer, b_offset, b_ld}};
  const MatrixOut c{{c_buffer, c_offset, c_ld}};
  SERVE(T, Symm, k3, AdaptSymm<Mirror::kSymmetric>, layout, side, triangle, m, n, alpha, a, b, beta, c);
}
EXPORT_SDCZH(symm, 18, Symm);

template <typename T>
StatusCode Hemm(Layout layout, Side side, Triangle triangle, size_t m, size_t n, T alpha, cl_mem a_buffer,
                size_t a_offset, size_t a_ld, cl_mem b_buffer, size_t b_offset, size_t b_ld, T beta,
                cl_mem c_buffer, size_t c_offset, size_t c_ld, cl_command_queue* queue, cl_event* event) {
  const MatrixIn a{{a_buffer, a_offset, a_ld}};
  const MatrixIn b{{b_buffer, b_offset, b_ld}};
  const MatrixOut c{{c_buffer, c_offset, c_ld}};
  SERVE(T, Hemm, k3, AdaptSymm<Mirror::kHermitian>, layout, side, triangle, m, n, alpha, a, b, beta, c);
}
EXPORT_CZ(hemm, 18, Hemm);

template <typename T>
StatusCode Syrk(Layout layout, Triangle triangle, Transpose a_transpose, size_t n, size_t k, T alpha,
                cl_mem a_buffer, size_t a_offset, size_t a_ld, T beta, cl_mem c_buffer, size_t c_offset,
                size_t c_ld, cl_command_queue* queue, cl_event* event) {
  const MatrixIn a{{a_buffer, a_offset, a_ld}};
  const MatrixOut c{{c_buffer, c_offset, c_ld}};
  SERVE(T, Syrk, k3, AdaptSyrk<Mirror::kSymmetric>, layout, triangle, a_transpose, n, k, alpha, a, beta, c);
}
EXPORT_SDCZH(syrk, 15, Syrk);

template <typename T>
StatusCode Herk(Layout layout, Triangle triangle, Transpose a_transpose, size_t n, size_t k, T alpha,
                cl_mem a_buffer, size_t a_offset, size_t a_ld, T beta, cl_mem c_buffer, size_t c_offset,
                size_t c_ld, cl_command_queue* queue, cl_event* event) {
  const MatrixIn a{{a_buffer, a_offset, a_ld}};
  const MatrixOut c{{c_buffer, c_offset, c_ld}};
  SERVE(std::complex<T>, Herk, k3, AdaptSyrk<Mirror::kHermitian>, layout, triangle, a_transpose, n, k, alpha,
        a, beta, c);
}
EXPORT_CZ_BY_REAL(herk, 15, Herk);

template <typename T>
StatusCode Syr2k(Layout layout, Triangle triangle, Transpose ab_transpose, size_t n, size_t k, T alpha,
                 cl_mem a_buffer, size_t a_offset, size_t a_ld, cl_mem b_buffer, size_t b_offset, size_t b_ld,
                 T beta, cl_mem c_buffer, size_t c_offset, size_t c_ld, cl_command_queue* queue,
                 cl_event* event) {
  const MatrixIn a{{a_buffer, a_offset, a_ld}};
  const MatrixIn b{{b_buffer, b_offset, b_ld}};
  const MatrixOut c{{c_buffer, c_offset, c_ld}};
  SERVE(T, Syr2k, k3, AdaptSyr2k<Mirror::kSymmetric>, layout, triangle, ab_transpose, n, k, alpha, a, b, beta,
        c);
}
EXPORT_SDCZH(syr2k, 18, Syr2k);

template <typename T, typename U>
StatusCode Her2k(Layout layout, Triangle triangle, Transpose ab_transpose, size_t n, size_t k, T alpha,
                 cl_mem a_buffer, size_t a_offset, size_t a_ld, cl_mem b_buffer, size_t b_offset, size_t b_ld,
                 U beta, cl_mem c_buffer, size_t c_offset, size_t c_ld, cl_command_queue* queue,
                 cl_event* event) {
  const MatrixIn a{{a_buffer, a_offset, a_ld}};
  const MatrixIn b{{b_buffer, b_offset, b_ld}};
  const MatrixOut c{{c_buffer, c_offset, c_ld}};
  SERVE(T, Her2k, k3, AdaptSyr2k<Mirror::kHermitian>, layout, triangle, ab_transpose, n, k, alpha, a, b, beta,
        c);
}
EXPORT(CLBlastCher2k, 18, Her2k, Complex, float);
EXPORT(CLBlastZher2k, 18, Her2k, DoubleComplex, double);

}  // namespace clblast
