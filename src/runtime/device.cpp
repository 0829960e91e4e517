#include "runtime/device.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <string_view>

#include "opencl/shared_memory.hpp"
#include "runtime/settings.hpp"

namespace clblast {
namespace {

using opencl::ShortText;

constexpr cl_uint kFewestVectorFloats = 4;  // SSE and NEON
constexpr cl_uint kMostVectorFloats = 16;   // AVX-512

// OpenCL has no query for this, but a CPU device is the processor that we run on.
Index VectorRegisters([[maybe_unused]] cl_uint vector_floats) {
#if defined(__aarch64__) || defined(_M_ARM64)
  return 32;
#else
  return vector_floats == kMostVectorFloats ? 32 : 16;
#endif
}

bool StartsWith(std::string_view text, std::string_view word) {
  return IsSameWord(text.substr(0, word.size()), word);
}

bool Contains(std::string_view text, std::string_view word) {
  while (!text.empty() && !StartsWith(text, word)) text.remove_prefix(1);
  return !text.empty();
}

struct KnownVendor {
  Vendor vendor;
  cl_uint pci_identifier;
  std::string_view name;  // How CL_DEVICE_VENDOR starts.
};

constexpr auto kKnownVendors = std::to_array<KnownVendor>({
    {.vendor = Vendor::kNvidia, .pci_identifier = 0x10DE, .name = "NVIDIA"},
    {.vendor = Vendor::kAmd, .pci_identifier = 0x1002, .name = "AMD"},
    {.vendor = Vendor::kIntel, .pci_identifier = 0x8086, .name = "Intel"},
    {.vendor = Vendor::kQualcomm, .pci_identifier = 0x5143, .name = "Qualcomm"},
    {.vendor = Vendor::kArm, .pci_identifier = 0x13B5, .name = "Arm"},
    {.vendor = Vendor::kApple, .pci_identifier = 0x106B, .name = "Apple"},
});

// The identifier need not be PCI's: Arm's driver gives the chip's, and Apple's and Qualcomm's their own.
Result<Vendor> VendorOf(cl_device_id device) {
  TRY_ASSIGN(const cl_uint identifier, opencl::Query<cl_uint>(device, CL_DEVICE_VENDOR_ID));
  for (const KnownVendor& known : kKnownVendors) {
    if (known.pci_identifier == identifier) return known.vendor;
  }
  TRY_ASSIGN(const ShortText name, opencl::Query<ShortText>(device, CL_DEVICE_VENDOR));
  for (const KnownVendor& known : kKnownVendors) {
    if (StartsWith(name.data(), known.name)) return known.vendor;
  }
  return Vendor::kOther;
}

// The device's name has the chip: "gfx1030" from AMD's drivers, and mostly a code name from Mesa.
Architecture AmdArchitecture(std::string_view name) {
  for (const char* chip : {"gfx1", "navi", "vangogh", "rembrandt", "raphael", "phoenix"}) {
    if (Contains(name, chip)) return Architecture::kAmdRdna;
  }
  return Architecture::kAmdCdna;
}

Result<Architecture> ArchitectureOf(cl_device_id device, Vendor vendor, std::string_view name,
                                    cl_uint native_floats) {
  TRY_ASSIGN(const auto type, opencl::Query<cl_device_type>(device, CL_DEVICE_TYPE));
  // Simulators claim every type.
  if ((type & CL_DEVICE_TYPE_CPU) != 0 && (type & CL_DEVICE_TYPE_GPU) == 0) {
    // A CPU without vectors is a graphics driver's, such as Mesa's llvmpipe. That splits vectors into scalars
    // and inlines every call, which takes it minutes and gigabytes on the CPU kernels.
    return native_floats > 1 ? Architecture::kProcessor : Architecture::kUnknown;
  }
  switch (vendor) {
    case Vendor::kNvidia: return Architecture::kNvidia;
    case Vendor::kAmd: return AmdArchitecture(name);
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

// For a property that comes with an extension: a driver without it refuses the key, which reads as zeros.
template <typename Number>
Result<Number> QueryOptional(cl_device_id device, cl_device_info key) {
  return OrElse([&] { return opencl::Query<Number>(device, key); },
                [](const Error& error) -> Result<Number> {
                  if (error.status != StatusCode::kInvalidValue) return Propagate(error);
                  return Number{};
                });
}

// From cl_nv_device_attribute_query, which other drivers for NVIDIA's hardware lack.
Result<Index> ComputeCapability(cl_device_id device) {
  constexpr cl_device_info kMajor = 0x4000;
  constexpr cl_device_info kMinor = 0x4001;
  TRY_ASSIGN(const cl_uint major, QueryOptional<cl_uint>(device, kMajor));
  TRY_ASSIGN(const cl_uint minor, QueryOptional<cl_uint>(device, kMinor));
  return Index{major} * 10 + minor;
}

Result<Multipliers> NvidiaMultipliers(cl_device_id device, std::string_view name, Index capability) {
  constexpr Index kTuring = 75;
  constexpr std::array<Index, 5> kForDataCentres{60, 70, 80, 90, 100};
  // PoCL's CUDA back end tells a capability too, but writes a PTX that is too old for the tensor cores.
  TRY_ASSIGN(const ShortText version, opencl::Query<ShortText>(device, CL_DEVICE_VERSION));
  const bool is_pocl = Contains(version.data(), "pocl") && Contains(version.data(), "cuda");
  // Turing's cheaper chips take the instructions, but have no units, and run them slowly.
  const bool has_units =
      capability > kTuring || (capability == kTuring && (Contains(name, "RTX") || Contains(name, "Tesla")));
  return Multipliers{.matrix_units = has_units && !is_pocl ? Instruction::kMma : Instruction::kFma,
                     .has_fast_doubles = std::ranges::count(kForDataCentres, capability) != 0};
}

// Only AMD's own drivers, which name the chip as "gfx90a", offer its instructions.
Multipliers AmdMultipliers(std::string_view name) {
  constexpr std::string_view kPrefix = "gfx";
  if (!name.starts_with(kPrefix)) return {};
  unsigned chip = 0;
  std::from_chars(name.data() + kPrefix.size(), name.data() + name.size(), chip, 16);
  const unsigned generation = chip >> 8;
  const bool is_cdna_2_or_later = chip == 0x90a || (generation == 0x9 && chip >= 0x940);
  Multipliers multipliers{.has_fast_doubles = is_cdna_2_or_later};
  if (chip == 0x908 || is_cdna_2_or_later) multipliers.matrix_units = Instruction::kMfma;
  if (generation == 0x11) multipliers.matrix_units = Instruction::kWmmaGfx11;
  if (generation == 0x12) multipliers.matrix_units = Instruction::kWmmaGfx12;
  if (multipliers.matrix_units == Instruction::kMfma || chip == 0x906 || (chip > 0x1010 && chip != 0x1013))
    multipliers.for_halves = Instruction::kDot2;
  return multipliers;
}

Result<Multipliers> IntelMultipliers(cl_device_id device, std::string_view name) {
  // The first drivers for Arc's A series have the instruction, but do not list it.
  if (Contains(name, "Arc(TM) A") || Contains(name, "Arc(TM) Pro A"))
    return Multipliers{.matrix_units = Instruction::kXmx8};
  using Extensions = std::array<char, 8192>;
  TRY_ASSIGN(const Extensions extensions, QueryOptional<Extensions>(device, CL_DEVICE_EXTENSIONS));
  if (!Contains(extensions.data(), "cl_intel_subgroup_matrix_multiply_accumulate")) return Multipliers{};
  // The instruction is for the device's smallest sub-group.
  constexpr cl_device_info kSubGroupSizes = 0x4108;
  using Sizes = std::array<size_t, 8>;
  TRY_ASSIGN(const Sizes sizes, QueryOptional<Sizes>(device, kSubGroupSizes));
  return Multipliers{.matrix_units =
                         std::ranges::count(sizes, 8) != 0 ? Instruction::kXmx8 : Instruction::kXmx16};
}

Result<Multipliers> MultipliersOf(cl_device_id device, Architecture architecture, std::string_view name,
                                  Index capability) {
  switch (architecture) {
    case Architecture::kNvidia: return NvidiaMultipliers(device, name, capability);
    case Architecture::kAmdCdna:
    case Architecture::kAmdRdna: return AmdMultipliers(name);
    case Architecture::kIntelGpu: return IntelMultipliers(device, name);
    default: return Multipliers{};
  }
}

// Here, so that no call has to read the environment.
Device WithSettings(Device device) {
  constexpr const char* kHalfSums = "CLBLAST_HALF_SUMS";
  if (const char* word = EnvironmentVariable(kHalfSums)) {
    if (IsSameWord(word, "half")) {
      device.multipliers.for_halves = Instruction::kHalfFma;
    } else if (!IsSameWord(word, "float")) {
      ComplainOfVariable(kHalfSums, "must be 'float' or 'half'");
    }
  }
  if (const char* name = EnvironmentVariable("CLBLAST_GEMM_KERNEL"))
    std::string_view(name).copy(device.forced_product.data(), device.forced_product.size() - 1);
  return device;
}

// Of a one-dimensional group.
Result<Index> MaxGroupSize(cl_device_id device) {
  using ItemSizes = std::array<size_t, 16>;  // One for each dimension, of which devices have three.
  TRY_ASSIGN(const size_t group_size, opencl::Query<size_t>(device, CL_DEVICE_MAX_WORK_GROUP_SIZE));
  TRY_ASSIGN(const ItemSizes item_sizes, opencl::Query<ItemSizes>(device, CL_DEVICE_MAX_WORK_ITEM_SIZES));
  return static_cast<Index>(std::min(group_size, item_sizes[0]));
}

}  // namespace

Result<Device> DescribeDevice(cl_device_id device) {
  TRY_ASSIGN(const Vendor vendor, VendorOf(device));
  TRY_ASSIGN(const cl_uint native_floats,
             opencl::Query<cl_uint>(device, CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT));
  TRY_ASSIGN(const ShortText name, opencl::Query<ShortText>(device, CL_DEVICE_NAME));
  TRY_ASSIGN(const Architecture architecture, ArchitectureOf(device, vendor, name.data(), native_floats));
  TRY_ASSIGN(const Index capability,
             architecture == Architecture::kNvidia ? ComputeCapability(device) : Index{0});
  TRY_ASSIGN(const Multipliers multipliers, MultipliersOf(device, architecture, name.data(), capability));
  TRY_ASSIGN(const Index max_group_size, MaxGroupSize(device));
  TRY_ASSIGN(const cl_uint units, opencl::Query<cl_uint>(device, CL_DEVICE_MAX_COMPUTE_UNITS));
  TRY_ASSIGN(const cl_ulong local_bytes, opencl::Query<cl_ulong>(device, CL_DEVICE_LOCAL_MEM_SIZE));
  const cl_uint vector_floats =
      std::bit_floor(std::clamp(native_floats, kFewestVectorFloats, kMostVectorFloats));
  return WithSettings({.vendor = vendor,
                       .architecture = architecture,
                       .compute_capability = capability,
                       .sub_group_size = SubGroupSize(architecture),
                       .compute_units = std::max<Index>(units, 1),
                       .max_group_size = max_group_size,
                       .local_bytes = static_cast<Index>(local_bytes),
                       .vector_bytes = Index{sizeof(float)} * vector_floats,
                       .vector_registers = VectorRegisters(vector_floats),
                       .multipliers = multipliers});
}

Result<bool> Supports(cl_device_id device, Precision precision) {
  if (!IsDouble(precision)) return true;
  // The native width will not do: Intel's and Apple's drivers report 1 for GPUs that have no doubles.
  TRY_ASSIGN(const auto abilities, QueryOptional<cl_device_fp_config>(device, CL_DEVICE_DOUBLE_FP_CONFIG));
  return abilities != 0;
}

Result<bool> Supports(cl_device_id device, Memory::Kind kind) {
  if (kind == Memory::Kind::kBuffer) return true;
  const bool is_svm = kind == Memory::Kind::kSvm;
  if (is_svm && opencl::SvmSetter() == nullptr) return false;
  TRY_ASSIGN(const auto abilities, QueryOptional<cl_bitfield>(
                                       device, is_svm ? opencl::kSvmCapabilities : opencl::kUsmCapabilities));
  return abilities != 0;
}

}  // namespace clblast
