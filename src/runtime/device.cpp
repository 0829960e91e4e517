#include "runtime/device.hpp"

#include <strings.h>

#include <algorithm>
#include <array>
#include <bit>

#include "opencl/queries.hpp"
#include "runtime/log.hpp"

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

Result<bool> UsesGpuKernels(cl_device_id device) {
  if (const char* forced = EnvironmentVariable("CLBLAST_KERNELS")) {
    const bool is_gpu = strcasecmp(forced, "gpu") == 0;
    if (is_gpu || strcasecmp(forced, "cpu") == 0) return is_gpu;
    return Fail(StatusCode::kInvalidValue, "CLBLAST_KERNELS", "must be 'cpu' or 'gpu'");
  }
  TRY_ASSIGN(const auto type, opencl::Query<cl_device_type>(device, CL_DEVICE_TYPE));
  // Simulators claim every type.
  return (type & CL_DEVICE_TYPE_CPU) == 0 || (type & CL_DEVICE_TYPE_GPU) != 0;
}

}  // namespace

Result<Device> DescribeDevice(cl_device_id device) {
  TRY_ASSIGN(const bool uses_gpu_kernels, UsesGpuKernels(device));
  TRY_ASSIGN(const size_t group_size, opencl::Query<size_t>(device, CL_DEVICE_MAX_WORK_GROUP_SIZE));
  TRY_ASSIGN(const auto item_sizes,
             opencl::Query<std::array<size_t, 16>>(device, CL_DEVICE_MAX_WORK_ITEM_SIZES));
  TRY_ASSIGN(const cl_uint units, opencl::Query<cl_uint>(device, CL_DEVICE_MAX_COMPUTE_UNITS));
  TRY_ASSIGN(const cl_ulong local_bytes, opencl::Query<cl_ulong>(device, CL_DEVICE_LOCAL_MEM_SIZE));
  TRY_ASSIGN(const cl_uint floats, opencl::Query<cl_uint>(device, CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT));
  const Index vector_bytes = Index{4} * std::bit_floor(std::clamp(floats, 4U, 16U));
  return Device{.uses_gpu_kernels = uses_gpu_kernels,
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
