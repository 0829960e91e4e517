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
  Memory result;
  Index result_offset;  // In units of what is written: an element, a real number or a 32-bit index.
  Precision dot_type = Precision::kAny;  // Of a dot product's result, where the call is of mixed types.
};

// The result is written after every read, so it may lie inside x or y.
Status Reduce(Call& call, const ReduceJob& job);

// For the sets.
struct ReducePlan {
  Variant variant;
  Index tasks;  // One for each group. With more than one, a last launch merges their results.
  Index tasks_per_launch = tasks;
  Index task_elements = 0;  // GPU
  Index group_size = 1;
  Index merging_group_size = 1;
};

Status LaunchReduce(Call& call, const ReduceJob& job, const ReducePlan& plan);

}  // namespace clblast::kernels
