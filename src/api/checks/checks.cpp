#include "api/checks/checks.hpp"

namespace clblast::checks {
namespace {

// A size that is cut down here belongs to an empty operand, or still fails the check of another.
Index Bounded(size_t size) { return static_cast<Index>(std::min(size, kLargestSize)); }

Status RequireBytes(const Role& role, size_t held, Saturating needed) {
  if (needed.value() <= std::min(held, kLargestSize)) [[likely]]
    return {};
  if (needed.value() == SIZE_MAX)
    return Refuse(role, role.too_short, role.buffer_name, Reason::kOutsideAnyBuffer);
  return Refuse(role, role.too_short, role.buffer_name, Reason::kBufferTooSmall, held, needed.value());
}

// Drivers keep tags in an address's top bits, without which a position in any memory fits an Index.
Index OriginOf(const void* address) {
  constexpr std::uint64_t kAddressMask = (std::uint64_t{1} << 60) - 1;
  return static_cast<Index>(reinterpret_cast<std::uintptr_t>(address) & kAddressMask);
}

bool IsShared(const Operand& operand) {
  return operand.pointer != nullptr && KindBitsOf(*operand.pointer) != 0;
}

Precision ElementOf(const Request& request, const Operand& operand) {
  return operand.pointer != nullptr ? checks::ElementOf(*operand.pointer) : request.element;
}

// Kernels choose wide loads by an element's offset, so they get shared memory from the aligned address below
// it.
Index LeadBytesOf(const clblast_expected_pointer& pointer) {
  constexpr Index kWidestLoadBytes = 16;
  return OriginOf(AddressOf(pointer)) % kWidestLoadBytes;
}

// A checked operand's offset, as its view counts it.
Index ViewOffsetOf(const Operand& operand) {
  const auto offset = static_cast<Index>(operand.offset);
  if (operand.buffer != nullptr) [[likely]]
    return offset;
  const Index lead_bytes = LeadBytesOf(*operand.pointer);
  return lead_bytes == 0 ? offset : offset + lead_bytes / StoredBytes(checks::ElementOf(*operand.pointer));
}

[[gnu::noinline, gnu::flatten]] Status CheckShared(const Request& request, const Role& role,
                                                   const clblast_expected_pointer& pointer,
                                                   Saturating elements, Storage& storage) {
  const auto refuse = [&](StatusCode status, const char* problem, std::uint64_t number = 0) {
    return Propagate(Error{.status = status,
                           .operand = role.operand,
                           .subject = role.buffer_name,
                           .wording = problem,
                           .numbers = {number}});
  };
  const Memory::Kind kind = KindOf(KindBitsOf(pointer));
  if ((request.supported_kinds & KindBitsOf(pointer)) == 0) {
    return refuse(kInvalidOperation,
                  kind == Memory::Kind::kSvm
                      ? "is an SVM pointer, but the device or the OpenCL loader has no SVM"
                      : "is a USM pointer, but the device lacks cl_intel_unified_shared_memory");
  }
  if (AddressOf(pointer) == nullptr)
    return Refuse(role, role.bad_buffer, role.buffer_name, Reason::kNullPointer);
  const Precision element = checks::ElementOf(pointer);
  const int element_bytes = StoredBytes(element);
  const Index lead_bytes = LeadBytesOf(pointer);
  if (lead_bytes != 0 && lead_bytes % element_bytes != 0)
    return refuse(role.bad_buffer, "has an address that is not a multiple of its elements' {} bytes",
                  element_bytes);
  const size_t bytes = (Saturating(LengthOf(pointer)) * element_bytes).value();
  TRY(RequireBytes(role, bytes, elements * element_bytes));
  char* const start = AddressOf(pointer) - lead_bytes;
  storage = {.buffer = Memory(start, kind),
             .allocation = &kAddressSpace,
             .origin_bytes = OriginOf(start),
             .bytes = bytes,
             .element = element};
  return {};
}

// For a sub-buffer, or a buffer that may have been made over the shared memory that another operand points
// into.
[[gnu::noinline]] Status TraceAllocation(const Request& request, const Role& role, cl_mem parent,
                                         Storage& storage) {
  cl_mem buffer = storage.buffer.AsBuffer();
  if (parent != nullptr) {
    TRY_ASSIGN(const size_t origin, opencl::Query<size_t>(buffer, CL_MEM_OFFSET));
    storage.allocation = parent;
    storage.origin_bytes = static_cast<Index>(origin);
  }
  if (request.kinds == 0) return {};
  TRY_ASSIGN(const void* const host, opencl::Query<void*>(buffer, CL_MEM_HOST_PTR));
  if (host != nullptr) {
    storage.allocation = &kAddressSpace;
    storage.origin_bytes = OriginOf(host);
    return {};
  }
  if (parent == nullptr) return {};
  // Intel's CPU runtime gives a sub-buffer of shared memory no address, and a parent that is no memory
  // object.
  const auto asked = Attempt([&] { return opencl::Query<size_t>(parent, CL_MEM_SIZE); });
  if (asked) return {};
  if (asked.error().status != kInvalidMemObject) return Propagate(asked.error());
  return Propagate(Error{
      .status = role.bad_buffer,
      .operand = role.operand,
      .subject = role.buffer_name,
      .wording = "is a sub-buffer whose address the driver hides, so it may overlap the call's pointers"});
}

// The memory must be of the request's context, and hold so many elements. `storage` starts empty.
Status CheckMemory(const Request& request, const Role& role, const Operand& operand, Saturating elements,
                   Storage& storage) {
  const auto refuse = [&](Reason reason) { return Refuse(role, role.bad_buffer, role.buffer_name, reason); };
  cl_mem buffer = operand.buffer;
  if (buffer == nullptr) [[unlikely]] {
    if (IsShared(operand)) return CheckShared(request, role, *operand.pointer, elements, storage);
    return refuse(Reason::kNullBuffer);
  }
  storage.buffer = buffer;
  storage.allocation = buffer;
  storage.element = ElementOf(request, operand);
  const auto size = Attempt([&] { return opencl::Query<size_t>(buffer, CL_MEM_SIZE); });
  if (!size) [[unlikely]] {
    if (size.error().status == kInvalidMemObject) return refuse(Reason::kNotAMemoryObject);
    return Propagate(size.error());
  }
  storage.bytes = *size;
  TRY(RequireBytes(role, *size, elements * StoredBytes(storage.element)));
  TRY_ASSIGN(cl_context context, opencl::Query<cl_context>(buffer, CL_MEM_CONTEXT));
  if (context != request.context) [[unlikely]]
    return refuse(Reason::kOtherContext);
  TRY_ASSIGN(const auto type, opencl::Query<cl_mem_object_type>(buffer, CL_MEM_TYPE));
  if (type != CL_MEM_OBJECT_BUFFER) [[unlikely]]
    return refuse(Reason::kNotABuffer);
  TRY_ASSIGN(cl_mem parent, opencl::Query<cl_mem>(buffer, CL_MEM_ASSOCIATED_MEMOBJECT));
  if (parent != nullptr || request.kinds != 0) [[unlikely]]
    return TraceAllocation(request, role, parent, storage);
  return {};
}

// How many elements a buffer needs to hold the vector.
Saturating EndOf(Saturating offset, size_t inc, size_t length) {
  if (SignedStep(inc) > 0) [[likely]]
    return offset + Saturating(length - 1) * inc + 1;
  const Saturating span = Saturating(length - 1) * (0 - inc);
  return span.value() > offset.value() ? SIZE_MAX : offset + 1;
}

// A column-major array of `outer` columns with `inner` elements each. A lone column's ld may be any number.
Status CheckArray(const Request& request, const Role& role, const Operand& matrix, Saturating inner,
                  size_t outer, bool allows_small_ld, MatrixView& view) {
  if (matrix.step < inner.value() && !allows_small_ld) [[unlikely]]
    return Refuse(role, role.bad_step, role.step_name, Reason::kTooSmall, matrix.step, inner.value());
  const Saturating elements = Saturating(matrix.offset) + Saturating(matrix.step) * (outer - 1) + inner;
  TRY(CheckMemory(request, role, matrix, elements, view.storage));
  view.offset = ViewOffsetOf(matrix);
  view.ld = static_cast<Index>(outer == 1 ? inner.value() : matrix.step);
  view.stored_rows = static_cast<Index>(inner.value());
  view.stored_cols = Bounded(outer);
  view.below = view.stored_rows - 1;
  view.above = view.stored_cols - 1;
  return {};
}

MatrixView EmptyMatrix(const Request& request, const Operand& matrix, size_t rows, size_t cols) {
  return DenseMatrix({.element = ElementOf(request, matrix)}, 0, Bounded(rows), Bounded(cols), 0);
}

Operand ItemOf(Operand operand, Spacing spacing, size_t item) {
  const Saturating further =
      spacing.offsets != nullptr ? spacing.offsets[item] : Saturating(item) * spacing.stride;
  operand.offset = (further + operand.offset).value();
  return operand;
}

// `check` takes the item as an operand.
template <typename Check>
auto CheckItem(const Role& role, const Operand& operand, Spacing spacing, size_t item, const Check& check)
    -> decltype(check(operand)) {
  const auto view = Attempt([&] { return check(ItemOf(operand, spacing, item)); });
  if (view) return *view;
  // All the items have whatever else may be wrong.
  return Propagate(view.error().status == role.too_short ? OfItem(view.error(), item) : view.error());
}

// How many elements an item takes on each side of the one at its offset.
struct Reach {
  Index before = 0, after = 0;
};

Reach ReachOf(const VectorView& view) {
  const Index last = (view.length - 1) * view.inc;
  return {.before = std::max<Index>(0, -last), .after = std::max<Index>(0, last)};
}
Reach ReachOf(const MatrixView& view) {
  return {.after = (view.stored_cols - 1) * view.ld + view.stored_rows - 1};
}

// The first item that lies outside the memory, or `count`. Item 0, which `view` stands for, lies inside.
template <typename View>
size_t FirstOutside(const View& view, const Operand& operand, Spacing spacing, size_t count) {
  const Reach reach = ReachOf(view);
  const size_t held = std::min(view.storage.bytes, kLargestSize) / StoredBytes(view.storage.element);
  const size_t most = held - 1 - static_cast<size_t>(reach.after) - operand.offset;
  if (spacing.offsets == nullptr)
    return spacing.stride == 0 ? count : std::min(count, most / spacing.stride + 1);
  const auto least =
      static_cast<size_t>(std::max<Index>(0, reach.before - static_cast<Index>(operand.offset)));
  const auto is_outside = [&](size_t offset) { return offset < least || offset > most; };
  return static_cast<size_t>(std::find_if(spacing.offsets, spacing.offsets + count, is_outside) -
                             spacing.offsets);
}

template <typename View>
Items<View> ItemsOf(View view, const Operand& operand, Spacing spacing, size_t count) {
  view.offset = ViewOffsetOf(operand);
  const bool has_stride = spacing.offsets == nullptr && count > 1;
  return {.first = view,
          .offsets = spacing.offsets,
          .stride = has_stride ? static_cast<Index>(spacing.stride) : 0};
}

Result<VectorView> CheckItem(const Request& request, const SpacedVector& x, size_t length, size_t item) {
  return CheckItem(x.role, x.vector, x.spacing, item,
                   [&](const Operand& one) { return CheckVector(request, x.role, one, length); });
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

// Every call comes through this or CheckMatrix, which are each compiled in one piece.
[[gnu::flatten]] Result<VectorView> CheckVector(const Request& request, const Role& role,
                                                const Operand& vector, size_t length) {
  if (length == 0) [[unlikely]]
    return VectorView{.storage = {.element = ElementOf(request, vector)}};
  if (vector.step == 0) [[unlikely]]
    return Refuse(role, role.bad_step, role.step_name, Reason::kZero);
  VectorView view;
  TRY(CheckMemory(request, role, vector, EndOf(vector.offset, vector.step, length), view.storage));
  view.offset = ViewOffsetOf(vector);
  view.inc = length == 1 ? 1 : SignedStep(vector.step);
  view.length = static_cast<Index>(length);
  return view;
}

Result<VectorView> CheckContiguous(const Request& request, const Role& role, const Place& place,
                                   Saturating length) {
  return CheckVector(request, role,
                     {.buffer = place.buffer, .offset = place.offset, .step = 1, .pointer = place.pointer},
                     length.value());
}

Result<VectorView> CheckNumber(const Request& request, const Role& role, Precision type, cl_mem buffer,
                               Saturating offset) {
  Request of_type = request;
  of_type.element = type;
  return CheckContiguous(of_type, role, {.buffer = buffer, .offset = offset.value()}, 1);
}

[[gnu::flatten]] Result<MatrixView> CheckMatrix(const Request& request, const Role& role,
                                                const Operand& matrix, const MatrixShape& shape) {
  if (shape.rows == 0 || shape.cols == 0) [[unlikely]]
    return EmptyMatrix(request, matrix, shape.rows, shape.cols);
  const bool is_across = (shape.layout == Layout::kRowMajor) != (shape.operation != Transpose::kNo);
  MatrixView view;
  view.transposed = is_across;
  view.conjugated = shape.operation == Transpose::kConjugate;
  TRY(CheckArray(request, role, matrix, is_across ? shape.cols : shape.rows,
                 is_across ? shape.rows : shape.cols, shape.allows_small_ld, view));
  return view;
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
  MatrixView array;
  TRY(CheckArray(request, role, matrix, diagonals, shape.cols, /*allows_small_ld=*/false, array));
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
    return Items<MatrixView>{.first = EmptyMatrix(request, matrix, shape.rows, shape.cols)};
  const auto check = [&](const Operand& one) { return CheckMatrix(request, role, one, shape); };
  TRY_ASSIGN(const MatrixView& view, CheckItem(role, matrix, spacing, 0, check));
  const size_t outside = FirstOutside(view, matrix, spacing, count);
  if (outside < count) TRY(CheckItem(role, matrix, spacing, outside, check));
  return ItemsOf(view, matrix, spacing, count);
}

Result<Items<VectorView>> CheckItems(const Request& request, const SpacedVector& x, size_t length,
                                     size_t count) {
  if (count == 0 || length == 0) return Items<VectorView>{};
  TRY_ASSIGN(const VectorView& view, CheckItem(request, x, length, 0));
  const size_t outside = FirstOutside(view, x.vector, x.spacing, count);
  if (outside < count) TRY(CheckItem(request, x, length, outside));
  return ItemsOf(view, x.vector, x.spacing, count);
}

Result<std::array<Items<VectorView>, 2>> CheckItems(const Request& request, const SpacedVector& x,
                                                    const SpacedVector& y, size_t length, size_t count) {
  if (count == 0 || length == 0) return std::array<Items<VectorView>, 2>{};
  TRY_ASSIGN(const VectorView& x_view, CheckItem(request, x, length, 0));
  TRY_ASSIGN(const VectorView& y_view, CheckItem(request, y, length, 0));
  const size_t x_outside = FirstOutside(x_view, x.vector, x.spacing, count);
  const size_t y_outside = FirstOutside(y_view, y.vector, y.spacing, count);
  if (y_outside < x_outside) TRY(CheckItem(request, y, length, y_outside));
  if (x_outside < count) TRY(CheckItem(request, x, length, x_outside));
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

}  // namespace clblast::checks
