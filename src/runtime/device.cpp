#include "runtime/device.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <string_view>

#include "opencl/queries.hpp"

namespace clblast {
namespace {

// OpenCL has no query for this, but a CPU device is the processor that we run on.
Index VectorRegisters([[maybe_unused]] Index vector_bytes) {
#ifdef __aarch64__
  return 32;
#else
  return vector_bytes == 64 ? 32 : 16;
#endif
}

// By PCI identifier. Apple's driver reports one of its own.
Vendor VendorOf(cl_uint identifier) {
  switch (identifier) {
    case 0x10DE: return Vendor::kNvidia;
    case 0x1002: return Vendor::kAmd;
    case 0x8086: return Vendor::kIntel;
    case 0x5143: return Vendor::kQualcomm;
    case 0x13B5: return Vendor::kArm;
    case 0x106B:
    case 0x1027F00: return Vendor::kApple;
    default: return Vendor::kOther;
  }
}

// AMD's drivers and Mesa both put the chip in the device's name: gfx90a, gfx1030.
Result<Architecture> AmdArchitecture(cl_device_id device) {
  TRY_ASSIGN(const auto name, opencl::Query<std::array<char, 1024>>(device, CL_DEVICE_NAME));
  const bool is_rdna = std::string_view(name.data()).find("gfx1") != std::string_view::npos;
  return is_rdna ? Architecture::kAmdRdna : Architecture::kAmdCdna;
}

Result<Architecture> ArchitectureOf(cl_device_id device, Vendor vendor) {
  TRY_ASSIGN(const auto type, opencl::Query<cl_device_type>(device, CL_DEVICE_TYPE));
  // Simulators claim every type.
  if ((type & CL_DEVICE_TYPE_CPU) != 0 && (type & CL_DEVICE_TYPE_GPU) == 0) return Architecture::kProcessor;
  switch (vendor) {
    case Vendor::kNvidia: return Architecture::kNvidia;
    case Vendor::kAmd: return AmdArchitecture(device);
    case Vendor::kIntel: return Architecture::kIntelGpu;
    case Vendor::kQualcomm: return Architecture::kAdreno;
    case Vendor::kArm: return Architecture::kMali;
    case Vendor::kApple: return Architecture::kAppleGpu;
    case Vendor::kOther: break;
  }
  return Architecture::kUnknown;
}

Index SubGroupSize(Architecture architecture) {
  switch (architecture) {
    case Architecture::kProcessor: return 1;
    case Architecture::kIntelGpu:
    case Architecture::kMali: return 16;
    case Architecture::kAmdCdna:
    case Architecture::kAdreno: return 64;
    default: return 32;
  }
}

// From cl_nv_device_attribute_query, which other drivers for NVIDIA's hardware lack.
Result<Index> ComputeCapability(cl_device_id device) {
  constexpr cl_device_info kMajor = 0x4000;
  constexpr cl_device_info kMinor = 0x4001;
  const auto major = Attempt([&] { return opencl::Query<cl_uint>(device, kMajor); });
  if (!major && major.error().status == StatusCode::kInvalidValue) return Index{0};
  if (!major) return Fail(major.error());
  TRY_ASSIGN(const cl_uint minor, opencl::Query<cl_uint>(device, kMinor));
  return Index{*major} * 10 + minor;
}

}  // namespace

Result<Device> DescribeDevice(cl_device_id device) {
  TRY_ASSIGN(const cl_uint vendor_identifier, opencl::Query<cl_uint>(device, CL_DEVICE_VENDOR_ID));
  const Vendor vendor = VendorOf(vendor_identifier);
  TRY_ASSIGN(const Architecture architecture, ArchitectureOf(device, vendor));
  TRY_ASSIGN(const Index capability,
             architecture == Architecture::kNvidia ? ComputeCapability(device) : Index{0});
  TRY_ASSIGN(const size_t group_size, opencl::Query<size_t>(device, CL_DEVICE_MAX_WORK_GROUP_SIZE));
  TRY_ASSIGN(const auto item_sizes,
             opencl::Query<std::array<size_t, 16>>(device, CL_DEVICE_MAX_WORK_ITEM_SIZES));
  TRY_ASSIGN(const cl_uint units, opencl::Query<cl_uint>(device, CL_DEVICE_MAX_COMPUTE_UNITS));
  TRY_ASSIGN(const cl_ulong local_bytes, opencl::Query<cl_ulong>(device, CL_DEVICE_LOCAL_MEM_SIZE));
  TRY_ASSIGN(const cl_uint floats, opencl::Query<cl_uint>(device, CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT));
  const Index vector_bytes = Index{4} * std::bit_floor(std::clamp(floats, 4U, 16U));
  return Device{.vendor = vendor,
                .architecture = architecture,
                .compute_capability = capability,
                .sub_group_size = SubGroupSize(architecture),
                .compute_units = std::max(units, 1U),
                .max_group_size = static_cast<Index>(std::min(group_size, item_sizes[0])),
                .local_bytes = static_cast<Index>(local_bytes),
                .vector_bytes = vector_bytes,
                .vector_registers = VectorRegisters(vector_bytes)};
}

Result<bool> Supports(cl_device_id device, Precision precision) {
  if (!IsDouble(precision)) return true;
  TRY_ASSIGN(const cl_uint width, opencl::Query<cl_uint>(device, CL_DEVICE_NATIVE_VECTOR_WIDTH_DOUBLE));
  return width != 0;
}

}  // namespace clblast
