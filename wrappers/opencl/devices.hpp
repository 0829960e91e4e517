#pragma once

#include <algorithm>
#include <array>

#include "opencl/handles.hpp"

namespace clblast::opencl {

// By zero-based indices, as CLBLAST_PLATFORM and CLBLAST_DEVICE give them.
inline Result<cl_device_id> FindDevice(size_t platform, size_t device) {
  constexpr cl_uint kMost = 256;
  std::array<cl_platform_id, kMost> platforms{};
  std::array<cl_device_id, kMost> devices{};
  cl_uint count = 0;
  constexpr cl_int kNoDriverInstalled = -1001;
  const cl_int code = clGetPlatformIDs(kMost, platforms.data(), &count);
  if (code == kNoDriverInstalled)
    return Fail(static_cast<StatusCode>(code), "no OpenCL driver", "is installed");
  TRY(Check(code, "clGetPlatformIDs"));
  if (platform >= std::min(count, kMost))
    return Fail(StatusCode::kInvalidValue, "the platform index", "is {}, but must be less than {}", platform,
                count);
  TRY(Check(clGetDeviceIDs(platforms[platform], CL_DEVICE_TYPE_ALL, kMost, devices.data(), &count),
            "clGetDeviceIDs"));
  if (device >= std::min(count, kMost))
    return Fail(StatusCode::kInvalidValue, "the device index", "is {}, but must be less than {}", device,
                count);
  return devices[device];
}

}  // namespace clblast::opencl
