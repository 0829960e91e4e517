#include "support/spy.hpp"

#include <dlfcn.h>

#include <cstring>
#include <sstream>
#include <tuple>
#include <utility>

namespace harness {
namespace {

thread_local Spy* watching = nullptr;

// What a driver function does with handles.
enum class Kind { kPlain, kCreate, kRetain, kRelease, kEnqueue };

template <typename... Arguments>
void RecordCommand(Spy& spy, Arguments... arguments) {
  constexpr size_t kCount = sizeof...(arguments);
  const std::tuple all(arguments...);
  const cl_event* waits = std::get<kCount - 2>(all);
  cl_event* event = std::get<kCount - 1>(all);
  if (event != nullptr) ++spy.references[*event];
  spy.commands.push_back({event != nullptr ? *event : nullptr,
                          {waits, waits + std::get<kCount - 3>(all)},
                          std::exchange(spy.pending_arguments, {})});
}

template <Kind kKind, typename Return, typename... Arguments>
Return Intercept(const char* name, Return (*driver)(Arguments...), Arguments... arguments) {
  if (watching == nullptr) return driver(arguments...);
  Spy& spy = *std::exchange(watching, nullptr);
  ++spy.calls[name];
  const std::tuple all(arguments...);
  Return result{};
  if (kKind != Kind::kRelease && ++spy.fallible_calls == spy.failing_call) {
    spy.failed_function = name;
    if constexpr (kKind == Kind::kCreate) {
      *std::get<sizeof...(arguments) - 1>(all) = Spy::kInjectedError;
    } else {
      result = Spy::kInjectedError;
    }
  } else {
    result = driver(arguments...);
    if constexpr (kKind == Kind::kCreate) spy.references[result] += result != nullptr ? 1 : 0;
    if constexpr (kKind == Kind::kRetain) ++spy.references[std::get<0>(all)];
    if constexpr (kKind == Kind::kRelease) --spy.references[std::get<0>(all)];
    if constexpr (kKind == Kind::kEnqueue) RecordCommand(spy, arguments...);
  }
  watching = &spy;
  return result;
}

// Bookkeeping that must not count as the library's own allocation.
template <typename Step>
void Unwatched(const Step& step) {
  Spy* spy = std::exchange(watching, nullptr);
  if (spy != nullptr) step(*spy);
  watching = spy;
}

template <typename T>
void Replace(void* value, size_t replacement) {
  const auto typed = static_cast<T>(replacement);
  if (value != nullptr && replacement != 0) std::memcpy(value, &typed, sizeof typed);
}

[[maybe_unused]] void* Allocate(size_t bytes) {
  if (watching != nullptr && ++watching->allocations == watching->failing_allocation) return nullptr;
  return std::malloc(bytes == 0 ? 1 : bytes);
}

}  // namespace

Disguise& DeviceDisguise() {
  static Disguise disguise = [] {
    Disguise parsed;
    const char* text = std::getenv("CLBLAST_TEST_DEVICE");
    if (text != nullptr)
      std::istringstream(text) >> parsed.vector_floats >> parsed.local_bytes >> parsed.group_size >>
          parsed.kernel_group_size >> parsed.has_own_memory;
    return parsed;
  }();
  return disguise;
}

void Spy::Start() {
  calls.clear();
  commands.clear();
  pending_arguments.clear();
  failed_function.clear();
  fallible_calls = allocations = largest_buffer = 0;
  DeviceDisguise();
  watching = this;
}

void Spy::Stop() { watching = nullptr; }

std::string Spy::Leaks() const {
  std::ostringstream text;
  for (const auto& [handle, count] : references) {
    if (count != 0) text << handle << " has " << count << " references; ";
  }
  return text.str();
}

}  // namespace harness

// NOLINTBEGIN: these repeat the driver's and the standard library's names and signatures.
using harness::Kind;
using harness::Spy;

#define CALL(kind, name, ...)                                                               \
  [&] {                                                                                     \
    static auto* const driver = reinterpret_cast<decltype(&name)>(dlsym(RTLD_NEXT, #name)); \
    return harness::Intercept<Kind::kind>(#name, driver, __VA_ARGS__);                      \
  }()
#define COUNTED(kind, name, Handle) \
  cl_int name(Handle handle) { return CALL(kind, name, handle); }
#define QUERY(name, Handle)                                                         \
  cl_int name(Handle handle, cl_uint key, size_t size, void* value, size_t* used) { \
    return CALL(kPlain, name, handle, key, size, value, used);                      \
  }

extern "C" {

COUNTED(kRetain, clRetainContext, cl_context)
COUNTED(kRetain, clRetainDevice, cl_device_id)
COUNTED(kRetain, clRetainEvent, cl_event)
COUNTED(kRelease, clReleaseContext, cl_context)
COUNTED(kRelease, clReleaseDevice, cl_device_id)
COUNTED(kRelease, clReleaseCommandQueue, cl_command_queue)
COUNTED(kRelease, clReleaseMemObject, cl_mem)
COUNTED(kRelease, clReleaseProgram, cl_program)
COUNTED(kRelease, clReleaseKernel, cl_kernel)
COUNTED(kRelease, clReleaseEvent, cl_event)
COUNTED(kPlain, clFinish, cl_command_queue)
QUERY(clGetCommandQueueInfo, cl_command_queue)
QUERY(clGetMemObjectInfo, cl_mem)
QUERY(clGetEventInfo, cl_event)
QUERY(clGetProgramInfo, cl_program)

cl_int clGetDeviceInfo(cl_device_id device, cl_device_info key, size_t size, void* value, size_t* used) {
  const cl_int code = CALL(kPlain, clGetDeviceInfo, device, key, size, value, used);
  const harness::Disguise& disguise = harness::DeviceDisguise();
  if (key == CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT) harness::Replace<cl_uint>(value, disguise.vector_floats);
  if (key == CL_DEVICE_LOCAL_MEM_SIZE) harness::Replace<cl_ulong>(value, disguise.local_bytes);
  if (key == CL_DEVICE_MAX_WORK_GROUP_SIZE) harness::Replace<size_t>(value, disguise.group_size);
  if (key == CL_DEVICE_HOST_UNIFIED_MEMORY && disguise.has_own_memory) std::memset(value, 0, size);
  if (key == CL_DEVICE_NATIVE_VECTOR_WIDTH_DOUBLE && disguise.lacks_double) std::memset(value, 0, size);
  return code;
}

cl_int clGetKernelWorkGroupInfo(cl_kernel kernel, cl_device_id device, cl_uint key, size_t size, void* value,
                                size_t* used) {
  const cl_int code = CALL(kPlain, clGetKernelWorkGroupInfo, kernel, device, key, size, value, used);
  if (key == CL_KERNEL_WORK_GROUP_SIZE)
    harness::Replace<size_t>(value, harness::DeviceDisguise().kernel_group_size);
  return code;
}

cl_int clGetProgramBuildInfo(cl_program program, cl_device_id device, cl_uint key, size_t size, void* value,
                             size_t* used) {
  return CALL(kPlain, clGetProgramBuildInfo, program, device, key, size, value, used);
}

cl_context clCreateContext(const cl_context_properties* properties, cl_uint count,
                           const cl_device_id* devices,
                           void (*notify)(const char*, const void*, size_t, void*), void* data,
                           cl_int* code) {
  return CALL(kCreate, clCreateContext, properties, count, devices, notify, data, code);
}

cl_command_queue clCreateCommandQueue(cl_context context, cl_device_id device,
                                      cl_command_queue_properties properties, cl_int* code) {
  return CALL(kCreate, clCreateCommandQueue, context, device, properties, code);
}

cl_mem clCreateBuffer(cl_context context, cl_mem_flags flags, size_t size, void* host, cl_int* code) {
  harness::Unwatched([&](Spy& spy) {
    if ((flags & CL_MEM_USE_HOST_PTR) == 0) spy.largest_buffer = std::max(spy.largest_buffer, size);
  });
  return CALL(kCreate, clCreateBuffer, context, flags, size, host, code);
}

cl_program clCreateProgramWithSource(cl_context context, cl_uint count, const char** texts,
                                     const size_t* lengths, cl_int* code) {
  return CALL(kCreate, clCreateProgramWithSource, context, count, texts, lengths, code);
}

cl_program clCreateProgramWithBinary(cl_context context, cl_uint count, const cl_device_id* devices,
                                     const size_t* lengths, const unsigned char** binaries, cl_int* statuses,
                                     cl_int* code) {
  return CALL(kCreate, clCreateProgramWithBinary, context, count, devices, lengths, binaries, statuses, code);
}

cl_int clBuildProgram(cl_program program, cl_uint count, const cl_device_id* devices, const char* options,
                      void (*notify)(cl_program, void*), void* data) {
  return CALL(kPlain, clBuildProgram, program, count, devices, options, notify, data);
}

cl_kernel clCreateKernel(cl_program program, const char* name, cl_int* code) {
  return CALL(kCreate, clCreateKernel, program, name, code);
}

cl_int clSetKernelArg(cl_kernel kernel, cl_uint index, size_t size, const void* value) {
  harness::Unwatched([&](Spy& spy) {
    if (size == sizeof(cl_mem) && value != nullptr)
      spy.pending_arguments.push_back(*static_cast<const cl_mem*>(value));
  });
  return CALL(kPlain, clSetKernelArg, kernel, index, size, value);
}

cl_int clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                              const size_t* offset, const size_t* items, const size_t* group, cl_uint count,
                              const cl_event* waits, cl_event* event) {
  const harness::Disguise& disguise = harness::DeviceDisguise();
  cl_ulong local_bytes = 0;
  Spy* spy = std::exchange(harness::watching, nullptr);
  if (disguise.local_bytes != 0)
    clGetKernelWorkGroupInfo(kernel, nullptr, CL_KERNEL_LOCAL_MEM_SIZE, sizeof local_bytes, &local_bytes,
                             nullptr);
  harness::watching = spy;
  // The pretended limits are enforced, as a real device's would be.
  if (local_bytes > disguise.local_bytes) return CL_OUT_OF_RESOURCES;
  for (const size_t limit : {disguise.group_size, disguise.kernel_group_size}) {
    if (limit != 0 && group != nullptr && *group > limit) return CL_INVALID_WORK_GROUP_SIZE;
  }
  return CALL(kEnqueue, clEnqueueNDRangeKernel, queue, kernel, dimensions, offset, items, group, count, waits,
              event);
}

cl_int clEnqueueWriteBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocks, size_t offset, size_t size,
                            const void* source, cl_uint count, const cl_event* waits, cl_event* event) {
  return CALL(kEnqueue, clEnqueueWriteBuffer, queue, buffer, blocks, offset, size, source, count, waits,
              event);
}

cl_int clEnqueueMarkerWithWaitList(cl_command_queue queue, cl_uint count, const cl_event* waits,
                                   cl_event* event) {
  return CALL(kEnqueue, clEnqueueMarkerWithWaitList, queue, count, waits, event);
}

}  // extern "C"

// ThreadSanitizer must see who allocates, to tell the driver's memory from ours.
#ifndef __SANITIZE_THREAD__
void* operator new(size_t bytes, const std::nothrow_t&) noexcept { return harness::Allocate(bytes); }
void* operator new(size_t bytes) {
  if (void* memory = harness::Allocate(bytes)) return memory;
  throw std::bad_alloc();
}
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, size_t) noexcept { std::free(memory); }
#endif
// NOLINTEND
