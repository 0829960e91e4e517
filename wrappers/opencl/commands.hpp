// Putting commands on a queue. Only Finish waits.
#pragma once

#include "opencl/handles.hpp"

namespace clblast::opencl {

// Where a command goes: on `queue`, after `predecessor` if there is one.
struct Placement {
  cl_command_queue queue;
  cl_event predecessor = nullptr;
  bool wants_event = false;
};

// Calls one of the clEnqueue* functions, which all take the queue first and the events last.
template <typename Function, typename... Arguments>
Result<Event> Enqueue(const char* name, Function enqueue, const Placement& where, Arguments... arguments) {
  const bool waits = where.predecessor != nullptr;
  cl_event event = nullptr;
  TRY(Check(enqueue(where.queue, arguments..., waits ? 1U : 0U, waits ? &where.predecessor : nullptr,
                    where.wants_event ? &event : nullptr),
            name));
  return Event(event);
}

inline Status SetArgument(cl_kernel kernel, cl_uint index, size_t bytes, const void* value) {
  return Check(clSetKernelArg(kernel, index, bytes, value), "clSetKernelArg");
}

inline Result<Event> EnqueueKernel(const Placement& where, cl_kernel kernel, size_t groups,
                                   size_t group_size) {
  const size_t items = groups * group_size;
  return Enqueue("clEnqueueNDRangeKernel", clEnqueueNDRangeKernel, where, kernel, 1U, nullptr, &items,
                 &group_size);
}

// `source` must stay as it is until the command ends.
inline Result<Event> EnqueueWrite(const Placement& where, cl_mem buffer, size_t bytes, const void* source) {
  return Enqueue("clEnqueueWriteBuffer", clEnqueueWriteBuffer, where, buffer, cl_bool{CL_FALSE}, size_t{0},
                 bytes, source);
}

inline Result<Event> EnqueueMarker(const Placement& where) {
  return Enqueue("clEnqueueMarkerWithWaitList", clEnqueueMarkerWithWaitList, where);
}

inline Status Finish(cl_command_queue queue) { return Check(clFinish(queue), "clFinish"); }

}  // namespace clblast::opencl
