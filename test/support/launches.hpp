// For tests of which kernels ran, and of what the library said.
#pragma once

#include <gmock/gmock.h>

#include "support/checking.hpp"

namespace harness {

// Also expects the right result.
inline std::vector<Spy::Launch> LaunchesOf(const std::string& problem) {
  Queue queue;
  Random random = SeededByTestName();
  Spy spy;
  Trial trial(ParseProblem(problem), queue, random);
  trial.spy = &spy;
  EXPECT_EQ(trial.Call(), StatusCode::kSuccess) << problem;
  EXPECT_TRUE(trial.IsRight());
  std::vector<Spy::Launch> launches;
  for (const Spy::Command& command : spy.commands) {
    if (!command.launch.kernel.empty()) launches.push_back(command.launch);
  }
  return launches;
}

// Only the CPU set has groups of one work-item.
inline bool UsesCpuSet() { return LaunchesOf("saxpy n=1000").at(0).group_size == 1; }

// Disguises the device as having this many compute units while it lasts. Caches hold the number, so they go.
class ComputeUnits {
 public:
  explicit ComputeUnits(size_t count) : usual_(std::exchange(DeviceDisguise().compute_units, count)) {
    clblast::ClearCache();
  }
  ComputeUnits(const ComputeUnits&) = delete;
  ComputeUnits& operator=(const ComputeUnits&) = delete;
  ~ComputeUnits() {
    DeviceDisguise().compute_units = usual_;
    clblast::ClearCache();
  }

 private:
  size_t usual_;
};

inline testing::Matcher<const std::string&> IsOneLine() { return testing::MatchesRegex("CLBlast: [^\n]*\n"); }

}  // namespace harness
