// The kernel family that multiplies a matrix of any structure and storage by a vector.
#pragma once

#include "core/views.hpp"
#include "runtime/call.hpp"

namespace clblast::kernels {

// y = alpha A x + beta y. If `in_place`, x and y are the same vector.
Status Matvec(Call& call, Scalar alpha, MatrixView a, const VectorView& x, Scalar beta, const VectorView& y,
              bool in_place = false);

}  // namespace clblast::kernels
