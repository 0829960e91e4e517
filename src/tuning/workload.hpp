// A call that exercises one kernel, on data of its own. Allocates.
#pragma once

#include <vector>

#include "runtime/call.hpp"

namespace clblast::tuning {

struct Sizes {
  size_t m = 1, n = 1, k = 1;
};

class Workload {
 public:
  // It runs on a queue of its own, so that nothing of the caller's is timed or reordered.
  static Result<Workload> Create(cl_context context, cl_device_id device, Precision precision,
                                 std::string_view kernel, Sizes sizes);

  // The inputs are small whole numbers, so every order of summing gives exactly the same output.
  Result<std::vector<double>> Output(const Parameters& parameters);

  Result<double> SecondsPerCall(const Parameters& parameters, size_t calls);

 private:
  Status Enqueue(Parameters parameters);
  Status Run(Call& call) const;

  Precision precision_ = Precision::kAny;
  std::string_view kernel_;
  Sizes sizes_;
  opencl::Queue queue_;
  opencl::Buffer a_, b_, c_;
  std::vector<char> initial_c_;
};

}  // namespace clblast::tuning
