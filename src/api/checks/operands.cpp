#include "api/checks/operands.hpp"

#include <algorithm>
#include <utility>

namespace clblast::checks {
namespace {

// A size that is cut down here belongs to an empty operand, or still fails the check of another.
Index Bounded(size_t size) { return static_cast<Index>(std::min(size, kLargestSize)); }

// How many elements a buffer needs to hold the vector.
Saturating EndOf(Saturating offset, size_t inc, size_t length) {
  if (SignedStep(inc) > 0) return offset + Saturating(length - 1) * inc + 1;
  const Saturating span = Saturating(length - 1) * (0 - inc);
  return span.value() > offset.value() ? SIZE_MAX : offset + 1;
}

// A column-major array of `outer` columns with `inner` elements each. A lone column's ld may be any number.
Result<MatrixView> CheckArray(const Request& request, const Role& role, const Operand& matrix,
                              Saturating inner, size_t outer, bool allows_small_ld = false) {
  if (matrix.step < inner.value() && !allows_small_ld)
    return Fail(role.bad_step, role.step(), Reason::kTooSmall, matrix.step, inner.value());
  const Saturating elements = Saturating(matrix.offset) + Saturating(matrix.step) * (outer - 1) + inner;
  TRY_ASSIGN(const Storage& storage, CheckStorage(request, role, matrix, elements));
  const auto rows = static_cast<Index>(inner.value());
  return DenseMatrix(storage, ViewOffsetOf(matrix), rows, Bounded(outer),
                     outer == 1 ? rows : static_cast<Index>(matrix.step));
}

Result<ConvolutionAxis> CheckAxis(size_t pixels, size_t taps, size_t pad, size_t stride, size_t dilation) {
  const size_t span = (Saturating(dilation) * (taps - 1) + 1).value();
  const size_t padded = (Saturating(pad) * 2 + pixels).value();
  // Kernels add and subtract a few coordinates in signed 64-bit arithmetic.
  if (std::max(span, padded) > kLargestSize)
    return Fail(kInvalidValue, {"the padded image or the dilated kernel", Culprit::kImage},
                {Reason::kTooLarge, "is wider than {}"}, kLargestSize);
  const size_t outputs = CountOutputs(padded, span, stride);
  return ConvolutionAxis{.pixels = Bounded(pixels),
                         .taps = Bounded(taps),
                         .pad = Bounded(pad),
                         .stride = outputs == 1 ? 1 : Bounded(stride),
                         .dilation = taps == 1 ? 1 : Bounded(dilation),
                         .outputs = Bounded(outputs)};
}

}  // namespace

MatrixView EmptyMatrix(const Request& request, const Operand& matrix, size_t rows, size_t cols) {
  return DenseMatrix({.element = ElementOf(request, matrix)}, 0, Bounded(rows), Bounded(cols), 0);
}

// Every call comes through this or CheckMatrix. Unless each is compiled in one piece, a refusal costs more
// than a hundredth of stock's.
[[gnu::flatten]] Result<VectorView> CheckVector(const Request& request, const Role& role,
                                                const Operand& vector, Saturating length) {
  const size_t count = length.value();
  if (count == 0) return VectorView{.storage = {.element = ElementOf(request, vector)}};
  if (vector.step == 0) return Fail(role.bad_step, role.step(), Reason::kZero);
  TRY_ASSIGN(const Storage& storage,
             CheckStorage(request, role, vector, EndOf(vector.offset, vector.step, count)));
  return VectorView{.storage = storage,
                    .offset = ViewOffsetOf(vector),
                    .inc = count == 1 ? 1 : SignedStep(vector.step),
                    .length = static_cast<Index>(count)};
}

[[gnu::flatten]] Result<MatrixView> CheckMatrix(const Request& request, const Role& role,
                                                const Operand& matrix, const MatrixShape& shape) {
  if (shape.rows == 0 || shape.cols == 0) return EmptyMatrix(request, matrix, shape.rows, shape.cols);
  const bool is_across = (shape.layout == Layout::kRowMajor) != (shape.operation != Transpose::kNo);
  TRY_ASSIGN(const MatrixView& stored,
             CheckArray(request, role, matrix, is_across ? shape.cols : shape.rows,
                        is_across ? shape.rows : shape.cols, shape.allows_small_ld));
  return Conjugated(Transposed(stored, is_across), shape.operation == Transpose::kConjugate);
}

Result<MatrixView> CheckBand(const Request& request, const Role& role, const Operand& matrix,
                             BandShape shape) {
  if (shape.rows == 0 || shape.cols == 0) return EmptyMatrix(request, matrix, shape.rows, shape.cols);
  const bool is_across = shape.layout == Layout::kRowMajor;
  if (is_across) {
    std::swap(shape.rows, shape.cols);
    std::swap(shape.below, shape.above);
  }
  const Saturating diagonals = Saturating(shape.below) + shape.above + 1;
  TRY_ASSIGN(const MatrixView& array, CheckArray(request, role, matrix, diagonals, shape.cols));
  return Transposed(BandMatrix(array.storage, array.offset, Bounded(shape.rows), array.stored_cols,
                               Bounded(shape.below), Bounded(shape.above), array.ld),
                    is_across);
}

Result<MatrixView> CheckPacked(const Request& request, const Role& role, const Operand& matrix, Layout layout,
                               Triangle triangle, size_t n) {
  const Saturating elements = n % 2 == 0 ? Saturating(n / 2) * (n + 1) : Saturating(n) * (n / 2 + 1);
  TRY_ASSIGN(const VectorView all, CheckVector(request, role, matrix, elements));
  return PackedTriangle(all.storage, all.offset, static_cast<Index>(n), layout, triangle);
}

Result<Geometry> CheckGeometry(const Convolution& shape) {
  TRY_ASSIGN(const ConvolutionAxis y,
             CheckAxis(shape.height, shape.kernel_h, shape.pad_h, shape.stride_h, shape.dilation_h));
  TRY_ASSIGN(const ConvolutionAxis x,
             CheckAxis(shape.width, shape.kernel_w, shape.pad_w, shape.stride_w, shape.dilation_w));
  const Saturating pixels = Saturating(shape.channels) * shape.height * shape.width;
  // An empty image gets no channels, so that its count of pixels cannot overflow on the way to 0.
  const Index channels = pixels.value() == 0 ? 0 : Bounded(shape.channels);
  return Geometry{.image = {.storage = {},
                            .offset = 0,
                            .channels = channels,
                            .y = y,
                            .x = x,
                            .flipped = shape.mode == KernelMode::kConvolution},
                  .pixels = pixels,
                  .rows = Saturating(y.outputs) * x.outputs,
                  .cols = Saturating(shape.channels) * shape.kernel_h * shape.kernel_w};
}

}  // namespace clblast::checks
