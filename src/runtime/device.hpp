// What kernels need to know about a device.
#pragma once

#include "core/arithmetic.hpp"
#include "core/precision.hpp"
#include "expected/result.hpp"

namespace clblast {

struct Device {
  bool uses_gpu_kernels;
  Index compute_units;
  Index max_group_size;
  Index local_bytes;
  Index vector_bytes;
  Index vector_registers;

  // Real numbers in one vector.
  [[nodiscard]] int VectorWidth(Precision precision) const {
    return static_cast<int>(vector_bytes) / RealBytes(precision);
  }
  // Elements in one vector.
  [[nodiscard]] int Lanes(Precision precision) const { return VectorWidth(precision) / Parts(precision); }
};

Result<Device> DescribeDevice(cl_device_id device);

Result<bool> Supports(cl_device_id device, Precision precision);

}  // namespace clblast
