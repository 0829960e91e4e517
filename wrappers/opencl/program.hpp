// Building programs. These functions allocate, so call them under GuardAllocation.
#pragma once

#include <string>
#include <vector>

#include "opencl/handles.hpp"

namespace clblast::opencl {

using Binary = std::vector<unsigned char>;

Result<Program> CreateProgram(cl_context context, const std::string& source);
Result<Program> CreateProgram(cl_context context, cl_device_id device, const Binary& binary);
Status Build(cl_program program, cl_device_id device, const std::string& options);
Result<std::string> BuildLog(cl_program program, cl_device_id device);

// Empty if the driver gives none.
Result<Binary> BinaryOf(cl_program program, cl_device_id device);

Result<Kernel> CreateKernel(cl_program program, const char* name);

Result<std::string> PlatformText(cl_platform_id platform, cl_platform_info key);
Result<std::string> DeviceText(cl_device_id device, cl_device_info key);

}  // namespace clblast::opencl
