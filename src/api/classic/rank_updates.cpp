// The classic routines that add outer products to a matrix.
#include <complex>

#include "api/classic/triangles.hpp"

namespace clblast {
namespace classic {
namespace {

Result<Event> UpdateOnce(const Request& request, Scalar alpha, const Operand& x, const MatrixView& a) {
  TRY_ASSIGN(const VectorView& x_view, CheckVector(request, kX, x, static_cast<size_t>(a.rows())));
  return AddOuterProduct(request, alpha, x_view, Conjugated(x_view), SelfAdjoint(a), Terms::kProduct);
}

Result<Event> UpdateTwice(const Request& request, Scalar alpha, const Operand& x, const Operand& y,
                          const MatrixView& a) {
  TRY_ASSIGN(const VectorView& x_view, CheckVector(request, kX, x, static_cast<size_t>(a.rows())));
  TRY_ASSIGN(const VectorView& y_view, CheckVector(request, kY, y, static_cast<size_t>(a.rows())));
  return AddOuterProduct(request, alpha, x_view, Conjugated(y_view), SelfAdjoint(a),
                         Terms::kProductAndMirrorImage);
}

// kOperation turns y into a row.
template <Transpose kOperation>
Result<Event> AdaptGer(const Request& request, Layout layout, size_t m, size_t n, Scalar alpha,
                       const Operand& x, const Operand& y, const Operand& a) {
  TRY(CheckEnums(layout));
  TRY(RequirePositive({{"m", m}, {"n", n}}));
  TRY_ASSIGN(const MatrixView& a_view, CheckMatrix(request, kA, a, {.layout = layout, .rows = m, .cols = n}));
  TRY_ASSIGN(const VectorView& x_view, CheckVector(request, kX, x, m));
  TRY_ASSIGN(const VectorView& y_view, CheckVector(request, kY, y, n));
  return AddOuterProduct(request, alpha, x_view, Conjugated(y_view, kOperation == Transpose::kConjugate),
                         a_view, Terms::kProduct);
}

Result<Event> AdaptSyr(const Request& request, Layout layout, Triangle triangle, size_t n, Scalar alpha,
                       const Operand& x, const Operand& a) {
  TRY_ASSIGN(const MatrixView& a_view, CheckTriangle(request, kA, a, layout, triangle, n));
  return UpdateOnce(request, alpha, x, a_view);
}

Result<Event> AdaptSpr(const Request& request, Layout layout, Triangle triangle, size_t n, Scalar alpha,
                       const Operand& x, const Operand& a) {
  TRY_ASSIGN(const MatrixView& a_view, CheckPackedTriangle(request, a, layout, triangle, n));
  return UpdateOnce(request, alpha, x, a_view);
}

Result<Event> AdaptSyr2(const Request& request, Layout layout, Triangle triangle, size_t n, Scalar alpha,
                        const Operand& x, const Operand& y, const Operand& a) {
  TRY_ASSIGN(const MatrixView& a_view, CheckTriangle(request, kA, a, layout, triangle, n));
  return UpdateTwice(request, alpha, x, y, a_view);
}

Result<Event> AdaptSpr2(const Request& request, Layout layout, Triangle triangle, size_t n, Scalar alpha,
                        const Operand& x, const Operand& y, const Operand& a) {
  TRY_ASSIGN(const MatrixView& a_view, CheckPackedTriangle(request, a, layout, triangle, n));
  return UpdateTwice(request, alpha, x, y, a_view);
}

}  // namespace
}  // namespace classic

template <typename T>
StatusCode Ger(Layout layout, size_t m, size_t n, T alpha, cl_mem x_buffer, size_t x_offset, size_t x_inc,
               cl_mem y_buffer, size_t y_offset, size_t y_inc, cl_mem a_buffer, size_t a_offset, size_t a_ld,
               cl_command_queue* queue, cl_event* event) {
  const VectorIn x{{x_buffer, x_offset, x_inc}};
  const VectorIn y{{y_buffer, y_offset, y_inc}};
  const MatrixOut a{{a_buffer, a_offset, a_ld}};
  SERVE(T, Ger, k2, AdaptGer<Transpose::kYes>, layout, m, n, alpha, x, y, a);
}
EXPORT_SDH(ger, 15, Ger);

template <typename T>
StatusCode Geru(Layout layout, size_t m, size_t n, T alpha, cl_mem x_buffer, size_t x_offset, size_t x_inc,
                cl_mem y_buffer, size_t y_offset, size_t y_inc, cl_mem a_buffer, size_t a_offset, size_t a_ld,
                cl_command_queue* queue, cl_event* event) {
  const VectorIn x{{x_buffer, x_offset, x_inc}};
  const VectorIn y{{y_buffer, y_offset, y_inc}};
  const MatrixOut a{{a_buffer, a_offset, a_ld}};
  SERVE(T, Geru, k2, AdaptGer<Transpose::kYes>, layout, m, n, alpha, x, y, a);
}
EXPORT_CZ(geru, 15, Geru);

template <typename T>
StatusCode Gerc(Layout layout, size_t m, size_t n, T alpha, cl_mem x_buffer, size_t x_offset, size_t x_inc,
                cl_mem y_buffer, size_t y_offset, size_t y_inc, cl_mem a_buffer, size_t a_offset, size_t a_ld,
                cl_command_queue* queue, cl_event* event) {
  const VectorIn x{{x_buffer, x_offset, x_inc}};
  const VectorIn y{{y_buffer, y_offset, y_inc}};
  const MatrixOut a{{a_buffer, a_offset, a_ld}};
  SERVE(T, Gerc, k2, AdaptGer<Transpose::kConjugate>, layout, m, n, alpha, x, y, a);
}
EXPORT_CZ(gerc, 15, Gerc);

template <typename T>
StatusCode Syr(Layout layout, Triangle triangle, size_t n, T alpha, cl_mem x_buffer, size_t x_offset,
               size_t x_inc, cl_mem a_buffer, size_t a_offset, size_t a_ld, cl_command_queue* queue,
               cl_event* event) {
  const VectorIn x{{x_buffer, x_offset, x_inc}};
  const MatrixOut a{{a_buffer, a_offset, a_ld}};
  SERVE(T, Syr, k2, AdaptSyr, layout, triangle, n, alpha, x, a);
}
EXPORT_SDH(syr, 12, Syr);

template <typename T>
StatusCode Her(Layout layout, Triangle triangle, size_t n, T alpha, cl_mem x_buffer, size_t x_offset,
               size_t x_inc, cl_mem a_buffer, size_t a_offset, size_t a_ld, cl_command_queue* queue,
               cl_event* event) {
  const VectorIn x{{x_buffer, x_offset, x_inc}};
  const MatrixOut a{{a_buffer, a_offset, a_ld}};
  SERVE(std::complex<T>, Her, k2, AdaptSyr, layout, triangle, n, alpha, x, a);
}
EXPORT_CZ_BY_REAL(her, 12, Her);

template <typename T>
StatusCode Spr(Layout layout, Triangle triangle, size_t n, T alpha, cl_mem x_buffer, size_t x_offset,
               size_t x_inc, cl_mem ap_buffer, size_t ap_offset, cl_command_queue* queue, cl_event* event) {
  const VectorIn x{{x_buffer, x_offset, x_inc}};
  const ArrayOut ap{{ap_buffer, ap_offset}};
  SERVE(T, Spr, k2, AdaptSpr, layout, triangle, n, alpha, x, ap);
}
EXPORT_SDH(spr, 11, Spr);

template <typename T>
StatusCode Hpr(Layout layout, Triangle triangle, size_t n, T alpha, cl_mem x_buffer, size_t x_offset,
               size_t x_inc, cl_mem ap_buffer, size_t ap_offset, cl_command_queue* queue, cl_event* event) {
  const VectorIn x{{x_buffer, x_offset, x_inc}};
  const ArrayOut ap{{ap_buffer, ap_offset}};
  SERVE(std::complex<T>, Hpr, k2, AdaptSpr, layout, triangle, n, alpha, x, ap);
}
EXPORT_CZ_BY_REAL(hpr, 11, Hpr);

template <typename T>
StatusCode Syr2(Layout layout, Triangle triangle, size_t n, T alpha, cl_mem x_buffer, size_t x_offset,
                size_t x_inc, cl_mem y_buffer, size_t y_offset, size_t y_inc, cl_mem a_buffer,
                size_t a_offset, size_t a_ld, cl_command_queue* queue, cl_event* event) {
  const VectorIn x{{x_buffer, x_offset, x_inc}};
  const VectorIn y{{y_buffer, y_offset, y_inc}};
  const MatrixOut a{{a_buffer, a_offset, a_ld}};
  SERVE(T, Syr2, k2, AdaptSyr2, layout, triangle, n, alpha, x, y, a);
}
EXPORT_SDH(syr2, 15, Syr2);

template <typename T>
StatusCode Her2(Layout layout, Triangle triangle, size_t n, T alpha, cl_mem x_buffer, size_t x_offset,
                size_t x_inc, cl_mem y_buffer, size_t y_offset, size_t y_inc, cl_mem a_buffer,
                size_t a_offset, size_t a_ld, cl_command_queue* queue, cl_event* event) {
  const VectorIn x{{x_buffer, x_offset, x_inc}};
  const VectorIn y{{y_buffer, y_offset, y_inc}};
  const MatrixOut a{{a_buffer, a_offset, a_ld}};
  SERVE(T, Her2, k2, AdaptSyr2, layout, triangle, n, alpha, x, y, a);
}
EXPORT_CZ(her2, 15, Her2);

template <typename T>
StatusCode Spr2(Layout layout, Triangle triangle, size_t n, T alpha, cl_mem x_buffer, size_t x_offset,
                size_t x_inc, cl_mem y_buffer, size_t y_offset, size_t y_inc, cl_mem ap_buffer,
                size_t ap_offset, cl_command_queue* queue, cl_event* event) {
  const VectorIn x{{x_buffer, x_offset, x_inc}};
  const VectorIn y{{y_buffer, y_offset, y_inc}};
  const ArrayOut ap{{ap_buffer, ap_offset}};
  SERVE(T, Spr2, k2, AdaptSpr2, layout, triangle, n, alpha, x, y, ap);
}
EXPORT_SDH(spr2, 14, Spr2);

template <typename T>
StatusCode Hpr2(Layout layout, Triangle triangle, size_t n, T alpha, cl_mem x_buffer, size_t x_offset,
                size_t x_inc, cl_mem y_buffer, size_t y_offset, size_t y_inc, cl_mem ap_buffer,
                size_t ap_offset, cl_command_queue* queue, cl_event* event) {
  const VectorIn x{{x_buffer, x_offset, x_inc}};
  const VectorIn y{{y_buffer, y_offset, y_inc}};
  const ArrayOut ap{{ap_buffer, ap_offset}};
  SERVE(T, Hpr2, k2, AdaptSpr2, layout, triangle, n, alpha, x, y, ap);
}
EXPORT_CZ(hpr2, 14, Hpr2);

}  // namespace clblast
