// What the tests of the CBLAS share. Unless a test's child says otherwise, CLBLAST_OFFLOAD is `always`.
#pragma once

#include "clblast_c.h"
#include "clblast_netlib_c.h"
#include "support/checking.hpp"
#include "support/child.hpp"

namespace harness {

using Floats = std::vector<float>;

// The latest call of cblas_xerbla, such as "cblas_sgemm 9".
extern std::string last_complaint;

// Also fails if the call changed anything without launching a kernel. `spy` sees the call.
testing::AssertionResult CblasComputesRight(Problem problem, Random& random, Spy& spy);
testing::AssertionResult CblasComputesRight(const Problem& problem, Random& random);

std::vector<Typed> CblasRoutines();

template <typename Calls>
size_t CountLaunches(Spy& spy, Calls&& calls) {
  spy.Watch([&] {
    calls();
    return StatusCode::kSuccess;
  });
  return spy.calls.contains("clEnqueueNDRangeKernel") ? spy.calls.at("clEnqueueNDRangeKernel") : 0;
}

template <typename Calls>
size_t CountLaunches(Calls&& calls) {
  Spy spy;
  return CountLaunches(spy, calls);
}

}  // namespace harness
