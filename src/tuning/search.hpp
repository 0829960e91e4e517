// Timing the candidates for one group of parameters. Allocates, so call it under GuardAllocation.
#pragma once

#include <chrono>
#include <functional>
#include <vector>

#include "tuning/workload.hpp"

namespace clblast::tuning {

using Clock = std::chrono::steady_clock;

struct Search {
  const ParameterGroup& group;
  Precision precision;
  Sizes sizes;
  double fraction = 1;  // Of the candidates; outside (0, 1) it means all.
  // No candidate but the first starts unless it and the final trial are likely to end by then.
  Clock::time_point deadline = Clock::time_point::max();
  std::function<void(size_t done, size_t total)> on_progress = [](size_t, size_t) {};
};

struct Finding {
  ParameterValues best;  // The defaults, unless a candidate is clearly faster.
  double default_seconds, best_seconds;
  size_t timed = 1;     // With the defaults.
  size_t rejected = 0;  // These failed to run, or gave another result than the defaults.
};

// Without the defaults, and shuffled: a search that is cut short then still samples the whole space.
std::vector<ParameterValues> CandidatesOf(const ParameterGroup& group, const Device& device,
                                          Precision precision);

Result<Finding> FindBest(const Execution& execution, const Search& search);

}  // namespace clblast::tuning
