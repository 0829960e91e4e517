// The kernel family that solves triangular systems, in place and by substitution.
#pragma once

#include "kernels/families/batch.hpp"

namespace clblast::kernels {

// A X = alpha B, where X overwrites B. With a single column, A may be in any storage.
struct SolveJob {
  Scalar alpha;
  MatrixView a, x;
  Batch batch = {};  // With more than one item, or a table, the triangle is dense.
};

Status Solve(Call& call, const SolveJob& job);

// The rest is for the sets.

inline bool IsFullTriangle(const MatrixView& a) { return a.below + a.above >= a.rows() - 1; }

// Substitution is serial in the unknowns. Where that would leave the device idle, a triangle of more than 128
// rows is halved, and what lies between the halves goes to the product kernels. A batch must have no table.
Status SolveByHalves(Call& call, const SolveJob& job);

}  // namespace clblast::kernels
