#pragma once

#include <algorithm>
#include <array>
#include <span>

#include "opencl/handles.hpp"

namespace clblast::opencl {

template <typename Handle>
struct HandleList {
  static constexpr cl_uint kMost = 256;
  std::array<Handle, kMost> handles{};
  cl_uint count = 0;

  [[nodiscard]] std::span<const Handle> all() const { return {handles.data(), std::min(count, kMost)}; }
};

inline Result<HandleList<cl_platform_id>> ListPlatforms() {
  HandleList<cl_platform_id> list;
  constexpr cl_int kNoDriverInstalled = -1001;
  const cl_int code = clGetPlatformIDs(list.kMost, list.handles.data(), &list.count);
  if (code == kNoDriverInstalled)
    return Fail(static_cast<StatusCode>(code), "no OpenCL driver", "is installed");
  TRY(Check(code, "clGetPlatformIDs"));
  return list;
}

// Indices count from zero, as CLBLAST_PLATFORM and CLBLAST_DEVICE give them.
inline Result<HandleList<cl_device_id>> ListDevices(size_t platform) {
  TRY_ASSIGN(const auto platforms, ListPlatforms());
  if (platform >= platforms.all().size())
    return Fail(StatusCode::kInvalidValue, "the platform index", "is {}, but must be less than {}", platform,
                platforms.count);
  HandleList<cl_device_id> list;
  TRY(Check(clGetDeviceIDs(platforms.handles[platform], CL_DEVICE_TYPE_ALL, list.kMost, list.handles.data(),
                           &list.count),
            "clGetDeviceIDs"));
  return list;
}

inline Result<cl_device_id> FindDevice(size_t platform, size_t device) {
  TRY_ASSIGN(const auto devices, ListDevices(platform));
  if (device >= devices.all().size())
    return Fail(StatusCode::kInvalidValue, "the device index", "is {}, but must be less than {}", device,
                devices.count);
  return devices.handles[device];
}

}  // namespace clblast::opencl
