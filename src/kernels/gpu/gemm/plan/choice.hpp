// Chooses a product's kernel: of the rows that can run it, the one with the least estimated cost.
#pragma once

#include "kernels/gpu/gemm/plan/design.hpp"

namespace clblast::kernels::gpu {

// The tuner and CLBLAST_GEMM_KERNEL can force a row by its name, on the jobs that it can run.
Result<Plan> PlanProduct(Call& call, const GemmJob& job);

// Launches an idle job on every row that can run it.
Status WarmUpRows(Call& call, const GemmJob& idle);

}  // namespace clblast::kernels::gpu
