// From the host's views and scalars to their kernel forms.
#pragma once

#include <bit>

#include "core/precision.hpp"
#include "core/views.hpp"
#include "kernels/common/arguments.h"

namespace clblast::kernels {

inline Number Encode(Scalar scalar, Precision precision) {
  if (IsDouble(precision)) return {std::bit_cast<Index>(scalar.real()), std::bit_cast<Index>(scalar.imag())};
  return {std::bit_cast<std::uint32_t>(static_cast<float>(scalar.real())),
          std::bit_cast<std::uint32_t>(static_cast<float>(scalar.imag()))};
}

inline Vector Encode(const VectorView& view) { return {view.offset, view.inc, view.conjugated}; }

inline Matrix Encode(const MatrixView& view) {
  static_assert(static_cast<int>(Mirror::kSymmetric) == kMirrorSymmetric &&
                static_cast<int>(Mirror::kHermitian) == kMirrorHermitian);
  return {view.offset,        view.ld,         view.curve,     view.stored_rows,
          view.stored_cols,   view.below,      view.above,     static_cast<Index>(view.mirror),
          view.unit_diagonal, view.transposed, view.conjugated};
}

inline Axis Encode(const ConvolutionAxis& axis) {
  return {axis.pixels, axis.taps, axis.pad, axis.stride, axis.dilation, axis.outputs};
}

inline Image Encode(const ImageView& view) {
  return {view.offset, view.channels, view.flipped, Encode(view.y), Encode(view.x)};
}

}  // namespace clblast::kernels
