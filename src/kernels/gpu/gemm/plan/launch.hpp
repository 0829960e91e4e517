// Running a planned product.
#pragma once

#include "kernels/gpu/gemm/plan/design.hpp"

namespace clblast::kernels::gpu {

// Takes as many launches as the job needs. The kernel must suit it.
Status LaunchProduct(Call& call, const GemmJob& job, const Plan& plan);

// Launches the kernel that merges the splits of such a plan, with nothing to do.
Status WarmUpMerge(Call& call, const GemmJob& job, const Plan& plan);

}  // namespace clblast::kernels::gpu
