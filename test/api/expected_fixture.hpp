// What the tests of clblast_expected.h share.
#pragma once

#include <gmock/gmock.h>

#include "clblast_expected.h"
#include "support/direct.hpp"

namespace harness {

namespace linalg = clblast::linalg;
using linalg::operand;
using linalg::triangle;
using Vector = linalg::vector_view<float>;
using Matrix = linalg::matrix_view<float>;

inline testing::AssertionResult Succeeds(const linalg::result& result) {
  const auto done = result.and_then([](const linalg::event& event) { return event.wait(); });
  return done ? testing::AssertionSuccess() : testing::AssertionFailure() << done.error().message();
}

inline void ExpectRefused(const linalg::result& result, StatusCode status, operand culprit,
                          const std::string& message, std::optional<size_t> item = std::nullopt) {
  ASSERT_FALSE(result) << message;
  EXPECT_EQ(result.error().message(), message);
  EXPECT_EQ(result.error().status(), status) << message;
  EXPECT_EQ(result.error().operand(), culprit) << message;
  EXPECT_EQ(result.error().item(), item) << message;
  EXPECT_FALSE(result.error().may_have_written()) << message;
}

class ExpectedHeader : public DirectCalls {
 protected:
  template <typename T>
  static linalg::device_ptr<T> At(const Values<T>& values, size_t offset = 0) {
    return {values, offset};
  }

  cl_command_queue on_ = queue_.get();
};

}  // namespace harness
