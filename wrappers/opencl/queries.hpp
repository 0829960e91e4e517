// Fixed-size properties of OpenCL objects: `Query<size_t>(buffer, CL_MEM_SIZE)`.
#pragma once

#include <array>

#include "opencl/handles.hpp"

namespace clblast::opencl {

// Holds a name or a version, for code that may not allocate.
using ShortText = std::array<char, 1024>;

template <typename T, typename Function, typename... Keys>
Result<T> QueryWith(const char* name, Function get_info, Keys... keys) {
  T value{};
  // NOLINTNEXTLINE(bugprone-sizeof-expression): T is often a handle, and the handle's size is meant.
  TRY(Check(get_info(keys..., sizeof(T), &value, nullptr), name));
  return value;
}

template <typename T>
Result<T> Query(cl_command_queue queue, cl_command_queue_info key) {
  return QueryWith<T>("clGetCommandQueueInfo", clGetCommandQueueInfo, queue, key);
}

template <typename T>
Result<T> Query(cl_mem buffer, cl_mem_info key) {
  return QueryWith<T>("clGetMemObjectInfo", clGetMemObjectInfo, buffer, key);
}

template <typename T>
Result<T> Query(cl_device_id device, cl_device_info key) {
  return QueryWith<T>("clGetDeviceInfo", clGetDeviceInfo, device, key);
}

template <typename T>
Result<T> Query(cl_kernel kernel, cl_device_id device, cl_kernel_work_group_info key) {
  return QueryWith<T>("clGetKernelWorkGroupInfo", clGetKernelWorkGroupInfo, kernel, device, key);
}

template <typename T>
Result<T> Query(cl_event event, cl_event_info key) {
  return QueryWith<T>("clGetEventInfo", clGetEventInfo, event, key);
}

inline Result<bool> IsOutOfOrder(cl_command_queue queue) {
  TRY_ASSIGN(const auto properties, Query<cl_command_queue_properties>(queue, CL_QUEUE_PROPERTIES));
  return (properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) != 0;
}

// A command that was aborted has a negative status, and has ended too.
inline Result<bool> HasEnded(cl_event event) {
  TRY_ASSIGN(const cl_int state, Query<cl_int>(event, CL_EVENT_COMMAND_EXECUTION_STATUS));
  return state <= CL_COMPLETE;
}

}  // namespace clblast::opencl
