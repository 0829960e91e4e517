// Arrays in host memory, as CBLAS describes them.
#pragma once

#include <type_traits>
#include <utility>

#include "core/precision.hpp"
#include "core/views.hpp"

namespace clblast::cblas {

enum class Access { kNone, kRead, kUpdate };

// How an operand must lie in a buffer. A block of one may lie otherwise in host memory.
enum class Form { kVector, kDense, kBand, kPacked };

struct HostOperand {
  char* data = nullptr;
  Access access = Access::kNone;
  Form form = Form::kDense;
  // What it stands for in the call, transposition included. Of its storage only the type is set. A vector
  // stands for a column, and is stored as one row whose `ld` is the increment.
  MatrixView view;

  [[nodiscard]] Precision element() const { return view.storage.element; }
  [[nodiscard]] Index element_bytes() const { return StoredBytes(element()); }
  [[nodiscard]] Index rows() const { return view.rows(); }
  [[nodiscard]] Index cols() const { return view.cols(); }
  [[nodiscard]] bool is_mirrored() const { return view.mirror != Mirror::kZeros; }
  // How many diagonals on that side hold elements.
  [[nodiscard]] Index below() const { return view.transposed ? view.above : view.below; }
  [[nodiscard]] Index above() const { return view.transposed ? view.below : view.above; }
};

// A pointer to const is only read.
template <typename T>
HostOperand OperandAt(T* data, Form form, MatrixView view) {
  using Element = std::remove_const_t<T>;
  view.storage.element = kPrecisionOf<Element>;
  return {.data = reinterpret_cast<char*>(const_cast<Element*>(data)),
          .access = std::is_const_v<T> ? Access::kRead : Access::kUpdate,
          .form = form,
          .view = view};
}

// As in CBLAS, the array starts at the lowest address even if the increment is negative.
template <typename T>
HostOperand Vector(T* data, Index n = 1, Index inc = 1) {
  const Index first = inc < 0 ? (1 - n) * inc : 0;
  return OperandAt(data, Form::kVector, Transposed(DenseMatrix({}, first, 1, n, inc)));
}

// `rows` and `cols` are those of op(matrix).
template <typename T>
HostOperand Matrix(T* data, Layout layout, Index rows, Index cols, Index ld,
                   Transpose operation = Transpose::kNo) {
  const bool is_across = (layout == Layout::kRowMajor) != (operation != Transpose::kNo);
  if (is_across) std::swap(rows, cols);
  const MatrixView view = Transposed(DenseMatrix({}, 0, rows, cols, ld), is_across);
  return OperandAt(data, Form::kDense, Conjugated(view, operation == Transpose::kConjugate));
}

template <typename T>
HostOperand Band(T* data, Layout layout, Index rows, Index cols, Index below, Index above, Index ld) {
  if (layout == Layout::kColMajor)
    return OperandAt(data, Form::kBand, BandMatrix({}, 0, rows, cols, below, above, ld));
  return OperandAt(data, Form::kBand, Transposed(BandMatrix({}, 0, cols, rows, above, below, ld)));
}

template <typename T>
HostOperand DenseTriangle(T* data, Layout layout, Triangle triangle, Index n, Index ld) {
  HostOperand operand = Matrix(data, layout, n, n, ld);
  operand.view = KeepTriangle(operand.view, triangle);
  return operand;
}

template <typename T>
HostOperand BandTriangle(T* data, Layout layout, Triangle triangle, Index n, Index k, Index ld) {
  const bool is_upper = triangle == Triangle::kUpper;
  return Band(data, layout, n, n, is_upper ? 0 : k, is_upper ? k : 0, ld);
}

template <typename T>
HostOperand Packed(T* data, Layout layout, Triangle triangle, Index n) {
  return OperandAt(data, Form::kPacked, PackedTriangle({}, 0, n, layout, triangle));
}

inline HostOperand WithView(HostOperand operand, const MatrixView& view) {
  operand.view = view;
  return operand;
}

inline HostOperand WithAccess(Access access, HostOperand operand) {
  operand.access = access;
  return operand;
}

inline HostOperand Applied(Transpose operation, const HostOperand& operand) {
  return WithView(operand, Apply(operation, operand.view));
}

inline HostOperand AsMirrored(Mirror mirror, const HostOperand& triangle) {
  return WithView(triangle, Mirrored(triangle.view, mirror));
}

// The transpose, which for kHermitian is conjugated too.
inline HostOperand Adjoint(Mirror mirror, const HostOperand& operand) {
  return Applied(mirror == Mirror::kHermitian ? Transpose::kConjugate : Transpose::kYes, operand);
}

}  // namespace clblast::cblas
