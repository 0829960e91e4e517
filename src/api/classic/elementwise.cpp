// The classic routines that go element by element.
#include <utility>

#include "api/classic/serve.hpp"

namespace clblast {
namespace classic {
namespace {

Result<Event> AdaptSwap(const Request& request, size_t n, const Operand& x, const Operand& y) {
  TRY(RequirePositive({{"n", n}}));
  TRY_ASSIGN(const VectorView& x_view, CheckVector(request, kX, x, n));
  TRY_ASSIGN(const VectorView& y_view, CheckVector(request, kY, y, n));
  return operations::Swap(request, x_view, y_view);
}

Result<Event> AdaptScal(const Request& request, size_t n, Scalar alpha, const Operand& x) {
  TRY(RequirePositive({{"n", n}}));
  TRY_ASSIGN(const VectorView& x_view, CheckVector(request, kX, x, n));
  return Scale(request, alpha, x_view);
}

Result<Event> AdaptCopy(const Request& request, size_t n, const Operand& x, const Operand& y) {
  TRY(RequirePositive({{"n", n}}));
  TRY_ASSIGN(const VectorView& x_view, CheckVector(request, kX, x, n));
  TRY_ASSIGN(const VectorView& y_view, CheckVector(request, kY, y, n));
  return operations::Copy(request, x_view, y_view);
}

Result<Event> AdaptAxpy(const Request& request, size_t n, Scalar alpha, const Operand& x, const Operand& y) {
  TRY(RequirePositive({{"n", n}}));
  TRY_ASSIGN(const VectorView& x_view, CheckVector(request, kX, x, n));
  TRY_ASSIGN(const VectorView& y_view, CheckVector(request, kY, y, n));
  return Add(request, alpha, x_view, y_view);
}

Result<Event> AdaptHad(const Request& request, size_t n, Scalar alpha, const Operand& x, const Operand& y,
                       Scalar beta, const Operand& z) {
  TRY(RequirePositive({{"n", n}}));
  TRY_ASSIGN(const VectorView& x_view, CheckVector(request, kX, x, n));
  TRY_ASSIGN(const VectorView& y_view, CheckVector(request, kY, y, n));
  TRY_ASSIGN(const VectorView& z_view, CheckVector(request, kZ, z, n));
  return MultiplyElements(request, alpha, x_view, y_view, beta, z_view);
}

Result<Event> AdaptOmatcopy(const Request& request, Layout layout, Transpose operation, size_t m, size_t n,
                            Scalar alpha, const Operand& a, const Operand& b) {
  TRY(CheckEnums(layout, operation));
  TRY(RequirePositive({{"m", m}, {"n", n}}));
  if (operation != Transpose::kNo) std::swap(m, n);
  TRY_ASSIGN(const MatrixView& a_view,
             CheckMatrix(request, kA, a, {.layout = layout, .rows = m, .cols = n, .operation = operation}));
  TRY_ASSIGN(const MatrixView& b_view, CheckMatrix(request, kB, b, {.layout = layout, .rows = m, .cols = n}));
  return operations::Copy(request, alpha, a_view, b_view);
}

}  // namespace
}  // namespace classic

template <typename T>
StatusCode Swap(size_t n, cl_mem x_buffer, size_t x_offset, size_t x_inc, cl_mem y_buffer, size_t y_offset,
                size_t y_inc, cl_command_queue* queue, cl_event* event) {
  const VectorOut x{{x_buffer, x_offset, x_inc}};
  const VectorOut y{{y_buffer, y_offset, y_inc}};
  SERVE(T, Swap, k1, AdaptSwap, n, x, y);
}
EXPORT_SDCZH(swap, 9, Swap);

template <typename T>
StatusCode Scal(size_t n, T alpha, cl_mem x_buffer, size_t x_offset, size_t x_inc, cl_command_queue* queue,
                cl_event* event) {
  const VectorOut x{{x_buffer, x_offset, x_inc}};
  SERVE(T, Scal, k1, AdaptScal, n, alpha, x);
}
EXPORT_SDCZH(scal, 7, Scal);

template <typename T>
StatusCode Copy(size_t n, cl_mem x_buffer, size_t x_offset, size_t x_inc, cl_mem y_buffer, size_t y_offset,
                size_t y_inc, cl_command_queue* queue, cl_event* event) {
  const VectorIn x{{x_buffer, x_offset, x_inc}};
  const VectorOut y{{y_buffer, y_offset, y_inc}};
  SERVE(T, Copy, k1, AdaptCopy, n, x, y);
}
EXPORT_SDCZH(copy, 9, Copy);

template <typename T>
StatusCode Axpy(size_t n, T alpha, cl_mem x_buffer, size_t x_offset, size_t x_inc, cl_mem y_buffer,
                size_t y_offset, size_t y_inc, cl_command_queue* queue, cl_event* event) {
  const VectorIn x{{x_buffer, x_offset, x_inc}};
  const VectorOut y{{y_buffer, y_offset, y_inc}};
  SERVE(T, Axpy, k1, AdaptAxpy, n, alpha, x, y);
}
EXPORT_SDCZH(axpy, 10, Axpy);

template <typename T>
StatusCode Had(size_t n, T alpha, cl_mem x_buffer, size_t x_offset, size_t x_inc, cl_mem y_buffer,
               size_t y_offset, size_t y_inc, T beta, cl_mem z_buffer, size_t z_offset, size_t z_inc,
               cl_command_queue* queue, cl_event* event) {
  const VectorIn x{{x_buffer, x_offset, x_inc}};
  const VectorIn y{{y_buffer, y_offset, y_inc}};
  const VectorOut z{{z_buffer, z_offset, z_inc}};
  SERVE(T, Had, kX, AdaptHad, n, alpha, x, y, beta, z);
}
EXPORT_SDCZH(had, 14, Had);

template <typename T>
StatusCode Omatcopy(Layout layout, Transpose a_transpose, size_t m, size_t n, T alpha, cl_mem a_buffer,
                    size_t a_offset, size_t a_ld, cl_mem b_buffer, size_t b_offset, size_t b_ld,
                    cl_command_queue* queue, cl_event* event) {
  const MatrixIn a{{a_buffer, a_offset, a_ld}};
  const MatrixOut b{{b_buffer, b_offset, b_ld}};
  SERVE(T, Omatcopy, kX, AdaptOmatcopy, layout, a_transpose, m, n, alpha, a, b);
}
EXPORT_SDCZH(omatcopy, 13, Omatcopy);

}  // namespace clblast
