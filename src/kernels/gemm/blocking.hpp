// The sizes that tile.cl is built with: the parameters, made to fit a CPU device's vectors and local memory.
#pragma once

#include "runtime/call.hpp"

namespace clblast::kernels {

struct Blocking : CpuBlocks {
  Index sum_cols = 0;  // Columns of float sums that half precision keeps beside the packed blocks.
};

// `blocks` is how many packed blocks of A the kernel holds at once.
Blocking ChooseBlocking(const Call& call, Index blocks);

}  // namespace clblast::kernels
