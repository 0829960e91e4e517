// The classic routines that multiply a general, symmetric or Hermitian matrix by a vector.
#include <utility>

#include "api/classic/triangles.hpp"

namespace clblast {
namespace classic {
namespace {

Result<Event> MultiplyVector(const Request& request, Scalar alpha, const MatrixView& a, const Operand& x,
                             Scalar beta, const Operand& y) {
  TRY_ASSIGN(const VectorView& x_view, CheckVector(request, kX, x, static_cast<size_t>(a.cols())));
  TRY_ASSIGN(const VectorView& y_view, CheckVector(request, kY, y, static_cast<size_t>(a.rows())));
  return Multiply(request, alpha, a, x_view, beta, y_view);
}

Result<Event> AdaptGemv(const Request& request, Layout layout, Transpose operation, size_t m, size_t n,
                        Scalar alpha, const Operand& a, const Operand& x, Scalar beta, const Operand& y) {
  TRY(CheckEnums(layout, operation));
  TRY(RequirePositive({{"m", m}, {"n", n}}));
  if (operation != Transpose::kNo) std::swap(m, n);
  TRY_ASSIGN(const MatrixView& a_view,
             CheckMatrix(request, kA, a, {.layout = layout, .rows = m, .cols = n, .operation = operation}));
  return MultiplyVector(request, alpha, a_view, x, beta, y);
}

Result<Event> AdaptGbmv(const Request& request, Layout layout, Transpose operation, size_t m, size_t n,
                        size_t kl, size_t ku, Scalar alpha, const Operand& a, const Operand& x, Scalar beta,
                        const Operand& y) {
  TRY(CheckEnums(layout, operation));
  TRY(RequirePositive({{"m", m}, {"n", n}}));
  TRY_ASSIGN(const MatrixView& a_view,
             CheckBand(request, kA, a, {.layout = layout, .rows = m, .cols = n, .below = kl, .above = ku}));
  return MultiplyVector(request, alpha, Apply(operation, a_view), x, beta, y);
}

Result<Event> AdaptSymv(const Request& request, Layout layout, Triangle triangle, size_t n, Scalar alpha,
                        const Operand& a, const Operand& x, Scalar beta, const Operand& y) {
  TRY_ASSIGN(const MatrixView& a_view, CheckTriangle(request, kA, a, layout, triangle, n));
  return MultiplyVector(request, alpha, SelfAdjoint(a_view), x, beta, y);
}

Result<Event> AdaptSbmv(const Request& request, Layout layout, Triangle triangle, size_t n, size_t k,
                        Scalar alpha, const Operand& a, const Operand& x, Scalar beta, const Operand& y) {
  TRY_ASSIGN(const MatrixView& a_view, CheckBandTriangle(request, a, layout, triangle, n, k));
  return MultiplyVector(request, alpha, SelfAdjoint(a_view), x, beta, y);
}

Result<Event> AdaptSpmv(const Request& request, Layout layout, Triangle triangle, size_t n, Scalar alpha,
                        const Operand& a, const Operand& x, Scalar beta, const Operand& y) {
  TRY_ASSIGN(const MatrixView& a_view, CheckPackedTriangle(request, a, layout, triangle, n));
  return MultiplyVector(request, alpha, SelfAdjoint(a_view), x, beta, y);
}

}  // namespace
}  // namespace classic

template <typename T>
StatusCode Gemv(Layout layout, Transpose a_transpose, size_t m, size_t n, T alpha, cl_mem a_buffer,
                size_t a_offset, size_t a_ld, cl_mem x_buffer, size_t x_offset, size_t x_inc, T beta,
                cl_mem y_buffer, size_t y_offset, size_t y_inc, cl_command_queue* queue, cl_event* event) {
  const MatrixIn a{{a_buffer, a_offset, a_ld}};
  const VectorIn x{{x_buffer, x_offset, x_inc}};
  const VectorOut y{{y_buffer, y_offset, y_inc}};
  SERVE(T, Gemv, k2, AdaptGemv, layout, a_transpose, m, n, alpha, a, x, beta, y);
}
EXPORT_SDCZH(gemv, 17, Gemv);

template <typename T>
StatusCode Gbmv(Layout layout, Transpose a_transpose, size_t m, size_t n, size_t kl, size_t ku, T alpha,
                cl_mem a_buffer, size_t a_offset, size_t a_ld, cl_mem x_buffer, size_t x_offset, size_t x_inc,
                T beta, cl_mem y_buffer, size_t y_offset, size_t y_inc, cl_command_queue* queue,
                cl_event* event) {
  const MatrixIn a{{a_buffer, a_offset, a_ld}};
  const VectorIn x{{x_buffer, x_offset, x_inc}};
  const VectorOut y{{y_buffer, y_offset, y_inc}};
  SERVE(T, Gbmv, k2, AdaptGbmv, layout, a_transpose, m, n, kl, ku, alpha, a, x, beta, y);
}
EXPORT_SDCZH(gbmv, 19, Gbmv);

template <typename T>
StatusCode Symv(Layout layout, Triangle triangle, size_t n, T alpha, cl_mem a_buffer, size_t a_offset,
                size_t a_ld, cl_mem x_buffer, size_t x_offset, size_t x_inc, T beta, cl_mem y_buffer,
                size_t y_offset, size_t y_inc, cl_command_queue* queue, cl_event* event) {
  const MatrixIn a{{a_buffer, a_offset, a_ld}};
  const VectorIn x{{x_buffer, x_offset, x_inc}};
  const VectorOut y{{y_buffer, y_offset, y_inc}};
  SERVE(T, Symv, k2, AdaptSymv, layout, triangle, n, alpha, a, x, beta, y);
}
EXPORT_SDH(symv, 16, Symv);

template <typename T>
StatusCode Hemv(Layout layout, Triangle triangle, size_t n, T alpha, cl_mem a_buffer, size_t a_offset,
                size_t a_ld, cl_mem x_buffer, size_t x_offset, size_t x_inc, T beta, cl_mem y_buffer,
                size_t y_offset, size_t y_inc, cl_command_queue* queue, cl_event* event) {
  const MatrixIn a{{a_buffer, a_offset, a_ld}};
  const VectorIn x{{x_buffer, x_offset, x_inc}};
  const VectorOut y{{y_buffer, y_offset, y_inc}};
  SERVE(T, Hemv, k2, AdaptSymv, layout, triangle, n, alpha, a, x, beta, y);
}
EXPORT_CZ(hemv, 16, Hemv);

template <typename T>
StatusCode Sbmv(Layout layout, Triangle triangle, size_t n, size_t k, T alpha, cl_mem a_buffer,
                size_t a_offset, size_t a_ld, cl_mem x_buffer, size_t x_offset, size_t x_inc, T beta,
                cl_mem y_buffer, size_t y_offset, size_t y_inc, cl_command_queue* queue, cl_event* event) {
  const MatrixIn a{{a_buffer, a_offset, a_ld}};
  const VectorIn x{{x_buffer, x_offset, x_inc}};
  const VectorOut y{{y_buffer, y_offset, y_inc}};
  SERVE(T, Sbmv, k2, AdaptSbmv, layout, triangle, n, k, alpha, a, x, beta, y);
}
EXPORT_SDH(sbmv, 17, Sbmv);

template <typename T>
StatusCode Hbmv(Layout layout, Triangle triangle, size_t n, size_t k, T alpha, cl_mem a_buffer,
                size_t a_offset, size_t a_ld, cl_mem x_buffer, size_t x_offset, size_t x_inc, T beta,
                cl_mem y_buffer, size_t y_offset, size_t y_inc, cl_command_queue* queue, cl_event* event) {
  const MatrixIn a{{a_buffer, a_offset, a_ld}};
  const VectorIn x{{x_buffer, x_offset, x_inc}};
  const VectorOut y{{y_buffer, y_offset, y_inc}};
  SERVE(T, Hbmv, k2, AdaptSbmv, layout, triangle, n, k, alpha, a, x, beta, y);
}
EXPORT_CZ(hbmv, 17, Hbmv);

template <typename T>
StatusCode Spmv(Layout layout, Triangle triangle, size_t n, T alpha, cl_mem ap_buffer, size_t ap_offset,
                cl_mem x_buffer, size_t x_offset, size_t x_inc, T beta, cl_mem y_buffer, size_t y_offset,
                size_t y_inc, cl_command_queue* queue, cl_event* event) {
  const ArrayIn ap{{ap_buffer, ap_offset}};
  const VectorIn x{{x_buffer, x_offset, x_inc}};
  const VectorOut y{{y_buffer, y_offset, y_inc}};
  SERVE(T, Spmv, k2, AdaptSpmv, layout, triangle, n, alpha, ap, x, beta, y);
}
EXPORT_SDH(spmv, 15, Spmv);

template <typename T>
StatusCode Hpmv(Layout layout, Triangle triangle, size_t n, T alpha, cl_mem ap_buffer, size_t ap_offset,
                cl_mem x_buffer, size_t x_offset, size_t x_inc, T beta, cl_mem y_buffer, size_t y_offset,
                size_t y_inc, cl_command_queue* queue, cl_event* event) {
  const ArrayIn ap{{ap_buffer, ap_offset}};
  const VectorIn x{{x_buffer, x_offset, x_inc}};
  const VectorOut y{{y_buffer, y_offset, y_inc}};
  SERVE(T, Hpmv, k2, AdaptSpmv, layout, triangle, n, alpha, ap, x, beta, y);
}
EXPORT_CZ(hpmv, 15, Hpmv);

}  // namespace clblast
