// Putting commands on a queue. Those named Enqueue do not wait; the others do.
#pragma once

#include <span>

#include "opencl/handles.hpp"

namespace clblast::opencl {

// Where a command goes: on `queue`, after the events of `waits`.
struct Placement {
  cl_command_queue queue;
  std::span<const cl_event> waits = {};
  bool wants_event = false;
};

// Calls one of the clEnqueue* functions, which all take the queue first and the events last.
template <typename Function, typename... Arguments>
Result<Event> Enqueue(const char* name, Function enqueue, const Placement& where, Arguments... arguments) {
  const cl_event* waits = where.waits.empty() ? nullptr : where.waits.data();
  cl_event event = nullptr;
  TRY(Check(enqueue(where.queue, arguments..., static_cast<cl_uint>(where.waits.size()), waits,
                    where.wants_event ? &event : nullptr),
            name));
  return Event(event);
}

inline Status SetArgument(cl_kernel kernel, cl_uint index, size_t bytes, const void* value) {
  return Check(clSetKernelArg(kernel, index, bytes, value), "clSetKernelArg");
}

inline Result<Event> EnqueueKernel(const Placement& where, cl_kernel kernel, size_t groups,
                                   size_t group_size) {
  // Only a 32-bit host can get here.
  if (sizeof(size_t) < sizeof(std::uint64_t) && groups > SIZE_MAX / group_size)
    return Fail(StatusCode::kInvalidGlobalWorkSize, "the launch",
                "has more work-items than a size_t can count");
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

inline Result<Event> EnqueueCopy(const Placement& where, cl_mem source, cl_mem target, size_t bytes,
                                 size_t target_offset = 0) {
  return Enqueue("clEnqueueCopyBuffer", clEnqueueCopyBuffer, where, source, target, size_t{0}, target_offset,
                 bytes);
}

inline Status Write(cl_command_queue queue, cl_mem buffer, size_t bytes, const void* source) {
  return Check(clEnqueueWriteBuffer(queue, buffer, CL_TRUE, 0, bytes, source, 0, nullptr, nullptr),
               "clEnqueueWriteBuffer");
}

inline Status Read(cl_command_queue queue, cl_mem buffer, size_t bytes, void* target) {
  return Check(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, bytes, target, 0, nullptr, nullptr),
               "clEnqueueReadBuffer");
}

inline Result<char*> Map(cl_command_queue queue, cl_mem buffer, cl_map_flags flags, size_t bytes,
                         cl_bool waits = CL_TRUE) {
  cl_int code = CL_SUCCESS;
  void* mapped = clEnqueueMapBuffer(queue, buffer, waits, flags, 0, bytes, 0, nullptr, nullptr, &code);
  TRY(Check(code, "clEnqueueMapBuffer"));
  return static_cast<char*>(mapped);
}

inline Status EnqueueUnmap(cl_command_queue queue, cl_mem buffer, void* mapped) {
  return Check(clEnqueueUnmapMemObject(queue, buffer, mapped, 0, nullptr, nullptr),
               "clEnqueueUnmapMemObject");
}

// Mapping is what brings the host memory behind a CL_MEM_USE_HOST_PTR buffer up to date. The queue is in
// order.
inline Status EnqueueHostUpdate(cl_command_queue queue, cl_mem buffer, size_t bytes) {
  TRY_ASSIGN(char* const mapped, Map(queue, buffer, CL_MAP_READ, bytes, CL_FALSE));
  return EnqueueUnmap(queue, buffer, mapped);
}

inline Status Flush(cl_command_queue queue) { return Check(clFlush(queue), "clFlush"); }
inline Status Finish(cl_command_queue queue) { return Check(clFinish(queue), "clFinish"); }

}  // namespace clblast::opencl
