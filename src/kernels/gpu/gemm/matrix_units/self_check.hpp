// Guards the instructions that OpenCL does not promise.
#pragma once

#include "kernels/gpu/gemm/plan/design.hpp"

namespace clblast::kernels::gpu {

// Whether such a kernel builds, and computes products whose answers are known exactly, as far as
// CLBLAST_MATRIX_UNITS asks for that. Only the first call in a context tries it. That one waits, but on a
// queue of its own, and adds nothing to the call.
Result<bool> IsTrusted(Call& call, const ProductKernel& kernel);

}  // namespace clblast::kernels::gpu
