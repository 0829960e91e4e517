// The kernel family that rearranges elements.
#pragma once

#include "core/views.hpp"
#include "runtime/call.hpp"

namespace clblast::kernels {

// B = alpha A, for dense matrices.
Status Gather(Call& call, Scalar alpha, const MatrixView& a, const MatrixView& b);

// Writes out the matrix that an image stands for; `columns` is contiguous.
Status Unfold(Call& call, const ImageView& image, const VectorView& columns);

// Adds each element of that matrix to the pixel that it came from.
Status Fold(Call& call, const VectorView& columns, const ImageView& image);

}  // namespace clblast::kernels
