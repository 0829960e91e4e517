// Triangular solves with so few right-hand sides that each gets a pass over the matrix.
#pragma once

#include "kernels/families/solve.hpp"

namespace clblast::kernels::cpu {

// For one item, not a batch.
Status SolveVectors(Call& call, const SolveJob& job);

}  // namespace clblast::kernels::cpu
