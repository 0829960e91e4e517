// The floor under any OpenCL BLAS call: setting a struct and some buffers on an empty kernel, and enqueuing
// it.
#pragma once

#include "harness/queue.hpp"

namespace bench {

harness::opencl::Kernel BuildKernel(cl_context context, const std::string& source, const char* name);

class BareLaunch {
 public:
  BareLaunch(const harness::Queue& queue, std::vector<cl_mem> buffers);
  clblast::StatusCode operator()() const;

 private:
  cl_command_queue queue_;
  std::vector<cl_mem> buffers_;
  harness::opencl::Kernel kernel_;
};

}  // namespace bench
