// The kernel family that adds outer products to a matrix.
#pragma once

#include "core/views.hpp"
#include "runtime/call.hpp"

namespace clblast::kernels {

// A += alpha x y^T. With two terms the product's mirror image is added too: transposed, and conjugated if A
// is Hermitian.
Status RankUpdate(Call& call, int terms, Scalar alpha, const VectorView& x, const VectorView& y,
                  const MatrixView& a);

}  // namespace clblast::kernels
