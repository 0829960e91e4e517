// Checked operands. Views are plain values that retain nothing; layout, side and transposition are
// transformations of them.
#pragma once

#include <algorithm>

#include "clblast.h"
#include "core/arithmetic.hpp"
#include "core/memory.hpp"

namespace clblast {

// The one allocation that all shared memory counts as, with an address for its origin.
inline constexpr char kAddressSpace = 0;

// Some memory, where it lies in the allocation that it is a part of, and the type of its elements.
struct Storage {
  Memory buffer = {};
  const void* allocation = nullptr;  // A buffer that is no sub-buffer, or &kAddressSpace.
  Index origin_bytes = 0;
  size_t bytes = 0;
  Precision element = Precision::kAny;
};

// Element i is at `offset + i * inc`.
struct VectorView {
  Storage storage;
  Index offset = 0;
  Index inc = 1;
  Index length = 0;
  bool conjugated = false;
};

// What stands on the side of the diagonal that is not stored. The kernels know these numbers.
enum class Mirror { kZeros = 0, kSymmetric = 1, kHermitian = 2 };

// The stored matrix is always column-major: element (i, j) is at `ColumnStart(j) + i`, and exists if it is at
// most `below` diagonals under the main one and `above` over it. That one form covers dense, triangular,
// banded (`ld` is one less than the caller's) and packed (`curve` is +1 or -1) storage.
// The matrix that the view stands for is the stored one, mirrored, then transposed and conjugated as flagged.
struct MatrixView {
  Storage storage;
  Index offset = 0;
  Index ld = 0;
  Index curve = 0;
  Index stored_rows = 0;
  Index stored_cols = 0;
  Index below = 0;
  Index above = 0;
  Mirror mirror = Mirror::kZeros;
  bool unit_diagonal = false;
  bool transposed = false;
  bool conjugated = false;

  [[nodiscard]] Index rows() const { return transposed ? stored_cols : stored_rows; }
  [[nodiscard]] Index cols() const { return transposed ? stored_rows : stored_cols; }
  [[nodiscard]] Index ColumnStart(Index j) const {
    return offset + j * ld + (curve == 0 ? 0 : curve * (j * (j + 1) / 2));
  }
  [[nodiscard]] Index FirstRow(Index j) const { return std::max<Index>(0, j - above); }
  [[nodiscard]] Index EndRow(Index j) const { return std::min(stored_rows, j + below + 1); }
  [[nodiscard]] bool IsDense() const {
    return below == stored_rows - 1 && above == stored_cols - 1 && mirror == Mirror::kZeros && !unit_diagonal;
  }
  [[nodiscard]] Index LongestColumn() const { return std::min(stored_rows, below + above + 1); }
};

inline MatrixView DenseMatrix(const Storage& storage, Index offset, Index rows, Index cols, Index ld) {
  return {.storage = storage,
          .offset = offset,
          .ld = ld,
          .stored_rows = rows,
          .stored_cols = cols,
          .below = rows - 1,
          .above = cols - 1};
}

// `ld` is the caller's: the distance between columns of the band's array.
inline MatrixView BandMatrix(const Storage& storage, Index offset, Index rows, Index cols, Index below,
                             Index above, Index ld) {
  MatrixView view = DenseMatrix(storage, offset + above, rows, cols, ld - 1);
  view.below = std::min(below, rows - 1);
  view.above = std::min(above, cols - 1);
  return view;
}

inline MatrixView KeepTriangle(MatrixView view, Triangle triangle) {
  if ((triangle == Triangle::kUpper) != view.transposed) {
    view.below = 0;
  } else {
    view.above = 0;
  }
  return view;
}

inline MatrixView PackedTriangle(const Storage& storage, Index offset, Index n, Layout layout,
                                 Triangle triangle) {
  const bool is_across = layout == Layout::kRowMajor;
  const bool is_stored_upper = (triangle == Triangle::kUpper) != is_across;
  MatrixView view = DenseMatrix(storage, offset, n, n, is_stored_upper ? 0 : n);
  view.curve = is_stored_upper ? 1 : -1;
  view.transposed = is_across;
  return KeepTriangle(view, triangle);
}

template <typename View>
View Conjugated(View view, bool condition = true) {
  view.conjugated ^= condition;
  return view;
}

inline MatrixView Transposed(MatrixView view, bool condition = true) {
  view.transposed ^= condition;
  return view;
}

inline MatrixView Apply(Transpose operation, const MatrixView& view) {
  return Conjugated(Transposed(view, operation != Transpose::kNo), operation == Transpose::kConjugate);
}

inline MatrixView Mirrored(MatrixView view, Mirror mirror) {
  view.mirror = mirror;
  return view;
}

inline MatrixView Triangular(MatrixView view, Transpose operation, Diagonal diagonal) {
  view.unit_diagonal = diagonal == Diagonal::kUnit;
  return Apply(operation, view);
}

// A part of a dense view, in the view's own coordinates.
inline MatrixView Block(const MatrixView& view, Index row, Index col, Index rows, Index cols) {
  if (view.transposed) {
    std::swap(row, col);
    std::swap(rows, cols);
  }
  const MatrixView block = DenseMatrix(view.storage, view.ColumnStart(col) + row, rows, cols, view.ld);
  return Conjugated(Transposed(block, view.transposed), view.conjugated);
}

// One column of a dense view.
inline VectorView Column(const MatrixView& view, Index col) {
  return {.storage = view.storage,
          .offset = view.offset + col * (view.transposed ? 1 : view.ld),
          .inc = view.transposed ? view.ld : 1,
          .length = view.rows(),
          .conjugated = view.conjugated};
}

inline MatrixView AsColumn(const VectorView& view) {
  return Transposed(DenseMatrix(view.storage, view.offset, 1, view.length, view.inc));
}

// The same elements as a one-row matrix, in the order of their addresses.
inline MatrixView AsRow(const VectorView& view) {
  const Index lowest = view.offset + std::min<Index>(0, (view.length - 1) * view.inc);
  return DenseMatrix(view.storage, lowest, 1, view.length, std::abs(view.inc));
}

// One direction of a convolution. Tap t of output o reads pixel `o * stride + t * dilation - pad`.
struct ConvolutionAxis {
  Index pixels, taps, pad, stride, dilation, outputs;
};

// A kernel that spans more than the padded image still gives one output.
template <typename Size>
Size CountOutputs(Size padded, Size span, Size stride) {
  return span > padded ? 1 : (padded - span) / stride + 1;
}

// An image, standing for the matrix with a row per output position and a column per channel and tap.
struct ImageView {
  Storage storage;
  Index offset;
  Index channels;
  ConvolutionAxis y, x;
  bool flipped;

  [[nodiscard]] Index rows() const { return y.outputs * x.outputs; }
  [[nodiscard]] Index cols() const { return channels * y.taps * x.taps; }
  [[nodiscard]] Index pixels() const { return channels * y.pixels * x.pixels; }
};

}  // namespace clblast
