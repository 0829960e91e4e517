// Tries a product kernel on a problem whose answer is known exactly.
#pragma once

#include "kernels/gpu/gemm/gemm_matrix_units.hpp"

namespace clblast::kernels::gpu {

// A mixed kernel is tried with each type of result. It waits, but on a queue of its own, and adds nothing to
// the call.
Result<bool> PassesSelfCheck(const Call& call, const ProductKernel& kernel, const UnitsForm& form);

}  // namespace clblast::kernels::gpu
