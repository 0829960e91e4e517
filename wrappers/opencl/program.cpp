#include "opencl/program.hpp"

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

Result<Binary> BinaryOf(cl_program program) {
  TRY_ASSIGN(const size_t bytes, QueryWith<size_t>("clGetProgramInfo", clGetProgramInfo, program,
                                                   cl_uint{CL_PROGRAM_BINARY_SIZES}));
  Binary binary(bytes);
  unsigned char* data = binary.data();
  TRY(Check(clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof data, &data, nullptr), "clGetProgramInfo"));
  return binary;
}

Result<std::string> DeviceText(cl_device_id device, cl_device_info key) {
  return QueryText("clGetDeviceInfo", clGetDeviceInfo, device, key);
}

Result<Kernel> CreateKernel(cl_program program, const char* name) {
  return Create("clCreateKernel", clCreateKernel, program, name);
}

}  // namespace clblast::opencl
