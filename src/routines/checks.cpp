#include "routines/checks.hpp"

#include "opencl/queries.hpp"

namespace clblast::routines {
namespace {

// Positions and their differences must fit an Index. No real buffer comes near this.
constexpr size_t kMostBytes = size_t{1} << 60;

Status RequireBytes(const Role& role, size_t held, Saturating needed) {
  if (needed.value() <= std::min(held, kMostBytes)) return {};
  if (needed.value() == SIZE_MAX)
    return Fail(role.too_short, role.buffer_name, "cannot hold the operand: it reaches outside any buffer");
  return Fail(role.too_short, role.buffer_name, "holds {} bytes, but must hold at least {}", held,
              needed.value());
}

Saturating VectorBytes(const Call& call, size_t offset, size_t inc, size_t length) {
  const bool is_backwards = static_cast<Index>(inc) < 0;
  const Saturating span = Saturating(length - 1) * (is_backwards ? 0 - inc : inc);
  if (is_backwards && span.value() > offset) return SIZE_MAX;
  return (Saturating(offset) + (is_backwards ? 0 : span) + 1) * call.element_bytes();
}

// A column-major array of `outer` columns with `inner` elements each. A lone column's ld may be any number.
Result<MatrixView> CheckArray(const Call& call, const Role& role, const Operand& matrix, Saturating inner,
                              size_t outer, bool allows_small_ld) {
  if (matrix.step < inner.value() && !allows_small_ld) {
    return Fail(role.bad_step, role.step_name, "is {}, but must be at least {}", matrix.step, inner.value());
  }
  const Saturating elements = Saturating(matrix.offset) + Saturating(matrix.step) * (outer - 1) + inner;
  TRY_ASSIGN(const Storage storage, CheckBuffer(call, role, matrix.buffer, elements * call.element_bytes()));
  return DenseMatrix(storage, static_cast<Index>(matrix.offset), static_cast<Index>(inner.value()),
                     static_cast<Index>(std::min(outer, kMostBytes)),
                     static_cast<Index>(outer == 1 ? inner.value() : matrix.step));
}

Status CheckSquare(Layout layout, Triangle triangle, size_t n) {
  TRY(CheckEnums(layout, triangle));
  return RequirePositive({{"n", n}});
}

}  // namespace

Result<Storage> CheckBuffer(const Call& call, const Role& role, cl_mem buffer, Saturating bytes) {
  if (buffer == nullptr) return Fail(role.bad_buffer, role.buffer_name, "is null");
  const auto size = Attempt([&] { return opencl::Query<size_t>(buffer, CL_MEM_SIZE); });
  if (!size) {
    if (size.error().status != kInvalidMemObject) return Fail(size.error());
    return Fail(role.bad_buffer, role.buffer_name, "is not a memory object");
  }
  TRY(RequireBytes(role, *size, bytes));
  TRY_ASSIGN(cl_context context, opencl::Query<cl_context>(buffer, CL_MEM_CONTEXT));
  if (context != call.context())
    return Fail(role.bad_buffer, role.buffer_name, "belongs to another context than the queue");
  TRY_ASSIGN(const auto type, opencl::Query<cl_mem_object_type>(buffer, CL_MEM_TYPE));
  if (type != CL_MEM_OBJECT_BUFFER)
    return Fail(role.bad_buffer, role.buffer_name, "is an image or a pipe, not a buffer");
  TRY_ASSIGN(cl_mem parent, opencl::Query<cl_mem>(buffer, CL_MEM_ASSOCIATED_MEMOBJECT));
  if (parent == nullptr) return Storage{buffer, buffer, 0, *size};
  TRY_ASSIGN(const size_t origin, opencl::Query<size_t>(buffer, CL_MEM_OFFSET));
  return Storage{buffer, parent, static_cast<Index>(origin), *size};
}

Result<VectorView> CheckVector(const Call& call, const Role& role, const Operand& vector, size_t length) {
  if (vector.step == 0) return Fail(role.bad_step, role.step_name, "is 0");
  TRY_ASSIGN(const Storage storage,
             CheckBuffer(call, role, vector.buffer, VectorBytes(call, vector.offset, vector.step, length)));
  return VectorView{storage, static_cast<Index>(vector.offset),
                    length == 1 ? 1 : static_cast<Index>(vector.step), static_cast<Index>(length)};
}

Status CheckVectorAt(const Call& call, const Role& role, const VectorView& vector, size_t other_offset) {
  return RequireBytes(role, vector.storage.bytes, VectorBytes(call, other_offset, vector.inc, vector.length));
}

Result<VectorView> CheckContiguous(const Call& call, const Role& role, const Place& place,
                                   Saturating length) {
  return CheckVector(call, role, {place.buffer, place.offset, 1}, length.value());
}

Result<MatrixView> CheckMatrix(const Call& call, const Role& role, const Operand& matrix,
                               const MatrixShape& shape) {
  const bool is_across = (shape.layout == Layout::kRowMajor) != (shape.operation != Transpose::kNo);
  TRY_ASSIGN(const MatrixView view, CheckArray(call, role, matrix, is_across ? shape.cols : shape.rows,
                                               is_across ? shape.rows : shape.cols, shape.allows_small_ld));
  return Conjugated(Transposed(view, is_across), shape.operation == Transpose::kConjugate);
}

Result<MatrixView> CheckBand(const Call& call, const Operand& matrix, Layout layout, size_t rows, size_t cols,
                             size_t below, size_t above) {
  const bool is_across = layout == Layout::kRowMajor;
  if (is_across) {
    std::swap(rows, cols);
    std::swap(below, above);
  }
  TRY_ASSIGN(const MatrixView array,
             CheckArray(call, kA, matrix, Saturating(below) + above + 1, cols, false));
  // A count of rows that was cut down here still fails the check of its vector.
  return Transposed(
      BandMatrix(array.storage, array.offset, static_cast<Index>(std::min(rows, kMostBytes)),
                 array.stored_cols, static_cast<Index>(below), static_cast<Index>(above), array.ld),
      is_across);
}

Result<MatrixView> CheckTriangle(const Call& call, const Role& role, const Operand& matrix, Layout layout,
                                 Triangle triangle, size_t n) {
  TRY(CheckSquare(layout, triangle, n));
  TRY_ASSIGN(const MatrixView view, CheckMatrix(call, role, matrix, {layout, n, n}));
  return KeepTriangle(view, triangle);
}

Result<MatrixView> CheckBandTriangle(const Call& call, const Operand& matrix, Layout layout,
                                     Triangle triangle, size_t n, size_t k) {
  TRY(CheckSquare(layout, triangle, n));
  const bool is_upper = triangle == Triangle::kUpper;
  return CheckBand(call, matrix, layout, n, n, is_upper ? 0 : k, is_upper ? k : 0);
}

Result<MatrixView> CheckPackedTriangle(const Call& call, const Place& matrix, Layout layout,
                                       Triangle triangle, size_t n) {
  TRY(CheckSquare(layout, triangle, n));
  const Saturating elements = n % 2 == 0 ? Saturating(n / 2) * (n + 1) : Saturating(n) * (n / 2 + 1);
  TRY_ASSIGN(const VectorView all, CheckContiguous(call, Renamed(kA, "ap_buffer"), matrix, elements));
  return PackedTriangle(all.storage, all.offset, static_cast<Index>(n), layout, triangle);
}

}  // namespace clblast::routines
