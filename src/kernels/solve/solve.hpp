// The kernel family that solves triangular systems, in place and by substitution.
#pragma once

#include "core/views.hpp"
#include "runtime/call.hpp"

namespace clblast::kernels {

// A x = b, for A in any storage.
Status SolveVector(Call& call, const MatrixView& a, const VectorView& x);

// A X = alpha B, for dense matrices.
Status SolveMatrix(Call& call, Scalar alpha, const MatrixView& a, const MatrixView& x);

}  // namespace clblast::kernels
