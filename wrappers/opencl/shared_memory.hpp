// Pointers as kernel arguments: OpenCL 2's shared virtual memory (SVM), and Intel's unified shared memory
// (USM). Neither is in OpenCL 1.2's headers or loaders, so the functions are found at run time.
#pragma once

#include "opencl/queries.hpp"
#include "platform/library.hpp"

namespace clblast::opencl {

inline constexpr cl_device_info kSvmCapabilities = 0x1053;  // CL_DEVICE_SVM_CAPABILITIES
// CL_DEVICE_DEVICE_MEM_CAPABILITIES_INTEL. A device with the extension has at least this kind of allocation.
inline constexpr cl_device_info kUsmCapabilities = 0x4191;

inline constexpr const char* kSetSvmArgument = "clSetKernelArgSVMPointer";
inline constexpr const char* kSetUsmArgument = "clSetKernelArgMemPointerINTEL";

using PointerSetter = cl_int(CL_API_CALL*)(cl_kernel kernel, cl_uint index, const void* pointer);

// Null if the loader has none. A loader passes the call on blindly, so use it only for a device that has SVM.
inline PointerSetter SvmSetter() {
  static const auto kSetter = reinterpret_cast<PointerSetter>(platform::FindOptionalImport(
      kSetSvmArgument, reinterpret_cast<const void*>(&clSetKernelArg), "OpenCL.dll"));
  return kSetter;
}

// Each platform has its own. Null if this device's has none.
inline Result<PointerSetter> FindUsmSetter(cl_device_id device) {
  TRY_ASSIGN(cl_platform_id platform, Query<cl_platform_id>(device, CL_DEVICE_PLATFORM));
  return reinterpret_cast<PointerSetter>(clGetExtensionFunctionAddressForPlatform(platform, kSetUsmArgument));
}

}  // namespace clblast::opencl
