// How one product is cut up, for either kind of device.
#pragma once

#include "kernels/gemm/gemm.hpp"

namespace clblast::kernels {

struct GemmPlan {
  Variant variant;
  Grid grid;
  Index slices;        // Of the depth. With more than one, a second launch merges them.
  bool can_overwrite;  // No element of the job's overwritten factor is read after it has been written.
  Index row_parts = 1;
  Index col_parts = 1;
  Index row_slope = 0;
};

// `most_slices` is 1 for a job whose depth cannot be sliced.
GemmPlan PlanForCpu(const Call& call, const GemmJob& job, Index most_slices);
Result<GemmPlan> PlanForGpu(Call& call, const GemmJob& job, Index most_slices);

}  // namespace clblast::kernels
