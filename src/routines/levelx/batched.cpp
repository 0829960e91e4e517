#include <algorithm>

#include "kernels/common/encode.hpp"
#include "kernels/families/gemm.hpp"
#include "kernels/kernel_set.hpp"
#include "routines/checks.hpp"
#include "routines/levelx/batch_overlap.hpp"
#include "routines/levelx/levelx.hpp"

namespace clblast::routines {
namespace {

using kernels::BatchItem;

// Copies the host arrays into one table, which goes to the device in one transfer.
template <typename MakeItem>
Result<cl_mem> UploadTable(Call& call, size_t count, const MakeItem& make_item) {
  TRY(kernels::Open(call));
  TRY_ASSIGN(HostLease block, TakeHostBlock(Saturating(count) * sizeof(BatchItem)));
  const std::span<BatchItem> table = block->As<BatchItem>(count);
  for (size_t item = 0; item < count; ++item) table[item] = make_item(item);
  return call.Upload(std::move(block), table.size_bytes());
}

Index OffsetOf(const BatchedOperand& operand, size_t item) {
  return static_cast<Index>(operand.offsets[item]);
}

template <typename View>
View AtOffset(View view, size_t offset) {
  view.offset = static_cast<Index>(offset);
  return view;
}

// Each of these checks the item that lies furthest into the buffer.
Result<Items> CheckItems(const Call& call, const Role& role, const BatchedOperand& matrix, size_t count,
                         const MatrixShape& shape) {
  const size_t furthest = *std::max_element(matrix.offsets, matrix.offsets + count);
  TRY_ASSIGN(const MatrixView view, CheckMatrix(call, role, {matrix.buffer, furthest, matrix.step}, shape));
  return Items{AtOffset(view, 0), matrix.offsets};
}

Result<Items> CheckItems(const Call& call, const Role& role, const Operand& matrix, size_t stride,
                         size_t count, const MatrixShape& shape) {
  const Saturating furthest = Saturating(count - 1) * stride + matrix.offset;
  TRY_ASSIGN(const MatrixView view,
             CheckMatrix(call, role, {matrix.buffer, furthest.value(), matrix.step}, shape));
  return Items{AtOffset(view, matrix.offset), nullptr, count == 1 ? 0 : static_cast<Index>(stride)};
}

}  // namespace

Status AxpyBatched(Call& call, size_t n, ScalarArray alphas, const BatchedOperand& x, const BatchedOperand& y,
                   size_t batch_count) {
  TRY(RequirePositive({{"batch_count", batch_count}}, kInvalidBatchCount));
  TRY(RequirePositive({{"n", n}}));
  TRY(RequirePointers({{"alphas", alphas.data()}, {"x_offsets", x.offsets}, {"y_offsets", y.offsets}}));
  TRY_ASSIGN(const VectorView x_view, CheckVector(call, kX, {x.buffer, x.offsets[0], x.step}, n));
  TRY_ASSIGN(const VectorView y_view, CheckVector(call, kY, {y.buffer, y.offsets[0], y.step}, n));
  bool is_in_place = true;
  for (size_t item = 0; item < batch_count; ++item) {
    TRY(CheckVectorAt(call, kX, x_view, x.offsets[item]));
    TRY(CheckVectorAt(call, kY, y_view, y.offsets[item]));
    is_in_place = is_in_place && Coincide(AtOffset(x_view, x.offsets[item]),
                                          AtOffset(y_view, y.offsets[item]), call.element_bytes());
  }
  const auto count = static_cast<Index>(batch_count);
  const Items inputs{AsRow(AtOffset(x_view, 0)), x.offsets};
  const Items outputs{AsRow(AtOffset(y_view, 0)), y.offsets};
  TRY(is_in_place ? RequireItemsApart(call, count, outputs, {})
                  : RequireItemsApart(call, count, outputs, {inputs}));

  const auto make_item = [&](size_t item) {
    return BatchItem{
        OffsetOf(x, item), 0, OffsetOf(y, item), kernels::Encode(alphas[item], call.precision()), {}};
  };
  TRY_ASSIGN(cl_mem table, UploadTable(call, batch_count, make_item));
  return kernels::Map(call, {.operation = kernels::kMapAxpyBatched,
                             .x = &x_view,
                             .y = &y_view,
                             .table = table,
                             .batch_count = count});
}

Status GemmBatched(Call& call, Layout layout, Transpose a_operation, Transpose b_operation, size_t m,
                   size_t n, size_t k, ScalarArray alphas, const BatchedOperand& a, const BatchedOperand& b,
                   ScalarArray betas, const BatchedOperand& c, size_t batch_count) {
  TRY(CheckEnums(layout, a_operation, b_operation));
  TRY(RequirePositive({{"batch_count", batch_count}}, kInvalidBatchCount));
  TRY(RequirePositive({{"m", m}, {"n", n}, {"k", k}}));
  TRY(RequirePointers({{"alphas", alphas.data()},
                       {"betas", betas.data()},
                       {"a_offsets", a.offsets},
                       {"b_offsets", b.offsets},
                       {"c_offsets", c.offsets}}));
  // Programs use small leading dimensions here to slide a window over their input, and stock lets them.
  TRY_ASSIGN(const Items a_items, CheckItems(call, kA, a, batch_count, {layout, m, k, a_operation, true}));
  TRY_ASSIGN(const Items b_items, CheckItems(call, kB, b, batch_count, {layout, k, n, b_operation, true}));
  TRY_ASSIGN(const Items c_items, CheckItems(call, kC, c, batch_count, {layout, m, n}));
  const auto count = static_cast<Index>(batch_count);
  TRY(RequireItemsApart(call, count, c_items, {a_items, b_items}));

  const bool is_exchanged = c_items.shape.transposed;
  const auto make_item = [&](size_t item) {
    return BatchItem{OffsetOf(is_exchanged ? b : a, item), OffsetOf(is_exchanged ? a : b, item),
                     OffsetOf(c, item), kernels::Encode(alphas[item], call.precision()),
                     kernels::Encode(betas[item], call.precision())};
  };
  TRY_ASSIGN(cl_mem table, UploadTable(call, batch_count, make_item));
  return kernels::Gemm(
      call, {1.0, a_items.shape, b_items.shape, 0.0, c_items.shape, false, {.count = count, .table = table}});
}

Status GemmStridedBatched(Call& call, Layout layout, Transpose a_operation, Transpose b_operation, size_t m,
                          size_t n, size_t k, Scalar alpha, const Operand& a, size_t a_stride,
                          const Operand& b, size_t b_stride, Scalar beta, const Operand& c, size_t c_stride,
                          size_t batch_count) {
  TRY(CheckEnums(layout, a_operation, b_operation));
  TRY(RequirePositive({{"batch_count", batch_count}}, kInvalidBatchCount));
  TRY(RequirePositive({{"c_stride", c_stride}, {"m", m}, {"n", n}, {"k", k}}));
  TRY_ASSIGN(const Items a_items,
             CheckItems(call, kA, a, a_stride, batch_count, {layout, m, k, a_operation}));
  TRY_ASSIGN(const Items b_items,
             CheckItems(call, kB, b, b_stride, batch_count, {layout, k, n, b_operation}));
  TRY_ASSIGN(const Items c_items, CheckItems(call, kC, c, c_stride, batch_count, {layout, m, n}));
  if (alpha == 0.0 && beta == 1.0) return {};
  const auto count = static_cast<Index>(batch_count);
  TRY(RequireItemsApart(call, count, c_items, {a_items, b_items}));
  return kernels::Gemm(call, {alpha,
                              a_items.shape,
                              b_items.shape,
                              beta,
                              c_items.shape,
                              false,
                              {count, a_items.stride, b_items.stride, c_items.stride}});
}

}  // namespace clblast::routines
