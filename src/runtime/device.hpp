// What kernels need to know about a device.
#pragma once

#include <array>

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

// What a GPU's products can multiply with.
enum class Instruction {
  kFma,      // Any device's, in the precision that is computed with.
  kHalfFma,  // Sums halves as halves.
  kDot2,     // AMD's sum of two products of halves, in float.
  // Matrix units:
  kMma,  // NVIDIA's tensor cores
  kWmmaGfx11,
  kWmmaGfx12,
  kMfma,
  kXmx8,  // Intel's, by the size of their sub-group
  kXmx16,
};

// kFma stands for the lack of the others.
struct Multipliers {
  Instruction matrix_units = Instruction::kFma;
  Instruction for_halves = Instruction::kFma;  // Off those units. CLBLAST_HALF_SUMS has a say in it.
  bool has_fast_doubles = false;               // At half the rate of floats or more, as in data centres.
};

struct Device {
  Vendor vendor;
  Architecture architecture;
  Index compute_capability;  // 86 for sm_86; 0 unless the driver tells.
  Index sub_group_size;      // Work-items that usually run in step. Only speed may depend on it.
  Index compute_units;
  Index max_group_size;
  Index local_bytes;
  Index vector_bytes;
  Index vector_registers;
  Multipliers multipliers = {};
  std::array<char, 32> forced_product = {};  // From CLBLAST_GEMM_KERNEL. It ends in a zero.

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
