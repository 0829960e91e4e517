// From the caller's operands to views, refusing what stock CLBlast refuses with the status that it gives.
// An operand without elements needs no buffer.
#pragma once

#include "api/checks/storage.hpp"

namespace clblast::checks {

// An index has the size of a float, and its zero has the same bits.
inline constexpr Precision kIndexType = Precision::kSingle;

// The view of a matrix that is never touched, and so has no storage.
MatrixView EmptyMatrix(const Request& request, const Operand& matrix, size_t rows, size_t cols);

// An increment of size_t(-k) walks backwards from the offset.
Result<VectorView> CheckVector(const Request& request, const Role& role, const Operand& vector,
                               Saturating length);

// op(matrix), which has these rows and columns.
struct MatrixShape {
  Layout layout;
  size_t rows, cols;
  Transpose operation = Transpose::kNo;
  bool allows_small_ld = false;
};

struct BandShape {
  Layout layout;
  size_t rows, cols, below, above;
};

Result<MatrixView> CheckMatrix(const Request& request, const Role& role, const Operand& matrix,
                               const MatrixShape& shape);
Result<MatrixView> CheckBand(const Request& request, const Role& role, const Operand& matrix,
                             BandShape shape);
Result<MatrixView> CheckPacked(const Request& request, const Role& role, const Operand& matrix, Layout layout,
                               Triangle triangle, size_t n);

// An image that has no storage yet, and the sizes that buffers are checked against.
struct Geometry {
  ImageView image;
  Saturating pixels, rows, cols;

  [[nodiscard]] ImageView In(const VectorView& checked_pixels) const {
    ImageView placed = image;
    placed.storage = checked_pixels.storage;
    placed.offset = checked_pixels.offset;
    return placed;
  }
};

// Taps, strides and dilations are not 0.
Result<Geometry> CheckGeometry(const Convolution& shape);

}  // namespace clblast::checks
