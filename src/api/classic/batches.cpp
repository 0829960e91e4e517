// The classic routines on batches.
#include "api/classic/serve.hpp"

namespace clblast {
namespace classic {
namespace {

Result<Event> AdaptAxpyBatched(const Request& request, size_t n, ScalarArray alphas, const VectorsIn& x,
                               const VectorsOut& y, size_t batch_count) {
  TRY(RequirePositive({{"batch_count", batch_count}}, kInvalidBatchCount));
  TRY(RequirePositive({{"n", n}}));
  TRY(RequirePointers({{"alphas", alphas.data()}, {"x_offsets", x.offsets}, {"y_offsets", y.offsets}}));
  TRY_ASSIGN(
      const auto& items,
      CheckItems(request, {.role = kX, .vector = x.operand(), .spacing = {.offsets = x.offsets}},
                 {.role = kY, .vector = y.operand(), .spacing = {.offsets = y.offsets}}, n, batch_count));
  return AddBatch(request, static_cast<Index>(batch_count), {.each = alphas}, items[0], items[1]);
}

Result<Event> AdaptGemmBatched(const Request& request, Layout layout, Transpose a_operation,
                               Transpose b_operation, size_t m, size_t n, size_t k, ScalarArray alphas,
                               const MatricesIn& a, const MatricesIn& b, ScalarArray betas,
                               const MatricesOut& c, size_t batch_count) {
  TRY(CheckEnums(layout, a_operation, b_operation));
  TRY(RequirePositive({{"batch_count", batch_count}}, kInvalidBatchCount));
  TRY(RequirePositive({{"m", m}, {"n", n}, {"k", k}}));
  TRY(RequirePointers({{"alphas", alphas.data()},
                       {"betas", betas.data()},
                       {"a_offsets", a.offsets},
                       {"b_offsets", b.offsets},
                       {"c_offsets", c.offsets}}));
  // Programs use small leading dimensions here to slide a window over their input, and stock lets them.
  const MatrixShape a_shape{
      .layout = layout, .rows = m, .cols = k, .operation = a_operation, .allows_small_ld = true};
  const MatrixShape b_shape{
      .layout = layout, .rows = k, .cols = n, .operation = b_operation, .allows_small_ld = true};
  TRY_ASSIGN(const auto& a_items,
             CheckItems(request, kA, a.operand(), {.offsets = a.offsets}, batch_count, a_shape));
  TRY_ASSIGN(const auto& b_items,
             CheckItems(request, kB, b.operand(), {.offsets = b.offsets}, batch_count, b_shape));
  TRY_ASSIGN(const auto& c_items, CheckItems(request, kC, c.operand(), {.offsets = c.offsets}, batch_count,
                                             {.layout = layout, .rows = m, .cols = n}));
  return MultiplyBatch(request, static_cast<Index>(batch_count), {.each = alphas}, a_items, b_items,
                       {.each = betas}, c_items);
}

Result<Event> AdaptGemmStridedBatched(const Request& request, Layout layout, Transpose a_operation,
                                      Transpose b_operation, size_t m, size_t n, size_t k, Scalar alpha,
                                      const Operand& a, size_t a_stride, const Operand& b, size_t b_stride,
                                      Scalar beta, const Operand& c, size_t c_stride, size_t batch_count) {
  TRY(CheckEnums(layout, a_operation, b_operation));
  TRY(RequirePositive({{"batch_count", batch_count}}, kInvalidBatchCount));
  TRY(RequirePositive({{"c_stride", c_stride}, {"m", m}, {"n", n}, {"k", k}}));
  TRY_ASSIGN(const auto& a_items,
             CheckItems(request, kA, a, {.stride = a_stride}, batch_count,
                        {.layout = layout, .rows = m, .cols = k, .operation = a_operation}));
  TRY_ASSIGN(const auto& b_items,
             CheckItems(request, kB, b, {.stride = b_stride}, batch_count,
                        {.layout = layout, .rows = k, .cols = n, .operation = b_operation}));
  TRY_ASSIGN(const auto& c_items, CheckItems(request, kC, c, {.stride = c_stride}, batch_count,
                                             {.layout = layout, .rows = m, .cols = n}));
  return MultiplyBatch(request, static_cast<Index>(batch_count), {.all = alpha}, a_items, b_items,
                       {.all = beta}, c_items);
}

}  // namespace
}  // namespace classic

template <typename T>
StatusCode AxpyBatched(size_t n, const T* alphas, cl_mem x_buffer, const size_t* x_offsets, size_t x_inc,
                       cl_mem y_buffer, const size_t* y_offsets, size_t y_inc, size_t batch_count,
                       cl_command_queue* queue, cl_event* event) {
  const VectorsIn x{x_buffer, x_offsets, x_inc};
  const VectorsOut y{y_buffer, y_offsets, y_inc};
  SERVE(T, AxpyBatched, kX, AdaptAxpyBatched, n, alphas, x, y, batch_count);
}
EXPORT_SDCZH(axpyBatched, 11, AxpyBatched);

template <typename T>
StatusCode GemmBatched(Layout layout, Transpose a_transpose, Transpose b_transpose, size_t m, size_t n,
                       size_t k, const T* alphas, cl_mem a_buffer, const size_t* a_offsets, size_t a_ld,
                       cl_mem b_buffer, const size_t* b_offsets, size_t b_ld, const T* betas, cl_mem c_buffer,
                       const size_t* c_offsets, size_t c_ld, size_t batch_count, cl_command_queue* queue,
                       cl_event* event) {
  const MatricesIn a{a_buffer, a_offsets, a_ld};
  const MatricesIn b{b_buffer, b_offsets, b_ld};
  const MatricesOut c{c_buffer, c_offsets, c_ld};
  SERVE(T, GemmBatched, kX, AdaptGemmBatched, layout, a_transpose, b_transpose, m, n, k, alphas, a, b, betas,
        c, batch_count);
}
EXPORT_SDCZH(gemmBatched, 20, GemmBatched);

template <typename T>
StatusCode GemmStridedBatched(Layout layout, Transpose a_transpose, Transpose b_transpose, size_t m, size_t n,
                              size_t k, T alpha, cl_mem a_buffer, size_t a_offset, size_t a_ld,
                              size_t a_stride, cl_mem b_buffer, size_t b_offset, size_t b_ld, size_t b_stride,
                              T beta, cl_mem c_buffer, size_t c_offset, size_t c_ld, size_t c_stride,
                              size_t batch_count, cl_command_queue* queue, cl_event* event) {
  const MatrixIn a{{a_buffer, a_offset, a_ld}};
  const MatrixIn b{{b_buffer, b_offset, b_ld}};
  const MatrixOut c{{c_buffer, c_offset, c_ld}};
  SERVE(T, GemmStridedBatched, kX, AdaptGemmStridedBatched, layout, a_transpose, b_transpose, m, n, k, alpha,
        a, a_stride, b, b_stride, beta, c, c_stride, batch_count);
}
EXPORT_SDCZH(gemmStridedBatched, 23, GemmStridedBatched);

}  // namespace clblast
