// The classic routines that multiply or solve with a triangular matrix, in place.
#include "api/classic/triangles.hpp"

namespace clblast {
namespace classic {
namespace {

template <UseOfTriangle* kUse>
Result<Event> AdaptDense(const Request& request, Layout layout, Triangle triangle, Transpose operation,
                         Diagonal diagonal, size_t n, const Operand& a, const Operand& x) {
  TRY(CheckEnums(operation, diagonal));
  TRY_ASSIGN(const MatrixView& a_view, CheckTriangle(request, kA, a, layout, triangle, n));
  TRY_ASSIGN(const VectorView& x_view, CheckVector(request, kX, x, n));
  return kUse(request, 1.0, Triangular(a_view, operation, diagonal), AsColumn(x_view));
}

template <UseOfTriangle* kUse>
Result<Event> AdaptBand(const Request& request, Layout layout, Triangle triangle, Transpose operation,
                        Diagonal diagonal, size_t n, size_t k, const Operand& a, const Operand& x) {
  TRY(CheckEnums(operation, diagonal));
  TRY_ASSIGN(const MatrixView& a_view, CheckBandTriangle(request, a, layout, triangle, n, k));
  TRY_ASSIGN(const VectorView& x_view, CheckVector(request, kX, x, n));
  return kUse(request, 1.0, Triangular(a_view, operation, diagonal), AsColumn(x_view));
}

template <UseOfTriangle* kUse>
Result<Event> AdaptPacked(const Request& request, Layout layout, Triangle triangle, Transpose operation,
                          Diagonal diagonal, size_t n, const Operand& a, const Operand& x) {
  TRY(CheckEnums(operation, diagonal));
  TRY_ASSIGN(const MatrixView& a_view, CheckPackedTriangle(request, a, layout, triangle, n));
  TRY_ASSIGN(const VectorView& x_view, CheckVector(request, kX, x, n));
  return kUse(request, 1.0, Triangular(a_view, operation, diagonal), AsColumn(x_view));
}

template <UseOfTriangle* kUse>
Result<Event> AdaptMatrices(const Request& request, Layout layout, Side side, Triangle triangle,
                            Transpose operation, Diagonal diagonal, size_t m, size_t n, Scalar alpha,
                            const Operand& a, const Operand& b) {
  TRY(CheckEnums(side, operation, diagonal));
  TRY(RequirePositive({{"m", m}, {"n", n}}));
  const bool is_right = side == Side::kRight;
  TRY_ASSIGN(const MatrixView& a_view, CheckTriangle(request, kA, a, layout, triangle, is_right ? n : m));
  TRY_ASSIGN(const MatrixView& b_view, CheckMatrix(request, kB, b, {.layout = layout, .rows = m, .cols = n}));
  // Transposing everything turns the right side into the left.
  return kUse(request, alpha, Transposed(Triangular(a_view, operation, diagonal), is_right),
              Transposed(b_view, is_right));
}

}  // namespace
}  // namespace classic

template <typename T>
StatusCode Trmv(Layout layout, Triangle triangle, Transpose a_transpose, Diagonal diagonal, size_t n,
                cl_mem a_buffer, size_t a_offset, size_t a_ld, cl_mem x_buffer, size_t x_offset, size_t x_inc,
                cl_command_queue* queue, cl_event* event) {
  const MatrixIn a{{a_buffer, a_offset, a_ld}};
  const VectorOut x{{x_buffer, x_offset, x_inc}};
  SERVE(T, Trmv, k2, AdaptDense<operations::MultiplyInPlace>, layout, triangle, a_transpose, diagonal, n, a,
        x);
}
EXPORT_SDCZH(trmv, 13, Trmv);

template <typename T>
StatusCode Trsv(Layout layout, Triangle triangle, Transpose a_transpose, Diagonal diagonal, size_t n,
                cl_mem a_buffer, size_t a_offset, size_t a_ld, cl_mem x_buffer, size_t x_offset, size_t x_inc,
                cl_command_queue* queue, cl_event* event) {
  const MatrixIn a{{a_buffer, a_offset, a_ld}};
  const VectorOut x{{x_buffer, x_offset, x_inc}};
  SERVE(T, Trsv, k2, AdaptDense<operations::Solve>, layout, triangle, a_transpose, diagonal, n, a, x);
}
EXPORT_SDCZ(trsv, 13, Trsv);

template <typename T>
StatusCode Tbmv(Layout layout, Triangle triangle, Transpose a_transpose, Diagonal diagonal, size_t n,
                size_t k, cl_mem a_buffer, size_t a_offset, size_t a_ld, cl_mem x_buffer, size_t x_offset,
                size_t x_inc, cl_command_queue* queue, cl_event* event) {
  const MatrixIn a{{a_buffer, a_offset, a_ld}};
  const VectorOut x{{x_buffer, x_offset, x_inc}};
  SERVE(T, Tbmv, k2, AdaptBand<operations::MultiplyInPlace>, layout, triangle, a_transpose, diagonal, n, k, a,
        x);
}
EXPORT_SDCZH(tbmv, 14, Tbmv);

template <typename T>
StatusCode Tbsv(Layout layout, Triangle triangle, Transpose a_transpose, Diagonal diagonal, size_t n,
                size_t k, cl_mem a_buffer, size_t a_offset, size_t a_ld, cl_mem x_buffer, size_t x_offset,
                size_t x_inc, cl_command_queue* queue, cl_event* event) {
  const MatrixIn a{{a_buffer, a_offset, a_ld}};
  const VectorOut x{{x_buffer, x_offset, x_inc}};
  SERVE(T, Tbsv, k2, AdaptBand<operations::Solve>, layout, triangle, a_transpose, diagonal, n, k, a, x);
}
EXPORT_SDCZ(tbsv, 14, Tbsv);

template <typename T>
StatusCode Tpmv(Layout layout, Triangle triangle, Transpose a_transpose, Diagonal diagonal, size_t n,
                cl_mem ap_buffer, size_t ap_offset, cl_mem x_buffer, size_t x_offset, size_t x_inc,
                cl_command_queue* queue, cl_event* event) {
  const ArrayIn ap{{ap_buffer, ap_offset}};
  const VectorOut x{{x_buffer, x_offset, x_inc}};
  SERVE(T, Tpmv, k2, AdaptPacked<operations::MultiplyInPlace>, layout, triangle, a_transpose, diagonal, n, ap,
        x);
}
EXPORT_SDCZH(tpmv, 12, Tpmv);

template <typename T>
StatusCode Tpsv(Layout layout, Triangle triangle, Transpose a_transpose, Diagonal diagonal, size_t n,
                cl_mem ap_buffer, size_t ap_offset, cl_mem x_buffer, size_t x_offset, size_t x_inc,
                cl_command_queue* queue, cl_event* event) {
  const ArrayIn ap{{ap_buffer, ap_offset}};
  const VectorOut x{{x_buffer, x_offset, x_inc}};
  SERVE(T, Tpsv, k2, AdaptPacked<operations::Solve>, layout, triangle, a_transpose, diagonal, n, ap, x);
}
EXPORT_SDCZ(tpsv, 12, Tpsv);

template <typename T>
StatusCode Trmm(Layout layout, Side side, Triangle triangle, Transpose a_transpose, Diagonal diagonal,
                size_t m, size_t n, T alpha, cl_mem a_buffer, size_t a_offset, size_t a_ld, cl_mem b_buffer,
                size_t b_offset, size_t b_ld, cl_command_queue* queue, cl_event* event) {
  const MatrixIn a{{a_buffer, a_offset, a_ld}};
  const MatrixOut b{{b_buffer, b_offset, b_ld}};
  SERVE(T, Trmm, k3, AdaptMatrices<operations::MultiplyInPlace>, layout, side, triangle, a_transpose,
        diagonal, m, n, alpha, a, b);
}
EXPORT_SDCZH(trmm, 16, Trmm);

template <typename T>
StatusCode Trsm(Layout layout, Side side, Triangle triangle, Transpose a_transpose, Diagonal diagonal,
                size_t m, size_t n, T alpha, cl_mem a_buffer, size_t a_offset, size_t a_ld, cl_mem b_buffer,
                size_t b_offset, size_t b_ld, cl_command_queue* queue, cl_event* event) {
  const MatrixIn a{{a_buffer, a_offset, a_ld}};
  const MatrixOut b{{b_buffer, b_offset, b_ld}};
  SERVE(T, Trsm, k3, AdaptMatrices<operations::Solve>, layout, side, triangle, a_transpose, diagonal, m, n,
        alpha, a, b);
}
EXPORT_SDCZ(trsm, 16, Trsm);

}  // namespace clblast
