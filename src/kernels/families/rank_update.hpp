// The kernel family that adds outer products to a matrix.
#pragma once

#include "kernels/common/arguments.h"
#include "runtime/call.hpp"

namespace clblast::kernels {

// A += alpha x y^T. The sets never get a transposed A.
struct RankUpdateJob {
  Scalar alpha;
  const VectorView& x;
  const VectorView& y;
  MatrixView a;
  bool adds_mirror_image = false;  // Adds the product transposed too, and conjugated if A is Hermitian.

  [[nodiscard]] Index terms() const { return adds_mirror_image ? 2 : 1; }
};

Status RankUpdate(Call& call, const RankUpdateJob& job);

// For the sets, which fill in their own fields.
RankUpdateArguments ArgumentsOf(const RankUpdateJob& job, Precision precision);

}  // namespace clblast::kernels
