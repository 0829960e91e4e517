#include "support/varieties.hpp"

#include <algorithm>

#include "harness/queue.hpp"

namespace harness {

void MixTypes(Problem& problem, Mixtures mixtures, Random& random) {
  // The types of two inputs and an output. Each type is in each place, and the last is a language model's.
  constexpr std::array<std::string_view, 4> kFew{"hss", "bhb", "sbh", "bbs"};
  const std::string_view few = kFew[random() % kFew.size()];
  const bool is_any = mixtures == Mixtures::kAll || !problem.routine->Has("beta");
  size_t input = 0;
  for (const Parameter& operand : problem.routine->Operands()) {
    const char letter = operand.is_output ? few.back() : few[input++];
    const Precision type = is_any ? kMixableTypes[random() % kMixableTypes.size()]
                                  : *std::ranges::find(kMixableTypes, letter, Letter);
    if (type != problem.precision) problem.other_types[operand.slot] = type;
  }
}

std::vector<Memory> SharedKinds() {
  std::vector<Memory> kinds{Memory::kSvm, Memory::kUsm};
  std::erase_if(kinds, std::not_fn(HasMemory));
  return kinds;
}

void ShareOperands(Problem& problem, Random& random) {
  const std::vector<Memory> kinds = SharedKinds();
  const std::vector<Parameter> operands = problem.routine->Operands();
  const size_t certain = random() % operands.size();
  for (size_t i = 0; i < operands.size(); ++i) {
    if (i == certain || random() % 2 == 0)
      problem.memories[operands[i].slot] = kinds[random() % kinds.size()];
  }
}

}  // namespace harness
