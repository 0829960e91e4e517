// A fixture for tests that call the public headers with literal values.
#pragma once

#include <cmath>

#include "clblast.h"
#include "clblast_c.h"
#include "support/checking.hpp"

namespace harness {

using clblast::Complex;
using clblast::DoubleComplex;
using Floats = std::vector<float>;

inline constexpr auto kColMajor = clblast::Layout::kColMajor;
inline constexpr auto kRowMajor = clblast::Layout::kRowMajor;
inline constexpr auto kNo = clblast::Transpose::kNo;
inline constexpr auto kYes = clblast::Transpose::kYes;
inline constexpr auto kLower = clblast::Triangle::kLower;
inline constexpr auto kUpper = clblast::Triangle::kUpper;
inline constexpr auto kLeft = clblast::Side::kLeft;
inline constexpr auto kRight = clblast::Side::kRight;
inline constexpr auto kNonUnit = clblast::Diagonal::kNonUnit;
inline constexpr auto kSuccess = StatusCode::kSuccess;
inline constexpr auto kInvalidValue = StatusCode::kInvalidValue;

class DirectCalls : public testing::Test {
 protected:
  template <typename T = float>
  Values<T> Buffer(const std::vector<T>& values) {
    return {queue_, values};
  }

  // Runs one of the routines that take (n, result, x), over all of x.
  template <typename Result, typename T>
  Result Reduced(decltype(clblast::Sum<T>)* routine, const std::vector<T>& x, size_t inc = 1) {
    const Values<Result> result = Buffer<Result>({Result{}});
    EXPECT_EQ(routine((x.size() - 1) / inc + 1, result, 0, Buffer(x), 0, inc, q_, nullptr), kSuccess);
    return result.Read()[0];
  }

  Queue queue_;
  cl_command_queue* q_ = queue_.pointer();
};

}  // namespace harness
