// DescribeDevice on devices that this machine lacks. A mock driver answers in the forms that theirs use; the
// listings are not captures from hardware.
#include <gtest/gtest.h>

#include <cstring>
#include <string>
#include <tuple>
#include <vector>

#include "runtime/device.hpp"

namespace clblast {
namespace {

struct Listing {
  std::string name;
  std::string vendor;
  cl_uint vendor_id;
  cl_device_type type = CL_DEVICE_TYPE_GPU;
  cl_uint native_floats = 1;
  cl_device_fp_config doubles = CL_FP_FMA;
  cl_uint nvidia_major = 0;  // Without it, NVIDIA's queries are refused.
  cl_uint nvidia_minor = 0;
  std::string version = "OpenCL 3.0 CUDA";
  std::string extensions = "cl_khr_fp16";
  size_t least_sub_group = 16;
  size_t group_size = 256;
  size_t first_item_size = 256;
};

cl_device_id IdOf(Listing& listing) { return reinterpret_cast<cl_device_id>(&listing); }

template <typename T>
std::string BytesOf(const T& value) {
  return {reinterpret_cast<const char*>(&value), sizeof value};
}

// Empty if the driver does not know the key.
std::string Answer(const Listing& listing, cl_device_info key) {
  constexpr cl_device_info kNvidiaMajor = 0x4000;
  constexpr cl_device_info kNvidiaMinor = 0x4001;
  constexpr cl_device_info kIntelSubGroupSizes = 0x4108;
  switch (key) {
    case CL_DEVICE_NAME: return listing.name + '\0';
    case CL_DEVICE_VENDOR: return listing.vendor + '\0';
    case CL_DEVICE_VERSION: return listing.version + '\0';
    case CL_DEVICE_EXTENSIONS: return listing.extensions + '\0';
    case kIntelSubGroupSizes: return BytesOf(std::array<size_t, 2>{listing.least_sub_group, 32});
    case CL_DEVICE_VENDOR_ID: return BytesOf(listing.vendor_id);
    case CL_DEVICE_TYPE: return BytesOf(listing.type);
    case CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT: return BytesOf(listing.native_floats);
    case CL_DEVICE_NATIVE_VECTOR_WIDTH_DOUBLE: return BytesOf(cl_uint{1});
    case CL_DEVICE_DOUBLE_FP_CONFIG: return BytesOf(listing.doubles);
    case CL_DEVICE_MAX_WORK_GROUP_SIZE: return BytesOf(listing.group_size);
    case CL_DEVICE_MAX_WORK_ITEM_SIZES: return BytesOf(std::array<size_t, 3>{listing.first_item_size, 1, 1});
    case CL_DEVICE_MAX_COMPUTE_UNITS: return BytesOf(cl_uint{8});
    case CL_DEVICE_LOCAL_MEM_SIZE: return BytesOf(cl_ulong{32768});
    case kNvidiaMajor: return listing.nvidia_major != 0 ? BytesOf(listing.nvidia_major) : "";
    case kNvidiaMinor: return listing.nvidia_major != 0 ? BytesOf(listing.nvidia_minor) : "";
    default: return "";
  }
}

Device Described(Listing listing) {
  const Result<Device> device = DescribeDevice(IdOf(listing));
  EXPECT_TRUE(device.has_value()) << listing.name;
  return device.value_or(Device{});
}

Architecture ArchitectureOf(const char* name, const char* vendor, cl_uint vendor_id) {
  return Described({.name = name, .vendor = vendor, .vendor_id = vendor_id}).architecture;
}

TEST(DeviceListings, OfGpusGiveTheirArchitecture) {
  using enum Architecture;
  EXPECT_EQ(ArchitectureOf("gfx1030", "Advanced Micro Devices, Inc.", 0x1002), kAmdRdna);
  EXPECT_EQ(ArchitectureOf("gfx90a:sramecc+:xnack-", "Advanced Micro Devices, Inc.", 0x1002), kAmdCdna);
  EXPECT_EQ(ArchitectureOf("Ellesmere", "Advanced Micro Devices, Inc.", 0x1002), kAmdCdna);
  EXPECT_EQ(ArchitectureOf("AMD Radeon RX 6800 XT (radeonsi, navi21, LLVM 15.0.7)", "AMD", 0x1002), kAmdRdna);
  EXPECT_EQ(ArchitectureOf("AMD Radeon RX 6800 (RADV NAVI21)", "AMD", 0x1002), kAmdRdna);
  EXPECT_EQ(ArchitectureOf("Intel(R) Iris(R) Xe Graphics", "Intel(R) Corporation", 0x8086), kIntelGpu);
  EXPECT_EQ(ArchitectureOf("PowerVR B-Series BXE-4-32", "Imagination Technologies", 0x1010), kUnknown);
}

TEST(DeviceListings, NeedNoPciIdentifier) {
  using enum Architecture;
  EXPECT_EQ(ArchitectureOf("Mali-G610 r0p0", "ARM", 0xA8670000), kMali);
  EXPECT_EQ(ArchitectureOf("QUALCOMM Adreno(TM)", "QUALCOMM", 0xBF4D3C4B), kAdreno);
  EXPECT_EQ(ArchitectureOf("Apple M1", "Apple", 0x1027F00), kAppleGpu);
  EXPECT_EQ(ArchitectureOf("Intel(R) UHD Graphics 630", "Intel Inc.", 0x1024500), kIntelGpu);
  EXPECT_EQ(ArchitectureOf("AMD Radeon Pro 560X Compute Engine", "AMD", 0x1021C00), kAmdCdna);
}

TEST(DeviceListings, HaveAComputeCapabilityOnlyFromNvidiasDriver) {
  Listing card{.name = "NVIDIA GeForce RTX 3090", .vendor = "NVIDIA Corporation", .vendor_id = 0x10DE};
  EXPECT_EQ(Described(card).architecture, Architecture::kNvidia);
  EXPECT_EQ(Described(card).compute_capability, 0);
  card.nvidia_major = 8;
  card.nvidia_minor = 6;
  EXPECT_EQ(Described(card).compute_capability, 86);
}

TEST(DeviceListings, HaveTensorCoresOnlyFromNvidiasDriver) {
  Listing card{.name = "NVIDIA GeForce RTX 2080",
               .vendor = "NVIDIA",
               .vendor_id = 0x10DE,
               .nvidia_major = 7,
               .nvidia_minor = 5};
  EXPECT_EQ(Described(card).multipliers.matrix_units, Instruction::kMma);
  Listing cheap = card;
  cheap.name = "NVIDIA GeForce GTX 1660";
  EXPECT_EQ(Described(cheap).multipliers.matrix_units, Instruction::kFma);
  card.version = "OpenCL 3.0 PoCL HSTR: CUDA-sm_75";
  EXPECT_EQ(Described(card).multipliers.matrix_units, Instruction::kFma);
}

TEST(DeviceListings, OfAmdGiveTheirInstructionsByChip) {
  using enum Instruction;
  const std::vector<std::tuple<const char*, Instruction, Instruction>> chips{
      {"gfx900", kFma, kFma},         {"gfx906", kFma, kDot2},
      {"gfx90c", kFma, kFma},         {"gfx90a:sramecc+:xnack-", kMfma, kDot2},
      {"gfx942", kMfma, kDot2},       {"gfx1010", kFma, kFma},
      {"gfx1030", kFma, kDot2},       {"gfx1100", kWmmaGfx11, kDot2},
      {"gfx1201", kWmmaGfx12, kDot2}, {"AMD Radeon RX 7900 XTX (radeonsi, gfx1100)", kFma, kFma}};
  for (const auto& [name, units, for_halves] : chips) {
    const Multipliers found = Described({.name = name, .vendor = "AMD", .vendor_id = 0x1002}).multipliers;
    EXPECT_EQ(found.matrix_units, units) << name;
    EXPECT_EQ(found.for_halves, for_halves) << name;
  }
}

TEST(DeviceListings, OfIntelHaveXmxForTheirSmallestSubGroup) {
  Listing gpu{.name = "Intel(R) Graphics", .vendor = "Intel(R) Corporation", .vendor_id = 0x8086};
  EXPECT_EQ(Described(gpu).multipliers.matrix_units, Instruction::kFma);
  gpu.extensions += " cl_intel_subgroup_matrix_multiply_accumulate";
  EXPECT_EQ(Described(gpu).multipliers.matrix_units, Instruction::kXmx16);
  gpu.least_sub_group = 8;
  EXPECT_EQ(Described(gpu).multipliers.matrix_units, Instruction::kXmx8);
}

TEST(DeviceListings, AreProcessorsOnlyWithVectors) {
  Listing cpu{
      .name = "a CPU", .vendor = "Intel(R) Corporation", .vendor_id = 0x8086, .type = CL_DEVICE_TYPE_CPU};
  EXPECT_EQ(Described(cpu).architecture, Architecture::kUnknown);
  cpu.native_floats = 8;
  EXPECT_EQ(Described(cpu).architecture, Architecture::kProcessor);
  EXPECT_EQ(Described(cpu).vector_bytes, 32);
  cpu.type |= CL_DEVICE_TYPE_GPU;
  EXPECT_NE(Described(cpu).architecture, Architecture::kProcessor);
}

TEST(DeviceListings, LimitAGroupByItsFirstDimension) {
  EXPECT_EQ(Described({.name = "", .vendor = "", .vendor_id = 0, .group_size = 1024, .first_item_size = 64})
                .max_group_size,
            64);
}

TEST(DeviceListings, HaveDoublesOnlyIfTheySayWhatTheseCanDo) {
  Listing apple{.name = "Apple M1", .vendor = "Apple", .vendor_id = 0x1027F00, .doubles = 0};
  EXPECT_FALSE(*Supports(IdOf(apple), Precision::kComplexDouble));
  EXPECT_TRUE(*Supports(IdOf(apple), Precision::kHalf));
  apple.doubles = CL_FP_FMA;
  EXPECT_TRUE(*Supports(IdOf(apple), Precision::kDouble));
}

}  // namespace
}  // namespace clblast

// NOLINTNEXTLINE: the driver's name and signature.
extern "C" cl_int clGetDeviceInfo(cl_device_id device, cl_device_info key, size_t size, void* value,
                                  size_t* used) {
  const std::string answer = clblast::Answer(*reinterpret_cast<const clblast::Listing*>(device), key);
  if (answer.empty() || (value != nullptr && size < answer.size())) return CL_INVALID_VALUE;
  if (value != nullptr) std::memcpy(value, answer.data(), answer.size());
  if (used != nullptr) *used = answer.size();
  return CL_SUCCESS;
}
