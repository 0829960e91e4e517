// The one context and queue that all CBLAS calls share.
#pragma once

#include "core/arithmetic.hpp"
#include "expected/result.hpp"

namespace clblast::cblas {

struct SharedQueue {
  cl_context context;
  cl_command_queue queue;
  bool works_in_place;  // Whether kernels can use the program's own memory, at any alignment.
  Index largest_buffer;
  Index usable_bytes;  // For all of one call's operands.
};

// Made on first use, and kept until the process ends. It fails in a forked child whose parent used OpenCL.
Result<const SharedQueue*> TheQueue();

}  // namespace clblast::cblas
