#include "common/bare_launch.hpp"

namespace bench {

harness::opencl::Kernel BuildKernel(cl_context context, const std::string& source, const char* name) {
  const char* text = source.c_str();
  cl_int code = CL_SUCCESS;
  const harness::opencl::Program program(clCreateProgramWithSource(context, 1, &text, nullptr, &code));
  harness::Require(code, "clCreateProgramWithSource");
  harness::Require(clBuildProgram(program.get(), 0, nullptr, "", nullptr, nullptr), "clBuildProgram");
  harness::opencl::Kernel kernel(clCreateKernel(program.get(), name, &code));
  harness::Require(code, "clCreateKernel");
  return kernel;
}

BareLaunch::BareLaunch(const harness::Queue& queue, std::vector<cl_mem> buffers)
    : queue_(queue.get()), buffers_(std::move(buffers)) {
  std::string source = "typedef struct { long words[8]; } Arguments; kernel void empty(Arguments arguments";
  for (size_t i = 0; i < buffers_.size(); ++i) source += ", global float* buffer" + std::to_string(i);
  kernel_ = BuildKernel(queue.context(), source + ") {}", "empty");
}

clblast::StatusCode BareLaunch::operator()() const {
  const std::array<cl_long, 8> arguments{};
  cl_int code = clSetKernelArg(kernel_.get(), 0, sizeof arguments, &arguments);
  for (cl_uint i = 0; i < buffers_.size() && code == CL_SUCCESS; ++i)
    code = clSetKernelArg(kernel_.get(), i + 1, sizeof(cl_mem), &buffers_[i]);
  const size_t one = 1;
  if (code == CL_SUCCESS)
    code = clEnqueueNDRangeKernel(queue_, kernel_.get(), 1, nullptr, &one, &one, 0, nullptr, nullptr);
  return static_cast<clblast::StatusCode>(code);
}

}  // namespace bench
