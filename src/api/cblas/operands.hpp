// Arrays in host memory, as CBLAS describes them.
#pragma once

#include <cstdlib>
#include <type_traits>

#include "core/views.hpp"

namespace clblast::cblas {

enum class Access { kNone, kRead, kUpdate };

struct HostOperand {
  char* data;
  Index element_bytes;
  Access access;
  MatrixView elements;  // Those that BLAS names. A vector is one row.
  Index step;           // The increment or leading dimension; 0 if there is none.
  Index inner;          // The least step.
  Index extent;         // Elements that the library wants a buffer to have, if there is no step.
};

// An operand that the library takes as a buffer and an offset, with no step.
struct HostPlace : HostOperand {};

// A pointer to const is only read.
template <typename T>
HostOperand Describe(T* data, const MatrixView& elements, Index step, Index inner, Index extent = 0) {
  return {reinterpret_cast<char*>(const_cast<std::remove_const_t<T>*>(data)),
          sizeof(T),
          std::is_const_v<T> ? Access::kRead : Access::kUpdate,
          elements,
          step,
          inner,
          extent};
}

// As in CBLAS, `data` is the lowest address even if the increment is negative.
template <typename T>
HostOperand Vector(T* data, Index n, Index inc) {
  return Describe(data, DenseMatrix({}, 0, 1, n, std::abs(inc)), inc, 1);
}

template <typename T>
HostPlace Contiguous(T* data, Index n = 1) {
  return {Describe(data, DenseMatrix({}, 0, n, 1, n), 0, 0, n)};
}

template <typename T>
HostOperand Matrix(T* data, Layout layout, Index rows, Index cols, Index ld,
                   Transpose operation = Transpose::kNo) {
  const bool is_across = (layout == Layout::kRowMajor) != (operation != Transpose::kNo);
  if (is_across) std::swap(rows, cols);
  return Describe(data, Transposed(DenseMatrix({}, 0, rows, cols, ld), is_across), ld, rows);
}

template <typename T>
HostOperand Band(T* data, Layout layout, Index rows, Index cols, Index below, Index above, Index ld) {
  if (layout == Layout::kRowMajor) return Band(data, Layout::kColMajor, cols, rows, above, below, ld);
  return Describe(data, BandMatrix({}, 0, rows, cols, below, above, ld), ld, below + above + 1);
}

template <typename T>
HostOperand DenseTriangle(T* data, Layout layout, Triangle triangle, Index n, Index ld) {
  HostOperand operand = Matrix(data, layout, n, n, ld);
  operand.elements = KeepTriangle(operand.elements, triangle);
  return operand;
}

template <typename T>
HostOperand BandTriangle(T* data, Layout layout, Triangle triangle, Index n, Index k, Index ld) {
  return Band(data, layout, n, n, triangle == Triangle::kUpper ? 0 : k, triangle == Triangle::kUpper ? k : 0,
              ld);
}

template <typename T>
HostPlace Packed(T* data, Layout layout, Triangle triangle, Index n) {
  return {Describe(data, PackedTriangle({}, 0, n, layout, triangle), 0, 0, n * (n + 1) / 2)};
}

// A unit diagonal is not among the named elements.
template <typename Operand>
Operand WithDiagonal(Diagonal diagonal, Operand operand) {
  MatrixView& view = operand.elements;
  if (diagonal == Diagonal::kUnit) (view.below == 0 ? view.below : view.above) = -1;
  return operand;
}

// An input that is scaled by zero need not even exist.
template <typename Operand>
Operand ReadIf(bool is_read, Operand operand) {
  if (!is_read) operand.access = Access::kNone;
  return operand;
}

}  // namespace clblast::cblas
