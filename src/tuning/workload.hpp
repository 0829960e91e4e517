// A call that exercises one group of parameters, on data of its own. Allocates.
#pragma once

#include <vector>

#include "runtime/call.hpp"

namespace clblast::tuning {

struct Sizes {
  size_t m = 1, n = 1, k = 1;
  size_t batch_count = 1;
};

inline Sizes SizesOf(const Exercise& exercise) {
  return {.m = exercise.m, .n = exercise.n, .k = exercise.k, .batch_count = exercise.batch_count};
}

// Refuses empty operands, and sizes that no operand of up to 1 GiB has.
Status CheckSizes(Sizes sizes);

class Workload {
 public:
  // It runs on a queue of its own, so that nothing of the caller's is timed or reordered.
  static Result<Workload> Create(cl_context context, cl_device_id device, Precision precision,
                                 const ParameterGroup& group, Sizes sizes);

  // The inputs are small whole numbers, so every order of summing gives exactly the same output.
  Result<std::vector<double>> Output(const ParameterValues& parameters);

  Result<double> SecondsPerCall(const ParameterValues& parameters, size_t calls);

 private:
  Status Enqueue(const ParameterValues& parameters);
  Status Run(Call& call) const;

  Precision precision_ = Precision::kAny;
  const ParameterGroup* group_ = nullptr;
  cl_context context_ = nullptr;
  Sizes sizes_;
  opencl::Queue queue_;
  opencl::Buffer a_, b_, c_;
  std::vector<char> initial_c_;
};

}  // namespace clblast::tuning
