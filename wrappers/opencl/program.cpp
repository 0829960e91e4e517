#include "opencl/program.hpp"

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "opencl/queries.hpp"

namespace clblast::opencl {
namespace {

template <typename Function, typename... Keys>
Result<std::string> QueryText(const char* name, Function get_info, Keys... keys) {
  size_t bytes = 0;
  TRY(Check(get_info(keys..., 0, nullptr, &bytes), name));
  std::string text(bytes, '\0');
  TRY(Check(get_info(keys..., bytes, text.data(), nullptr), name));
  return std::string(text.c_str());  // NOLINT(readability-redundant-string-cstr): drops the terminator.
}

// A property with one value for each of the program's devices.
template <typename T>
Status QueryEach(cl_program program, cl_program_info key, std::vector<T>& values) {
  // NOLINTNEXTLINE(bugprone-sizeof-expression): T may be a pointer, and the pointer's size is meant.
  return Check(clGetProgramInfo(program, key, values.size() * sizeof(T), values.data(), nullptr),
               "clGetProgramInfo");
}

}  // namespace

Result<Program> CreateProgram(cl_context context, const std::string& source) {
  const char* text = source.c_str();
  return Create("clCreateProgramWithSource", clCreateProgramWithSource, context, 1U, &text, nullptr);
}

Result<Program> CreateProgram(cl_context context, cl_device_id device, const Binary& binary) {
  const size_t bytes = binary.size();
  const unsigned char* data = binary.data();
  return Create("clCreateProgramWithBinary", clCreateProgramWithBinary, context, 1U, &device, &bytes, &data,
                nullptr);
}

Status Build(cl_program program, cl_device_id device, const std::string& options) {
  return Check(clBuildProgram(program, 1, &device, options.c_str(), nullptr, nullptr), "clBuildProgram");
}

Result<std::string> BuildLog(cl_program program, cl_device_id device) {
  return QueryText("clGetProgramBuildInfo", clGetProgramBuildInfo, program, device,
                   cl_uint{CL_PROGRAM_BUILD_LOG});
}

Result<Binary> BinaryOf(cl_program program, cl_device_id device) {
  TRY_ASSIGN(const cl_uint count, QueryWith<cl_uint>("clGetProgramInfo", clGetProgramInfo, program,
                                                     cl_uint{CL_PROGRAM_NUM_DEVICES}));
  std::vector<cl_device_id> devices(count);
  std::vector<size_t> sizes(count);
  TRY(QueryEach(program, CL_PROGRAM_DEVICES, devices));
  TRY(QueryEach(program, CL_PROGRAM_BINARY_SIZES, sizes));
  // Every device gets room, since not every driver skips the null pointers that it should.
  std::vector<Binary> binaries(sizes.begin(), sizes.end());
  std::vector<unsigned char*> targets;
  for (Binary& binary : binaries) targets.push_back(binary.data());
  TRY(QueryEach(program, CL_PROGRAM_BINARIES, targets));
  // A driver may list a sub-device's parent in its place.
  const size_t position =
      count == 1 ? 0 : std::find(devices.begin(), devices.end(), device) - devices.begin();
  return position < count ? std::move(binaries[position]) : Binary();
}

Result<std::string> PlatformText(cl_platform_id platform, cl_platform_info key) {
  return QueryText("clGetPlatformInfo", clGetPlatformInfo, platform, key);
}

Result<std::string> DeviceText(cl_device_id device, cl_device_info key) {
  return QueryText("clGetDeviceInfo", clGetDeviceInfo, device, key);
}

Result<Kernel> CreateKernel(cl_program program, const char* name) {
  return Create("clCreateKernel", clCreateKernel, program, name);
}

}  // namespace clblast::opencl
