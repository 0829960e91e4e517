// The kernel family that turns vectors into one number.
#pragma once

#include "core/views.hpp"
#include "kernels/common/arguments.h"
#include "runtime/call.hpp"

namespace clblast::kernels {

struct Reduction {
  int operation;  // One of the kReduce constants.
  bool absolute = false;
  bool least = false;
};

// Only a dot product reads y. `result_offset` counts elements, or 32-bit words for a search.
Status Reduce(Call& call, Reduction reduction, const VectorView& x, const VectorView& y, cl_mem result,
              Index result_offset);

}  // namespace clblast::kernels
