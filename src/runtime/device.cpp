#include "runtime/device.hpp"

#include <algorithm>
#include <bit>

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

}  // namespace

Result<Device> DescribeDevice(cl_device_id device) {
  TRY_ASSIGN(const cl_uint units, opencl::Query<cl_uint>(device, CL_DEVICE_MAX_COMPUTE_UNITS));
  TRY_ASSIGN(const cl_ulong local_bytes, opencl::Query<cl_ulong>(device, CL_DEVICE_LOCAL_MEM_SIZE));
  TRY_ASSIGN(const cl_uint floats, opencl::Query<cl_uint>(device, CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT));
  const Index vector_bytes = Index{4} * std::bit_floor(std::clamp(floats, 4U, 16U));
  return Device{.compute_units = std::max(units, 1U),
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
