// record_kernels FOLDER NAME VENDOR_ID COMPUTE_UNITS LOCAL_BYTES COMPUTE_CAPABILITY HAS_DOUBLE
// Writes out every kernel that FillCache builds for such a GPU: one file each, with the build options in a
// comment on its first line. This program is the library's OpenCL driver, one that computes nothing.
#include <array>
#include <cstring>
#include <deque>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <string>

#include "clblast.h"

namespace {

struct Gpu {
  std::string name;
  cl_uint vendor_id, compute_units;
  cl_ulong local_bytes;
  cl_uint compute_capability;
  bool has_double;
};

// Stands for any OpenCL object.
struct Object {
  std::string source, options;
};

constexpr size_t kGroupSize = 256;

Gpu gpu;
std::filesystem::path folder;
std::deque<Object> objects(1);  // The first is the platform, device, context, queue and every event.

template <typename Handle>
Handle HandleOf(Object& object, cl_int* status = nullptr) {
  if (status != nullptr) *status = CL_SUCCESS;
  return reinterpret_cast<Handle>(&object);
}

Object& ObjectOf(void* handle) { return *static_cast<Object*>(handle); }

struct Answer {
  size_t room;
  void* value;
  size_t* size;

  cl_int Bytes(const void* bytes, size_t count) const {
    if (size != nullptr) *size = count;
    if (value == nullptr) return CL_SUCCESS;
    if (room < count) return CL_INVALID_VALUE;
    std::memcpy(value, bytes, count);
    return CL_SUCCESS;
  }
  template <typename T>
  cl_int With(const T& answer) const {
    return Bytes(&answer, sizeof(T));
  }
  cl_int Text(const std::string& text) const { return Bytes(text.c_str(), text.size() + 1); }
  cl_int TheOne() const { return With(HandleOf<void*>(objects.front())); }
};

cl_int Enqueued(cl_event* event) {
  if (event != nullptr) *event = HandleOf<cl_event>(objects.front());
  return CL_SUCCESS;
}

}  // namespace

// NOLINTBEGIN(readability-named-parameter, readability-inconsistent-declaration-parameter-name)
extern "C" {

cl_int clGetDeviceInfo(cl_device_id, cl_device_info key, size_t room, void* value, size_t* size) {
  constexpr cl_device_info kNvidiaMajor = 0x4000;
  constexpr cl_device_info kNvidiaMinor = 0x4001;
  const Answer answer{.room = room, .value = value, .size = size};
  switch (key) {
    case CL_DEVICE_TYPE: return answer.With(cl_device_type{CL_DEVICE_TYPE_GPU});
    case CL_DEVICE_PLATFORM: return answer.TheOne();
    case CL_DEVICE_NAME:
    case CL_DEVICE_VENDOR: return answer.Text(gpu.name);
    case CL_DEVICE_VERSION:
    case CL_DRIVER_VERSION: return answer.Text("OpenCL 1.2");
    case CL_DEVICE_VENDOR_ID: return answer.With(gpu.vendor_id);
    case CL_DEVICE_MAX_COMPUTE_UNITS: return answer.With(gpu.compute_units);
    case CL_DEVICE_LOCAL_MEM_SIZE: return answer.With(gpu.local_bytes);
    case CL_DEVICE_MAX_MEM_ALLOC_SIZE: return answer.With(cl_ulong{1} << 32);
    case CL_DEVICE_MAX_WORK_GROUP_SIZE: return answer.With(kGroupSize);
    case CL_DEVICE_MAX_WORK_ITEM_SIZES: return answer.With(std::array{kGroupSize, kGroupSize, kGroupSize});
    case CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT: return answer.With(cl_uint{1});
    case CL_DEVICE_DOUBLE_FP_CONFIG: return answer.With<cl_device_fp_config>(gpu.has_double ? CL_FP_FMA : 0);
    case kNvidiaMajor: return answer.With(gpu.compute_capability / 10);
    case kNvidiaMinor: return answer.With(gpu.compute_capability % 10);
    default: return CL_INVALID_VALUE;
  }
}

cl_int clGetPlatformInfo(cl_platform_id, cl_platform_info, size_t room, void* value, size_t* size) {
  return Answer{.room = room, .value = value, .size = size}.Text("OpenCL 1.2");
}

cl_int clGetCommandQueueInfo(cl_command_queue, cl_command_queue_info key, size_t room, void* value,
                             size_t* size) {
  const Answer answer{.room = room, .value = value, .size = size};
  return key == CL_QUEUE_PROPERTIES ? answer.With(cl_command_queue_properties{0}) : answer.TheOne();
}

cl_int clGetEventInfo(cl_event, cl_event_info key, size_t room, void* value, size_t* size) {
  const Answer answer{.room = room, .value = value, .size = size};
  return key == CL_EVENT_COMMAND_EXECUTION_STATUS ? answer.With(cl_int{CL_COMPLETE}) : answer.TheOne();
}

cl_int clGetKernelWorkGroupInfo(cl_kernel, cl_device_id, cl_kernel_work_group_info key, size_t room,
                                void* value, size_t* size) {
  const Answer answer{.room = room, .value = value, .size = size};
  return key == CL_KERNEL_WORK_GROUP_SIZE ? answer.With(kGroupSize) : answer.With(cl_ulong{0});
}

// A program has one device, and a binary of no bytes.
cl_int clGetProgramInfo(cl_program, cl_program_info key, size_t room, void* value, size_t* size) {
  const Answer answer{.room = room, .value = value, .size = size};
  switch (key) {
    case CL_PROGRAM_NUM_DEVICES: return answer.With(cl_uint{1});
    case CL_PROGRAM_DEVICES: return answer.TheOne();
    case CL_PROGRAM_BINARY_SIZES: return answer.With(size_t{0});
    default: return CL_SUCCESS;
  }
}

cl_context clCreateContext(const cl_context_properties*, cl_uint, const cl_device_id*,
                           void(CL_CALLBACK*)(const char*, const void*, size_t, void*), void*,
                           cl_int* status) {
  return HandleOf<cl_context>(objects.front(), status);
}

cl_command_queue clCreateCommandQueue(cl_context, cl_device_id, cl_command_queue_properties, cl_int* status) {
  return HandleOf<cl_command_queue>(objects.front(), status);
}

cl_mem clCreateBuffer(cl_context, cl_mem_flags, size_t, void*, cl_int* status) {
  return HandleOf<cl_mem>(objects.emplace_back(), status);
}

cl_program clCreateProgramWithSource(cl_context, cl_uint count, const char** pieces, const size_t* lengths,
                                     cl_int* status) {
  Object& program = objects.emplace_back();
  for (cl_uint i = 0; i < count; ++i)
    program.source.append(pieces[i],
                          lengths != nullptr && lengths[i] != 0 ? lengths[i] : std::strlen(pieces[i]));
  return HandleOf<cl_program>(program, status);
}

cl_int clBuildProgram(cl_program program, cl_uint, const cl_device_id*, const char* options,
                      void(CL_CALLBACK*)(cl_program, void*), void*) {
  ObjectOf(program).options = options;
  return CL_SUCCESS;
}

cl_kernel clCreateKernel(cl_program program, const char* name, cl_int* status) {
  std::ofstream file(folder / (std::string(name) + "." + std::to_string(objects.size()) + ".cl"));
  file << "// " << ObjectOf(program).options << '\n' << ObjectOf(program).source << std::flush;
  const auto kernel = HandleOf<cl_kernel>(objects.emplace_back(), status);
  if (!file) *status = CL_OUT_OF_RESOURCES;
  return kernel;
}

cl_int clEnqueueNDRangeKernel(cl_command_queue, cl_kernel, cl_uint, const size_t*, const size_t*,
                              const size_t*, cl_uint, const cl_event*, cl_event* event) {
  return Enqueued(event);
}

cl_int clEnqueueWriteBuffer(cl_command_queue, cl_mem, cl_bool, size_t, size_t, const void*, cl_uint,
                            const cl_event*, cl_event* event) {
  return Enqueued(event);
}

cl_int clEnqueueMarkerWithWaitList(cl_command_queue, cl_uint, const cl_event*, cl_event* event) {
  return Enqueued(event);
}

cl_int clSetKernelArg(cl_kernel, cl_uint, size_t, const void*) { return CL_SUCCESS; }

#define DOES_NOTHING(name, Handle) \
  cl_int name(Handle) { return CL_SUCCESS; }
DOES_NOTHING(clFinish, cl_command_queue)
DOES_NOTHING(clFlush, cl_command_queue)
DOES_NOTHING(clRetainCommandQueue, cl_command_queue)
DOES_NOTHING(clRetainContext, cl_context)
DOES_NOTHING(clRetainDevice, cl_device_id)
DOES_NOTHING(clRetainEvent, cl_event)
DOES_NOTHING(clReleaseCommandQueue, cl_command_queue)
DOES_NOTHING(clReleaseContext, cl_context)
DOES_NOTHING(clReleaseDevice, cl_device_id)
DOES_NOTHING(clReleaseEvent, cl_event)
DOES_NOTHING(clReleaseKernel, cl_kernel)
DOES_NOTHING(clReleaseMemObject, cl_mem)
DOES_NOTHING(clReleaseProgram, cl_program)

}  // extern "C"
// NOLINTEND(readability-named-parameter, readability-inconsistent-declaration-parameter-name)

int main(int count, char** arguments) {
  if (count != 8) {
    std::cerr << "usage: record_kernels FOLDER NAME VENDOR_ID COMPUTE_UNITS LOCAL_BYTES COMPUTE_CAPABILITY "
                 "HAS_DOUBLE\n";
    return 2;
  }
  const auto number = [&](int position) { return static_cast<cl_uint>(std::stoul(arguments[position])); };
  folder = arguments[1];
  gpu = {.name = arguments[2],
         .vendor_id = number(3),
         .compute_units = number(4),
         .local_bytes = number(5),
         .compute_capability = number(6),
         .has_double = number(7) != 0};
  const clblast::StatusCode status = clblast::FillCache(HandleOf<cl_device_id>(objects.front()));
  if (status == clblast::StatusCode::kSuccess) return 0;
  std::cerr << "FillCache gave status " << static_cast<int>(status) << '\n';
  return 1;
}
