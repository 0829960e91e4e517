// The kernel family that multiplies a matrix of any structure and storage by a vector.
#pragma once

#include "kernels/families/batch.hpp"

namespace clblast::kernels {

// y = alpha A x + beta y. The sets never get a mirrored A that is transposed.
struct MatvecJob {
  Scalar alpha;
  MatrixView a;
  VectorView x;
  Scalar beta;
  VectorView y;
  bool in_place = false;  // x and y are the same vector.
  Batch batch = {};
};

Status Matvec(Call& call, const MatvecJob& job);

// The rest is for the sets.

inline Index FormOf(const MatrixView& a) {
  if (a.mirror != Mirror::kZeros) return kMatvecMirrored;
  return a.transposed ? kMatvecTransposed : kMatvecPlain;
}

// As many as fit the scratch.
inline Index MostSlices(const MatrixView& a, Precision precision) {
  return std::max<Index>(1, Index{kScratchCapBytes} / (a.rows() * ComputedBytes(precision)));
}

// In the stage kStageWhole. The sets fill in their own fields.
MatvecArguments ArgumentsOf(const MatvecJob& job, Precision precision, Index slices);

// Room for one whole vector of sums for each slice.
inline Result<cl_mem> LeasePartials(Call& call, const MatvecJob& job, Index slices) {
  return call.LeaseScratch(Saturating(slices * job.y.length * ComputedBytes(call.precision())).value());
}

}  // namespace clblast::kernels
