// Tries a product kernel on a problem whose answer is known exactly.
#pragma once

#include "kernels/gpu/gemm_kernel.hpp"

namespace clblast::kernels::gpu {

// For a real precision. It waits, but on a queue of its own, and adds nothing to the call.
Result<bool> PassesSelfCheck(const Call& call, const ProductKernel& kernel, bool transposes_a,
                             bool transposes_b);

}  // namespace clblast::kernels::gpu
