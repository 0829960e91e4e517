// Ownership of OpenCL objects. What the caller lends stays a plain cl_* handle, which retains nothing.
#pragma once

#include <memory>
#include <type_traits>

#include "expected/result.hpp"

namespace clblast::opencl {

inline Status Check(cl_int code, const char* function) {
  if (code != CL_SUCCESS) [[unlikely]] {
    return Fail(static_cast<StatusCode>(code), function, Reason::kCallFailed);
  }
  return {};
}

// A release that fails leaves nothing to retry and nobody to tell, so its code is dropped.
struct Release {
  void operator()(cl_context context) const { clReleaseContext(context); }
  void operator()(cl_device_id device) const { clReleaseDevice(device); }
  void operator()(cl_command_queue queue) const { clReleaseCommandQueue(queue); }
  void operator()(cl_mem buffer) const { clReleaseMemObject(buffer); }
  void operator()(cl_program program) const { clReleaseProgram(program); }
  void operator()(cl_kernel kernel) const { clReleaseKernel(kernel); }
  void operator()(cl_event event) const { clReleaseEvent(event); }
};

template <typename Handle>
using Owned = std::unique_ptr<std::remove_pointer_t<Handle>, Release>;

using Context = Owned<cl_context>;
using DeviceReference = Owned<cl_device_id>;
using Queue = Owned<cl_command_queue>;
using Buffer = Owned<cl_mem>;
using Program = Owned<cl_program>;
using Kernel = Owned<cl_kernel>;
using Event = Owned<cl_event>;

// Calls one of the clCreate* functions, which all take their status last.
template <typename Function, typename... Arguments>
auto Create(const char* name, Function create, Arguments... arguments)
    -> Result<Owned<decltype(create(arguments..., nullptr))>> {
  cl_int code = CL_SUCCESS;
  const auto handle = create(arguments..., &code);
  TRY(Check(code, name));
  return Owned<std::remove_const_t<decltype(handle)>>(handle);
}

inline Result<Context> Retain(cl_context context) {
  TRY(Check(clRetainContext(context), "clRetainContext"));
  return Context(context);
}

inline Result<DeviceReference> Retain(cl_device_id device) {
  TRY(Check(clRetainDevice(device), "clRetainDevice"));
  return DeviceReference(device);
}

inline Result<Event> Retain(cl_event event) {
  TRY(Check(clRetainEvent(event), "clRetainEvent"));
  return Event(event);
}

inline Result<Context> CreateContext(cl_device_id device) {
  return Create("clCreateContext", clCreateContext, nullptr, 1U, &device, nullptr, nullptr);
}

inline Result<Queue> CreateQueue(cl_context context, cl_device_id device) {
  return Create("clCreateCommandQueue", clCreateCommandQueue, context, device,
                cl_command_queue_properties{0});
}

inline Result<Buffer> CreateBuffer(cl_context context, size_t bytes, cl_mem_flags flags = CL_MEM_READ_WRITE,
                                   void* host = nullptr) {
  return Create("clCreateBuffer", clCreateBuffer, context, flags, bytes, host);
}

}  // namespace clblast::opencl
