#include "support/spy.hpp"

#include <dlfcn.h>

#include <array>
#include <cstdio>
#include <cstring>
#include <sstream>
#include <tuple>
#include <utility>

namespace harness {
namespace {

thread_local Spy* watching = nullptr;

// What a driver function does with handles.
enum class Kind { kPlain, kCreate, kRetain, kRelease, kEnqueue };

template <typename Handle>
void AddReference(Spy& spy, Handle handle) {
  if (handle == nullptr) return;
  ++spy.references[handle];
  cl_context context = nullptr;
  if constexpr (std::is_same_v<Handle, cl_context>) context = handle;
  if constexpr (std::is_same_v<Handle, cl_mem>)
    clGetMemObjectInfo(handle, CL_MEM_CONTEXT, sizeof(cl_context), &context, nullptr);
  if constexpr (std::is_same_v<Handle, cl_event>)
    clGetEventInfo(handle, CL_EVENT_CONTEXT, sizeof(cl_context), &context, nullptr);
  spy.contexts.erase(handle);
  if (context != nullptr) spy.contexts[handle] = context;
}

template <typename... Arguments>
void RecordCommand(Spy& spy, Arguments... arguments) {
  constexpr size_t kCount = sizeof...(arguments);
  const std::tuple all(arguments...);
  const cl_event* waits = std::get<kCount - 2>(all);
  cl_event* event = std::get<kCount - 1>(all);
  if (event != nullptr) AddReference(spy, *event);
  spy.commands.push_back({.event = event != nullptr ? *event : nullptr,
                          .waits_for = {waits, waits + std::get<kCount - 3>(all)},
                          .buffers = std::exchange(spy.pending_arguments, {}),
                          .launch = std::exchange(spy.pending_launch, {})});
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
      *std::get<sizeof...(arguments) - 1>(all) = spy.injected_error;
    } else {
      result = spy.injected_error;
    }
  } else {
    result = driver(arguments...);
    if constexpr (kKind == Kind::kCreate) AddReference(spy, result);
    if constexpr (kKind == Kind::kRetain) AddReference(spy, std::get<0>(all));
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

// Stock CLBlast comes through this layer too, and its scalar zeros look like null buffers.
bool IsInOurLibrary(const void* code) {
  Dl_info caller{};
  Dl_info ours{};
  return dladdr(code, &caller) != 0 && dladdr(reinterpret_cast<void*>(&clblast::ClearCache), &ours) != 0 &&
         caller.dli_fbase == ours.dli_fbase;
}

cl_device_id DeviceOf(cl_command_queue queue) {
  cl_device_id device = nullptr;
  clGetCommandQueueInfo(queue, CL_QUEUE_DEVICE, sizeof(cl_device_id), &device, nullptr);
  return device;
}

void DescribeLaunch(Spy::Launch& launch, cl_command_queue queue, cl_kernel kernel, size_t items,
                    size_t group_size) {
  std::array<char, 2048> text{};
  clGetKernelInfo(kernel, CL_KERNEL_FUNCTION_NAME, text.size(), text.data(), nullptr);
  launch.kernel = text.data();
  cl_program program = nullptr;
  clGetKernelInfo(kernel, CL_KERNEL_PROGRAM, sizeof(cl_program), &program, nullptr);
  text = {};
  clGetProgramBuildInfo(program, DeviceOf(queue), CL_PROGRAM_BUILD_OPTIONS, text.size(), text.data(),
                        nullptr);
  launch.options = text.data();
  launch.groups = items / group_size;
  launch.group_size = group_size;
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
          parsed.kernel_group_size >> parsed.has_own_memory >> parsed.compute_units;
    return parsed;
  }();
  return disguise;
}

void Spy::Start() {
  calls.clear();
  commands.clear();
  pending_arguments.clear();
  pending_launch = {};
  wrapped_buffers.clear();
  failed_function.clear();
  fallible_calls = 0;
  allocations = 0;
  largest_buffer = 0;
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
COUNTED(kPlain, clFlush, cl_command_queue)
COUNTED(kPlain, clFinish, cl_command_queue)
QUERY(clGetCommandQueueInfo, cl_command_queue)
QUERY(clGetMemObjectInfo, cl_mem)
QUERY(clGetEventInfo, cl_event)
QUERY(clGetProgramInfo, cl_program)

cl_int clGetDeviceInfo(cl_device_id device, cl_device_info key, size_t size, void* value, size_t* used) {
  constexpr cl_device_info kNvidiaMajor = 0x4000;
  constexpr cl_device_info kNvidiaMinor = 0x4001;
  constexpr cl_device_info kSvmCapabilities = 0x1053;
  constexpr cl_device_info kUsmCapabilities = 0x4191;
  const harness::Disguise& disguise = harness::DeviceDisguise();
  const bool is_capability = disguise.compute_capability != 0 && (key == kNvidiaMajor || key == kNvidiaMinor);
  // The driver is asked for another number in its place, so that the call is counted and can fail.
  cl_device_info asked = is_capability ? CL_DEVICE_VENDOR_ID : key;
  if (key == kUsmCapabilities && disguise.takes_svm_as_usm) asked = kSvmCapabilities;
  if ((key == kSvmCapabilities || key == kUsmCapabilities) && disguise.is_opencl_1_2) return CL_INVALID_VALUE;
  const cl_int code = CALL(kPlain, clGetDeviceInfo, device, asked, size, value, used);
  if (is_capability && value != nullptr) {
    const cl_uint digit =
        key == kNvidiaMajor ? disguise.compute_capability / 10 : disguise.compute_capability % 10;
    std::memcpy(value, &digit, sizeof digit);
  }
  const char* text = key == CL_DEVICE_NAME         ? disguise.name
                     : key == CL_DEVICE_EXTENSIONS ? disguise.extensions
                                                   : nullptr;
  if (text != nullptr && value != nullptr) std::snprintf(static_cast<char*>(value), size, "%s", text);
  if (key == CL_DEVICE_VENDOR_ID) harness::Replace<cl_uint>(value, disguise.vendor_id);
  if (key == CL_DEVICE_TYPE && disguise.vendor_id != 0)
    harness::Replace<cl_device_type>(value, CL_DEVICE_TYPE_GPU);
  if (key == CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT) harness::Replace<cl_uint>(value, disguise.vector_floats);
  if (key == CL_DEVICE_LOCAL_MEM_SIZE) harness::Replace<cl_ulong>(value, disguise.local_bytes);
  if (key == CL_DEVICE_MAX_WORK_GROUP_SIZE) harness::Replace<size_t>(value, disguise.group_size);
  if (key == CL_DEVICE_MAX_COMPUTE_UNITS) harness::Replace<cl_uint>(value, disguise.compute_units);
  if (key == CL_DEVICE_MAX_MEM_ALLOC_SIZE) harness::Replace<cl_ulong>(value, disguise.largest_buffer);
  if (key == CL_DEVICE_NATIVE_VECTOR_WIDTH_DOUBLE && disguise.lacks_double)
    harness::Replace<cl_uint>(value, 1);
  const bool is_zeroed = (key == CL_DEVICE_HOST_UNIFIED_MEMORY && disguise.has_own_memory) ||
                         (key == CL_DEVICE_DOUBLE_FP_CONFIG && disguise.lacks_double);
  if (is_zeroed && value != nullptr) std::memset(value, 0, size);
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
  const bool wraps = (flags & CL_MEM_USE_HOST_PTR) != 0;
  harness::Unwatched([&](Spy& spy) {
    if (wraps) {
      spy.wrapped_buffers.push_back(flags);
    } else {
      spy.largest_buffer = std::max(spy.largest_buffer, size);
    }
  });
  if (wraps && harness::DeviceDisguise().refuses_host_memory) {
    if (code != nullptr) *code = CL_INVALID_HOST_PTR;
    return nullptr;
  }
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
  const bool is_buffer = size == sizeof(cl_mem);
  cl_mem buffer = nullptr;
  if (is_buffer && value != nullptr) std::memcpy(&buffer, value, size);
  if (is_buffer && buffer == nullptr && harness::IsInOurLibrary(__builtin_return_address(0)))
    return CL_INVALID_MEM_OBJECT;
  harness::Unwatched([&](Spy& spy) {
    const auto* bytes = static_cast<const char*>(value);
    if (is_buffer) spy.pending_arguments.push_back(buffer);
    if (index == 0 && bytes != nullptr) spy.pending_launch.arguments.assign(bytes, bytes + size);
  });
  return CALL(kPlain, clSetKernelArg, kernel, index, size, value);
}

cl_int clSetKernelArgSVMPointer(cl_kernel kernel, cl_uint index, const void* pointer) {
  constexpr size_t kWidestLoadBytes = 16;
  if (pointer == nullptr || reinterpret_cast<std::uintptr_t>(pointer) % kWidestLoadBytes != 0)
    return CL_INVALID_ARG_VALUE;
  return CALL(kPlain, clSetKernelArgSVMPointer, kernel, index, pointer);
}

void* clGetExtensionFunctionAddressForPlatform(cl_platform_id platform, const char* name) {
  static auto* const driver =
      reinterpret_cast<decltype(&clGetExtensionFunctionAddressForPlatform)>(dlsym(RTLD_NEXT, __func__));
  void* const function = driver(platform, name);
  const bool stands_in = function == nullptr && harness::DeviceDisguise().takes_svm_as_usm &&
                         std::strcmp(name, "clSetKernelArgMemPointerINTEL") == 0;
  return stands_in ? reinterpret_cast<void*>(&clSetKernelArgSVMPointer) : function;
}

cl_int clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                              const size_t* offset, const size_t* items, const size_t* group, cl_uint count,
                              const cl_event* waits, cl_event* event) {
  const harness::Disguise& disguise = harness::DeviceDisguise();
  cl_ulong local_bytes = 0;
  Spy* spy = std::exchange(harness::watching, nullptr);
  if (disguise.local_bytes != 0)
    clGetKernelWorkGroupInfo(kernel, harness::DeviceOf(queue), CL_KERNEL_LOCAL_MEM_SIZE, sizeof local_bytes,
                             &local_bytes, nullptr);
  harness::watching = spy;
  // The pretended limits are enforced, as a real device's would be.
  if (local_bytes > disguise.local_bytes) return CL_OUT_OF_RESOURCES;
  for (const size_t limit : {disguise.group_size, disguise.kernel_group_size}) {
    if (limit != 0 && group != nullptr && *group > limit) return CL_INVALID_WORK_GROUP_SIZE;
  }
  harness::Unwatched([&](Spy& watcher) {
    harness::DescribeLaunch(watcher.pending_launch, queue, kernel, *items, group != nullptr ? *group : 1);
  });
  return CALL(kEnqueue, clEnqueueNDRangeKernel, queue, kernel, dimensions, offset, items, group, count, waits,
              event);
}

cl_int clEnqueueWriteBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocks, size_t offset, size_t size,
                            const void* source, cl_uint count, const cl_event* waits, cl_event* event) {
  return CALL(kEnqueue, clEnqueueWriteBuffer, queue, buffer, blocks, offset, size, source, count, waits,
              event);
}

cl_int clEnqueueCopyBuffer(cl_command_queue queue, cl_mem source, cl_mem target, size_t source_offset,
                           size_t target_offset, size_t size, cl_uint count, const cl_event* waits,
                           cl_event* event) {
  return CALL(kEnqueue, clEnqueueCopyBuffer, queue, source, target, source_offset, target_offset, size, count,
              waits, event);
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
