// Turns a variant into a built program. Compile and KeepBinary allocate, so call them under GuardAllocation.
#pragma once

#include "opencl/handles.hpp"
#include "runtime/cache/variant.hpp"

namespace clblast {

// Whether a failed build says something about the kernel. Drivers report a refused one with many statuses.
inline bool IsFaultOfKernel(const Error& error) { return error.status != StatusCode::kOpenCLOutOfHostMemory; }

// Starts from the device's kept binary if there is one, or else from the disk cache. A failed build prints
// its log on stderr.
Result<opencl::Program> Compile(cl_context context, cl_device_id device, const Variant& variant);

// Keeps a program's binary for every context of its device, until ForgetBinaries.
Status KeepBinary(cl_device_id device, const Variant& variant, cl_program program);

void ForgetBinaries();

}  // namespace clblast
