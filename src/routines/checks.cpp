#include "routines/checks.hpp"

namespace clblast::routines {
namespace {

// A size that is cut down here belongs to an empty operand, or still fails the check of another.
Index Bounded(size_t size) { return static_cast<Index>(std::min(size, kLargestSize)); }

Status RequireBytes(const Role& role, size_t held, Saturating needed) {
  if (needed.value() <= std::min(held, kLargestSize)) return {};
  if (needed.value() == SIZE_MAX)
    return Refuse(role, role.too_short, role.buffer_name, Reason::kOutsideAnyBuffer);
  return Refuse(role, role.too_short, role.buffer_name, Reason::kBufferTooSmall, held, needed.value());
}

// The buffer must be one of the request's context, and hold so many elements.
Result<Storage> CheckBuffer(const Request& request, const Role& role, cl_mem buffer, Saturating elements) {
  const auto refuse = [&](Reason reason) { return Refuse(role, role.bad_buffer, role.buffer_name, reason); };
  if (buffer == nullptr) return refuse(Reason::kNullBuffer);
  const auto size = Attempt([&] { return opencl::Query<size_t>(buffer, CL_MEM_SIZE); });
  if (!size && size.error().status == kInvalidMemObject) return refuse(Reason::kNotAMemoryObject);
  if (!size) return Fail(size.error());
  TRY(RequireBytes(role, *size, elements * StoredBytes(request.element)));
  TRY_ASSIGN(cl_context context, opencl::Query<cl_context>(buffer, CL_MEM_CONTEXT));
  if (context != request.context) return refuse(Reason::kOtherContext);
  TRY_ASSIGN(const auto type, opencl::Query<cl_mem_object_type>(buffer, CL_MEM_TYPE));
  if (type != CL_MEM_OBJECT_BUFFER) return refuse(Reason::kNotABuffer);
  TRY_ASSIGN(cl_mem parent, opencl::Query<cl_mem>(buffer, CL_MEM_ASSOCIATED_MEMOBJECT));
  TRY_ASSIGN(const size_t origin,
             parent == nullptr ? size_t{0} : opencl::Query<size_t>(buffer, CL_MEM_OFFSET));
  return Storage{.buffer = buffer,
                 .allocation = parent == nullptr ? buffer : parent,
                 .origin_bytes = static_cast<Index>(origin),
                 .bytes = *size,
                 .element = request.element};
}

// How many elements a buffer needs to hold the vector.
Saturating EndOf(Saturating offset, size_t inc, size_t length) {
  const bool is_backwards = SignedStep(inc) < 0;
  const Saturating span = Saturating(length - 1) * (is_backwards ? 0 - inc : inc);
  if (is_backwards && span.value() > offset.value()) return SIZE_MAX;
  return offset + (is_backwards ? 0 : span) + 1;
}

// A column-major array of `outer` columns with `inner` elements each. A lone column's ld may be any number.
Result<MatrixView> CheckArray(const Request& request, const Role& role, const Operand& matrix,
                              Saturating inner, size_t outer, bool allows_small_ld) {
  if (matrix.step < inner.value() && !allows_small_ld)
    return Refuse(role, role.bad_step, role.step_name, Reason::kTooSmall, matrix.step, inner.value());
  const Saturating elements = Saturating(matrix.offset) + Saturating(matrix.step) * (outer - 1) + inner;
  TRY_ASSIGN(const Storage storage, CheckBuffer(request, role, matrix.buffer, elements));
  return DenseMatrix(storage, static_cast<Index>(matrix.offset), static_cast<Index>(inner.value()),
                     Bounded(outer), static_cast<Index>(outer == 1 ? inner.value() : matrix.step));
}

MatrixView EmptyMatrix(const Request& request, size_t rows, size_t cols) {
  return DenseMatrix({.element = request.element}, 0, Bounded(rows), Bounded(cols), 0);
}

Saturating OffsetOf(const Operand& operand, Spacing spacing, size_t item) {
  return Saturating(operand.offset) +
         (spacing.offsets != nullptr ? spacing.offsets[item] : Saturating(item) * spacing.stride);
}

template <typename View>
Items<View> ItemsOf(View view, const Operand& operand, Spacing spacing, size_t count) {
  view.offset = static_cast<Index>(operand.offset);
  const bool has_stride = spacing.offsets == nullptr && count > 1;
  return {.first = view,
          .offsets = spacing.offsets,
          .stride = has_stride ? static_cast<Index>(spacing.stride) : 0};
}

Result<ConvolutionAxis> CheckAxis(size_t pixels, size_t taps, size_t pad, size_t stride, size_t dilation) {
  const size_t span = (Saturating(dilation) * (taps - 1) + 1).value();
  const size_t padded = (Saturating(pad) * 2 + pixels).value();
  // Kernels add and subtract a few coordinates in signed 64-bit arithmetic.
  if (std::max(span, padded) > kLargestSize)
    return Fail(kInvalidValue, "the padded image or the dilated kernel", "is wider than {}", kLargestSize);
  const size_t outputs = CountOutputs(padded, span, stride);
  return ConvolutionAxis{.pixels = Bounded(pixels),
                         .taps = Bounded(taps),
                         .pad = Bounded(pad),
                         .stride = outputs == 1 ? 1 : Bounded(stride),
                         .dilation = taps == 1 ? 1 : Bounded(dilation),
                         .outputs = Bounded(outputs)};
}

}  // namespace

Result<VectorView> CheckVector(const Request& request, const Role& role, const Operand& vector,
                               size_t length) {
  if (length == 0) return VectorView{.storage = {.element = request.element}};
  if (vector.step == 0) return Refuse(role, role.bad_step, role.step_name, Reason::kZero);
  TRY_ASSIGN(const Storage storage,
             CheckBuffer(request, role, vector.buffer, EndOf(vector.offset, vector.step, length)));
  return VectorView{.storage = storage,
                    .offset = static_cast<Index>(vector.offset),
                    .inc = length == 1 ? 1 : SignedStep(vector.step),
                    .length = static_cast<Index>(length)};
}

Result<VectorView> CheckContiguous(const Request& request, const Role& role, const Place& place,
                                   Saturating length) {
  return CheckVector(request, role, {.buffer = place.buffer, .offset = place.offset, .step = 1},
                     length.value());
}

Result<VectorView> CheckNumber(const Request& request, const Role& role, Precision type, cl_mem buffer,
                               Saturating offset) {
  Request of_type = request;
  of_type.element = type;
  return CheckContiguous(of_type, role, {.buffer = buffer, .offset = offset.value()}, 1);
}

Result<MatrixView> CheckMatrix(const Request& request, const Role& role, const Operand& matrix,
                               const MatrixShape& shape) {
  if (shape.rows == 0 || shape.cols == 0) return EmptyMatrix(request, shape.rows, shape.cols);
  const bool is_across = (shape.layout == Layout::kRowMajor) != (shape.operation != Transpose::kNo);
  TRY_ASSIGN(const MatrixView view, CheckArray(request, role, matrix, is_across ? shape.cols : shape.rows,
                                               is_across ? shape.rows : shape.cols, shape.allows_small_ld));
  return Conjugated(Transposed(view, is_across), shape.operation == Transpose::kConjugate);
}

Result<MatrixView> CheckBand(const Request& request, const Role& role, const Operand& matrix,
                             BandShape shape) {
  if (shape.rows == 0 || shape.cols == 0) return EmptyMatrix(request, shape.rows, shape.cols);
  const bool is_across = shape.layout == Layout::kRowMajor;
  if (is_across) {
    std::swap(shape.rows, shape.cols);
    std::swap(shape.below, shape.above);
  }
  const Saturating diagonals = Saturating(shape.below) + shape.above + 1;
  TRY_ASSIGN(const MatrixView array,
             CheckArray(request, role, matrix, diagonals, shape.cols, /*allows_small_ld=*/false));
  return Transposed(BandMatrix(array.storage, array.offset, Bounded(shape.rows), array.stored_cols,
                               Bounded(shape.below), Bounded(shape.above), array.ld),
                    is_across);
}

Result<MatrixView> CheckPacked(const Request& request, const Role& role, const Place& matrix, Layout layout,
                               Triangle triangle, size_t n) {
  const Saturating elements = n % 2 == 0 ? Saturating(n / 2) * (n + 1) : Saturating(n) * (n / 2 + 1);
  TRY_ASSIGN(const VectorView all, CheckContiguous(request, role, matrix, elements));
  return PackedTriangle(all.storage, all.offset, static_cast<Index>(n), layout, triangle);
}

Result<Items<MatrixView>> CheckItems(const Request& request, const Role& role, const Operand& matrix,
                                     Spacing spacing, size_t count, const MatrixShape& shape) {
  if (count == 0 || shape.rows == 0 || shape.cols == 0)
    return Items<MatrixView>{.first = EmptyMatrix(request, shape.rows, shape.cols)};
  size_t furthest = count - 1;
  if (spacing.offsets != nullptr)
    furthest =
        static_cast<size_t>(std::max_element(spacing.offsets, spacing.offsets + count) - spacing.offsets);
  const Operand item{
      .buffer = matrix.buffer, .offset = OffsetOf(matrix, spacing, furthest).value(), .step = matrix.step};
  TRY_ASSIGN(const MatrixView view, CheckMatrix(request, role, item, shape));
  return ItemsOf(view, matrix, spacing, count);
}

Result<std::array<Items<VectorView>, 2>> CheckItems(const Request& request, const SpacedVector& x,
                                                    const SpacedVector& y, size_t length, size_t count) {
  if (count == 0 || length == 0) return std::array<Items<VectorView>, 2>{};
  const auto check_first = [&](const SpacedVector& v) {
    return CheckVector(request, v.role,
                       {.buffer = v.vector.buffer,
                        .offset = OffsetOf(v.vector, v.spacing, 0).value(),
                        .step = v.vector.step},
                       length);
  };
  TRY_ASSIGN(const VectorView x_view, check_first(x));
  TRY_ASSIGN(const VectorView y_view, check_first(y));
  const auto check = [&](const SpacedVector& v, const VectorView& view, size_t item) {
    return RequireBytes(
        v.role, view.storage.bytes,
        EndOf(OffsetOf(v.vector, v.spacing, item), v.vector.step, length) * StoredBytes(request.element));
  };
  const bool has_offsets = x.spacing.offsets != nullptr || y.spacing.offsets != nullptr;
  for (size_t item = has_offsets ? 1 : count - 1; item < count; ++item) {
    TRY(check(x, x_view, item));
    TRY(check(y, y_view, item));
  }
  return std::array{ItemsOf(x_view, x.vector, x.spacing, count), ItemsOf(y_view, y.vector, y.spacing, count)};
}

Result<Geometry> CheckGeometry(const Convolution& shape) {
  TRY(RequirePositive({{"kernel_h", shape.kernel_h},
                       {"kernel_w", shape.kernel_w},
                       {"stride_h", shape.stride_h},
                       {"stride_w", shape.stride_w},
                       {"dilation_h", shape.dilation_h},
                       {"dilation_w", shape.dilation_w}},
                      kInvalidValue));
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

}  // namespace clblast::routines
