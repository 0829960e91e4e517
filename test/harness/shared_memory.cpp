// OpenCL 2's shared virtual memory, and Intel's unified shared memory.
#undef CL_TARGET_OPENCL_VERSION
#define CL_TARGET_OPENCL_VERSION 200

#include <stdexcept>

#include "harness/queue.hpp"

namespace harness {
namespace {

template <typename Function>
Function* UsmFunction(const char* name) {
  cl_platform_id platform = nullptr;
  Require(clGetDeviceInfo(ChosenDevice(), CL_DEVICE_PLATFORM, sizeof(cl_platform_id), &platform, nullptr),
          "clGetDeviceInfo");
  return reinterpret_cast<Function*>(clGetExtensionFunctionAddressForPlatform(platform, name));
}

// Not every version of OpenCL's headers has these.
using UsmAllocate = void*(cl_context, cl_device_id, const cl_ulong* properties, size_t bytes,
                          cl_uint alignment, cl_int* code);
using UsmFree = cl_int(cl_context, void*);
using UsmCopy = decltype(clEnqueueSVMMemcpy);
constexpr cl_device_info kDeviceUsmCapabilities = 0x4191;

void* Allocate(cl_context context, Memory kind, size_t bytes) {
  if (!HasMemory(kind)) throw std::runtime_error("the device lacks that kind of shared memory");
  if (kind == Memory::kSvm) return clSVMAlloc(context, CL_MEM_READ_WRITE, bytes, 0);
  return UsmFunction<UsmAllocate>("clDeviceMemAllocINTEL")(context, ChosenDevice(), nullptr, bytes, 0,
                                                           nullptr);
}

}  // namespace

bool HasMemory(Memory memory) {
  if (memory == Memory::kBuffer) return true;
  // Oclgrind counts a query that its version lacks as a finding.
  if (DeviceText(CL_DEVICE_VERSION).starts_with("OpenCL 1.")) return false;
  cl_bitfield capabilities = 0;
  const cl_device_info query = memory == Memory::kSvm ? CL_DEVICE_SVM_CAPABILITIES : kDeviceUsmCapabilities;
  return clGetDeviceInfo(ChosenDevice(), query, sizeof capabilities, &capabilities, nullptr) == CL_SUCCESS &&
         capabilities != 0;
}

SharedMemory::SharedMemory(const Queue& queue, Memory kind, size_t bytes) : kind_(kind), bytes_(bytes) {
  auto* const address = static_cast<char*>(Allocate(queue.context(), kind, bytes));
  if (address == nullptr) throw std::runtime_error("cannot allocate shared memory");
  Require(clRetainCommandQueue(queue.get()), "clRetainCommandQueue");
  owner_.reset(address, [kind, context = queue.context(), retained = queue.get()](char* block) {
    clFinish(retained);
    if (kind == Memory::kSvm) {
      clSVMFree(context, block);
    } else {
      UsmFunction<UsmFree>("clMemFreeINTEL")(context, block);
    }
    clReleaseCommandQueue(retained);
  });
}

void SharedMemory::Copy(const Queue& queue, void* target, const void* source, size_t bytes) const {
  UsmCopy* const copy =
      kind_ == Memory::kSvm ? clEnqueueSVMMemcpy : UsmFunction<UsmCopy>("clEnqueueMemcpyINTEL");
  cl_event event = nullptr;
  Require(copy(queue.get(), CL_FALSE, target, source, bytes, 0, nullptr, &event), "copying shared memory");
  const opencl::Event owner(event);
  Require(clWaitForEvents(1, &event), "clWaitForEvents");
}

}  // namespace harness
