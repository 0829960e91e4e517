// A problem with its data and its right result.
#pragma once

#include "harness/library.hpp"

namespace bench {

struct Workload {
  // `problem_text` is as harness::ParseProblem reads it. Every run gets the same data.
  Workload(std::string problem_text, const harness::Library& judge);

  [[nodiscard]] std::optional<std::string> MistakeIn(const harness::Data& after) const;
  [[nodiscard]] std::optional<std::string> MistakeIn(const harness::HostPointers& operands) const;
  void Restore(const harness::HostPointers& operands) const;

  std::string text;
  harness::Problem problem;
  harness::Data before;
  harness::Data outputs;  // Of `before`, what a call may write, and so what must be put back between turns.
  harness::Data expected;
};

}  // namespace bench
