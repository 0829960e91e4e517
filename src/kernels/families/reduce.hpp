// The kernel family that turns vectors into one number.
#pragma once

#include "kernels/common/arguments.h"
#include "runtime/call.hpp"

namespace clblast::kernels {

struct Reduction {
  int operation;  // One of the kReduce constants.
  bool absolute = false;
  bool least = false;
};

struct ReduceJob {
  Reduction reduction;
  const VectorView& x;
  const VectorView& y;  // Only a dot product reads it.
  cl_mem result;
  Index result_offset;  // In elements, or in 32-bit words for a search.
};

// The result is written after every read, so it may lie inside x or y.
Status Reduce(Call& call, const ReduceJob& job);

// For the sets. With more than one group, a second launch merges their results.
Status LaunchReduce(Call& call, const ReduceJob& job, const Variant& variant, Grid grid,
                    Index merging_group_size = 1);

}  // namespace clblast::kernels
