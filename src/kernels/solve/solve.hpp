// The kernel family that solves triangular systems, in place and by substitution.
#pragma once

#include "core/views.hpp"
#include "runtime/call.hpp"

namespace clblast::kernels {

// A X = alpha B. With a single column, A may be in any storage.
Status Solve(Call& call, Scalar alpha, const MatrixView& a, const MatrixView& x);

}  // namespace clblast::kernels
