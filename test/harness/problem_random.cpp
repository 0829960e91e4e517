// Problems drawn from a seed.
#include <algorithm>

#include "harness/problem.hpp"

namespace harness {
namespace {

size_t RandomSize(size_t largest, Random& random) {
  if (random() % 6 == 0) return Between(random, 1, std::min<size_t>(4, largest));
  const size_t size = Between(random, 1, largest);
  const size_t edge = std::array{4, 6, 8, 16, 24, 48, 64}[random() % 7];
  return size < edge || random() % 3 == 0 ? size : size / edge * edge + Between(random, 0, 2) - 1;
}

size_t RandomNumber(const Routine& routine, const Parameter& parameter, size_t largest, Random& random) {
  const std::string& key = parameter.name;
  if (parameter.kind == Parameter::kEnum)
    return ValuesOf(key).first + random() % ValuesOf(key).letters.size();
  if (key == "batch_count") return Between(random, 1, random() % 4 == 0 && !routine.Has("mode") ? 20 : 3);
  if (key == "seed") return random() % 1000;
  if (key == "least") return Between(random, 0, 2);
  if (key == "most") return 1 + RandomSize(largest, random);
  if (key == "channels" || key.starts_with("kernel_")) return Between(random, 1, 5);
  if (key.starts_with("pad_")) return Between(random, 0, 3);
  if (key.starts_with("stride_") || key.starts_with("dilation_"))
    return random() % 2 == 0 ? 1 : Between(random, 1, 3);
  const bool is_bandwidth = routine.level == '2' && key.starts_with('k');
  return RandomSize(largest, random) - (is_bandwidth ? 1 : 0);
}

// Multiples of 1/8 are exact in every precision. Zero and one take paths of their own, so they come up often.
Scalar RandomScalar(const Problem& problem, const char* name, Random& random) {
  const Parameter* parameter = problem.routine->Find(name);
  if (parameter == nullptr) return 1.0;
  if (random() % 4 == 0) return static_cast<double>(random() % 2);
  const auto eighths = [&] { return (static_cast<double>(random() % 17) - 8) / 8; };
  const bool is_complex = IsComplex(problem.precision) && parameter->kind != Parameter::kRealScalar;
  const double real = eighths();
  return {real, is_complex ? eighths() : 0.0};
}

}  // namespace

void DrawMembers(Problem& problem) {
  if (!problem.routine->IsGroup()) return;
  Random random(problem["seed"]);
  problem.members.assign(problem["batch_count"], {});
  for (Numbers& member : problem.members) {
    for (const char* side : {"m", "n", "k"})
      member[side] = Between(random, problem["least"], problem["most"]);
    for (const char* choice : {"ta", "tb"})
      member[choice] = Between(random, ValuesOf(choice).first, problem[choice]);
  }
}

void Scatter(Problem& problem, Random& random) {
  DrawMembers(problem);
  const size_t items = problem.routine->IsBatch() ? problem["batch_count"] : 1;
  problem.alphas.assign(items, RandomScalar(problem, "alpha", random));
  problem.betas.assign(items, RandomScalar(problem, "beta", random));
  for (size_t item = 1; item < items && problem.routine->HasItemArrays(); ++item) {
    problem.alphas[item] = RandomScalar(problem, "alpha", random);
    problem.betas[item] = RandomScalar(problem, "beta", random);
  }
  for (const Parameter& operand : problem.routine->Operands()) {
    size_t step = LeastStep(problem, operand.slot);
    if (operand.kind != Parameter::kPlace && random() % 3 == 0) {
      step += Between(random, 0, 3);
      if (operand.slot >= kX && random() % 3 == 0) step = 0 - step;
    }
    const size_t offset = Between(random, 0, 9);
    Place(problem, operand.slot, offset, step, Between(random, 0, 5));
    if (operand.kind == Parameter::kBatched && !problem.routine->IsGroup() && random() % 2 == 0)
      std::ranges::shuffle(problem.operands[operand.slot].offsets, random);
  }
}

Problem RandomProblem(const Routine& routine, Precision precision, size_t largest, Random& random) {
  Problem problem{&routine, precision, {}, {}, {}, {}};
  for (const Parameter& parameter : routine.parameters) {
    if (parameter.kind == Parameter::kEnum || parameter.kind == Parameter::kSize) {
      problem.numbers[parameter.name] = RandomNumber(routine, parameter, largest, random);
    }
  }
  Scatter(problem, random);
  return problem;
}

}  // namespace harness
