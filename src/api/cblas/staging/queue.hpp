// The one context and queue that all CBLAS calls share.
#pragma once

#include "core/arithmetic.hpp"
#include "runtime/execution.hpp"

namespace clblast::cblas {

struct SharedQueue {
  Execution execution;
  bool works_in_place;  // Whether kernels can use the program's own memory, at any alignment.
  Index largest_buffer;
  Index usable_bytes;  // For all of one call's operands.
};

// Made on first use, and kept until the process ends.
Result<const SharedQueue*> TheQueue();

}  // namespace clblast::cblas
