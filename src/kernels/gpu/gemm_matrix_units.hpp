// Products on NVIDIA's tensor cores: halves, summed in float, and doubles on the chips that have them for
// that.
#pragma once

#include <optional>

#include "kernels/gpu/gemm_kernel.hpp"

namespace clblast::kernels::gpu {

// For a job with dense factors. Nothing if the device has no such units, if CLBLAST_MATRIX_UNITS is off, or
// if the kernel fails the self-check that it gets before its first use.
Result<std::optional<ProductKernel>> MatrixUnitKernel(Call& call, const GemmJob& job);

}  // namespace clblast::kernels::gpu
