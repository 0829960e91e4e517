// For what a process decides once, or cannot undo: the test's body runs in a fresh copy of this program.
#pragma once

#include <gmock/gmock.h>

#include <map>

namespace harness {

// Passes if no assertion in `body` fails, and what it wrote on stderr matches.
template <typename Body>
void InChild(const std::map<std::string, std::string>& environment,
             const testing::Matcher<const std::string&>& errors, const Body& body) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  const auto run = [&] {
    for (const auto& [name, value] : environment) setenv(name.c_str(), value.c_str(), 1);
    body();
    const testing::TestResult& result = *testing::UnitTest::GetInstance()->current_test_info()->result();
    for (int i = 0; i < result.total_part_count(); ++i) std::cerr << result.GetTestPartResult(i);
    std::_Exit(result.Failed() ? 1 : 0);
  };
  EXPECT_EXIT(run(), testing::ExitedWithCode(0), errors);
}

}  // namespace harness
