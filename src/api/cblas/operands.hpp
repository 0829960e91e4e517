// Arrays in host memory, as CBLAS describes them.
#pragma once

#include <type_traits>

#include "core/precision.hpp"
#include "core/views.hpp"

namespace clblast::cblas {

enum class Access { kNone, kRead, kUpdate };

// How the OpenCL routine takes an operand. A block of one may lie otherwise in host memory.
enum class Form { kVector, kDense, kBand, kPacked };

struct HostOperand {
  char* data;
  Index element_bytes;
  Access access;
  Form form;
  Layout layout;
  // What it stands for in the call, transposition included. A vector stands for a column, and is stored as
  // one row whose `ld` is the increment.
  MatrixView view;

  [[nodiscard]] Index rows() const { return view.rows(); }
  [[nodiscard]] Index cols() const { return view.cols(); }
  [[nodiscard]] bool is_mirrored() const { return view.mirror != Mirror::kZeros; }
  // How many diagonals on that side hold elements.
  [[nodiscard]] Index below() const { return view.transposed ? view.above : view.below; }
  [[nodiscard]] Index above() const { return view.transposed ? view.below : view.above; }
  [[nodiscard]] Index bandwidth() const { return std::max(view.below, view.above); }
  // What is done to the matrix that is stored in `layout`.
  [[nodiscard]] Transpose operation() const;
};

// An operand that the OpenCL routine takes as a buffer and an offset, with no step.
struct HostPlace : HostOperand {};

template <typename T>
using RealOf = decltype(std::real(T{}));

template <typename T>
inline constexpr bool kIsComplex = IsComplex(kPrecisionOf<T>);

// How a matrix of T equals its own adjoint.
template <typename T>
inline constexpr Mirror kSelfAdjoint = kIsComplex<T> ? Mirror::kHermitian : Mirror::kSymmetric;

template <typename T>
T Narrow(Scalar value) {
  if constexpr (kIsComplex<T>) {
    return T(value);
  } else {
    return static_cast<T>(value.real());
  }
}

// A pointer to const is only read.
template <typename T>
HostOperand OperandAt(T* data, Form form, Layout layout, const MatrixView& view) {
  return {.data = reinterpret_cast<char*>(const_cast<std::remove_const_t<T>*>(data)),
          .element_bytes = sizeof(T),
          .access = std::is_const_v<T> ? Access::kRead : Access::kUpdate,
          .form = form,
          .layout = layout,
          .view = view};
}

// As in CBLAS, the array starts at the lowest address even if the increment is negative.
inline Index ElementPosition(Index i, Index n, Index inc) { return (inc < 0 ? i + 1 - n : i) * inc; }

MatrixView VectorElements(Index n, Index inc);
// `rows` and `cols` are those of op(matrix).
MatrixView DenseElements(Layout layout, Index rows, Index cols, Index ld, Transpose operation);
MatrixView BandElements(Layout layout, Index rows, Index cols, Index below, Index above, Index ld);

template <typename T>
HostOperand Vector(T* data, Index n, Index inc) {
  return OperandAt(data, Form::kVector, Layout::kColMajor, VectorElements(n, inc));
}

template <typename T>
HostPlace Contiguous(T* data, Index n = 1) {
  return {OperandAt(data, Form::kDense, Layout::kColMajor, DenseMatrix({}, 0, n, 1, n))};
}

template <typename T>
HostOperand Matrix(T* data, Layout layout, Index rows, Index cols, Index ld,
                   Transpose operation = Transpose::kNo) {
  return OperandAt(data, Form::kDense, layout, DenseElements(layout, rows, cols, ld, operation));
}

template <typename T>
HostOperand Band(T* data, Layout layout, Index rows, Index cols, Index below, Index above, Index ld) {
  return OperandAt(data, Form::kBand, layout, BandElements(layout, rows, cols, below, above, ld));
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
  return OperandAt(data, Form::kPacked, layout, PackedTriangle({}, 0, n, layout, triangle));
}

HostOperand Applied(Transpose operation, HostOperand operand);
HostOperand AsMirrored(Mirror mirror, HostOperand triangle);
HostOperand AsTriangular(Transpose operation, Diagonal diagonal, HostOperand triangle);
// The transpose, which for kHermitian is conjugated too.
HostOperand Adjoint(Mirror mirror, const HostOperand& operand);
HostOperand WithAccess(Access access, HostOperand operand);

// An input that is scaled by zero need not even exist.
inline HostOperand ReadIf(bool is_read, const HostOperand& operand) {
  return WithAccess(is_read ? Access::kRead : Access::kNone, operand);
}

}  // namespace clblast::cblas
