// Where and when an operation runs.
#pragma once

#include <span>

#include "core/precision.hpp"
#include "opencl/queries.hpp"

namespace clblast {

// Like a view, it has been checked, and retains nothing.
struct Execution {
  cl_command_queue queue;
  cl_context context;
  std::span<const cl_event> waits = {};  // The operation starts after these.
  bool wants_event = false;              // Without this it may return a null event, which costs less.
};

Status RequireDouble(cl_command_queue queue);

// Whether the queue's device can compute with such elements.
inline Status RequireSupport(const Execution& execution, Precision element) {
  if (IsDouble(element)) return RequireDouble(execution.queue);
  return {};
}

// Each must be an event of this context.
Status CheckWaits(cl_context context, std::span<const cl_event> waits);

// OpenCL lets a command wait for ever on one of another queue that has not been flushed.
Status FlushWaits(const Execution& execution);

}  // namespace clblast
