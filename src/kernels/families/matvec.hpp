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
  Batch batch = {};       // With more than one item, or a table, A is not mirrored.
};

Status Matvec(Call& call, const MatvecJob& job);

// The rest is for the sets.

inline Index FormOf(const MatrixView& a) {
  if (a.mirror != Mirror::kZeros) return kMatvecMirrored;
  return a.transposed ? kMatvecTransposed : kMatvecPlain;
}

// The part of its arguments that is the same for each set.
MatvecArguments ArgumentsOf(const MatvecJob& job, Precision precision);

}  // namespace clblast::kernels
