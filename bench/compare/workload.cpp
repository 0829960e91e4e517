#include "compare/workload.hpp"

#include <algorithm>

#include "harness/reference.hpp"

namespace bench {

Workload::Workload(std::string problem_text, const harness::Library& judge)
    : text(std::move(problem_text)), problem(harness::ParseProblem(text)) {
  harness::Random random(1);  // NOLINT(cert-msc32-c,cert-msc51-cpp)
  before = MakeData(problem, random, /*is_steady=*/true);
  for (const harness::Parameter& operand : problem.routine->Operands()) {
    if (operand.is_output) outputs[operand.slot] = before[operand.slot];
  }
  expected = Expected(problem, before, judge);
}

std::optional<std::string> Workload::MistakeIn(const harness::Data& after) const {
  return FindMistake(problem, before, after, expected);
}

std::optional<std::string> Workload::MistakeIn(const harness::HostPointers& operands) const {
  harness::Data after = before;
  for (size_t slot = 0; slot < operands.size(); ++slot)
    std::copy_n(operands[slot], after[slot].bytes.size(), after[slot].bytes.begin());
  return MistakeIn(after);
}

void Workload::Restore(const harness::HostPointers& operands) const {
  for (size_t slot = 0; slot < operands.size(); ++slot)
    std::ranges::copy(outputs[slot].bytes, operands[slot]);
}

}  // namespace bench
