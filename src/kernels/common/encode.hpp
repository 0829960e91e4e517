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

inline Index FormatOf(Precision element) {
  if (element == kBfloat16) return kFormatBfloat16;
  return element == Precision::kSingle ? kFormatFloat : kFormatOwn;
}

inline Vector Encode(const VectorView& view) {
  return {.offset = view.offset,
          .inc = view.inc,
          .conjugated = view.conjugated,
          .format = FormatOf(view.storage.element)};
}

inline Matrix Encode(const MatrixView& view) {
  static_assert(static_cast<int>(Mirror::kSymmetric) == kMirrorSymmetric &&
                static_cast<int>(Mirror::kHermitian) == kMirrorHermitian);
  return {.offset = view.offset,
          .ld = view.ld,
          .curve = view.curve,
          .rows = view.stored_rows,
          .cols = view.stored_cols,
          .below = view.below,
          .above = view.above,
          .mirror = static_cast<Index>(view.mirror),
          .unit_diagonal = view.unit_diagonal,
          .transposed = view.transposed,
          .conjugated = view.conjugated,
          .format = FormatOf(view.storage.element)};
}

inline Axis Encode(const ConvolutionAxis& axis) {
  return {axis.pixels, axis.taps, axis.pad, axis.stride, axis.dilation, axis.outputs};
}

inline Image Encode(const ImageView& view) {
  return {view.offset, view.channels, view.flipped, Encode(view.y), Encode(view.x)};
}

}  // namespace clblast::kernels
