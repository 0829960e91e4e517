// The kernel that copies many small matrices in one launch. Only overlap needs it, so both sets share one.
#pragma once

#include "kernels/common/arguments.h"
#include "runtime/call.hpp"

namespace clblast::kernels {

// Each item of `to` becomes `factor` times that of `from`, which has the same type and is not read if that is
// 0. Items of `to` may overlap only where they get equal values.
struct CopyItemsJob {
  Storage from, to;
  Index count;
  Scalar factor = 1.0;
  HostLease table = nullptr;  // CopiedItems. Without it, the items are `first` moved on by the strides.
  CopiedItem first = {};
  Index from_stride = 0, to_stride = 0;
};

Status CopyItems(Call& call, CopyItemsJob job);

}  // namespace clblast::kernels
