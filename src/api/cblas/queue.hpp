// The one context and queue that all CBLAS calls share.
#pragma once

#include "expected/result.hpp"

namespace clblast::cblas {

struct SharedQueue {
  cl_context context;
  cl_command_queue queue;
  bool works_in_place;  // Whether kernels can use the program's own memory, at any alignment.
  size_t largest_buffer;
};

// Made on first use, and kept until the process ends.
const SharedQueue& TheQueue(const char* routine);

// CBLAS cannot return a failure, and going on would leave a wrong result in the program's hands.
[[noreturn]] void Abort(const char* routine, const Error& error);

}  // namespace clblast::cblas
