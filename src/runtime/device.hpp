// What kernels need to know about a device.
#pragma once

#include "core/arithmetic.hpp"
#include "core/memory.hpp"
#include "core/precision.hpp"
#include "expected/result.hpp"

namespace clblast {

enum class Vendor { kOther, kNvidia, kAmd, kIntel, kQualcomm, kArm, kApple };

// Families of hardware that want the same defaults.
enum class Architecture {
  kUnknown,
  kProcessor,  // Runs a work-group on one core, and compiles explicit vectors as they are.
  kNvidia,
  kAmdCdna,  // GCN too: wavefronts of 64.
  kAmdRdna,
  kIntelGpu,
  kAdreno,
  kMali,
  kAppleGpu,
};

struct Device {
  Vendor vendor;
  Architecture architecture;
  Index compute_capability;  // 86 for sm_86; 0 unless the driver is NVIDIA's own.
  Index sub_group_size;      // Work-items that usually run in step. Only speed may depend on it.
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
Result<bool> Supports(cl_device_id device, Memory::Kind kind);

}  // namespace clblast
