// The cost model: what a GPU's cores can do in a cycle, and how long a product keeps them.
#pragma once

#include "kernels/gpu/gemm/plan/design.hpp"

namespace clblast::kernels::gpu {

struct Estimate {
  double cycles;
  Index splits = 1;  // Of the depth, which give so few cycles.
};

// Good for comparing designs, not as a time. docs/gpu.md says how its constants were set.
Estimate EstimateProduct(const Call& call, const Design& design, const GemmJob& job);

// Multiply-adds that the slowest device of its kind does in about a quarter of a second, by estimate. A
// display's watchdog allows two seconds.
double MostWorkInLaunch(const Device& device, Precision precision);

}  // namespace clblast::kernels::gpu
