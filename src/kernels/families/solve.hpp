// The kernel family that solves triangular systems, in place and by substitution.
#pragma once

#include "runtime/call.hpp"

namespace clblast::kernels {

// A X = alpha B, where X overwrites B. With a single column, A may be in any storage.
struct SolveJob {
  Scalar alpha;
  MatrixView a, x;
};

Status Solve(Call& call, const SolveJob& job);

// The rest is for the sets.

inline bool CanHalve(const MatrixView& a) { return a.curve == 0 && a.below + a.above >= a.rows() - 1; }

// Substitution is serial in the unknowns. Where that would leave the device idle, a full triangle is halved,
// and the square between the halves goes to the product kernels.
Status SolveByHalves(Call& call, const SolveJob& job);

Status LaunchSolve(Call& call, const SolveJob& job, const Variant& variant, Grid grid);

}  // namespace clblast::kernels
