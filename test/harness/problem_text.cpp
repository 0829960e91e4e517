// Problems to and from text.
#include <sstream>
#include <stdexcept>

#include "harness/problem.hpp"

namespace harness {
namespace {

using Settings = std::map<std::string, std::string>;

Problem Named(const std::string& name) {
  for (const Routine& routine : Catalog()) {
    for (const Precision precision : routine.precisions) {
      if (BlasName(routine, precision) == name) return {&routine, precision, {}, {}, {}, {}};
    }
  }
  throw std::invalid_argument("no routine is called '" + name + "'; use names like sgemm or zaxpyBatched");
}

template <typename Number>
Number Take(Settings& settings, const std::string& key, Number otherwise) {
  const auto node = settings.extract(key);
  if (node.empty()) return otherwise;
  std::istringstream text(node.mapped());
  Number number{};
  if (!(text >> number) || !text.eof())
    throw std::invalid_argument(key + " must be a number, not '" + node.mapped() + "'");
  return number;
}

size_t TakeEnum(Settings& settings, const std::string& key) {
  const EnumValues values = ValuesOf(key);
  const auto node = settings.extract(key);
  if (node.empty()) return values.first + (key == "layout" ? 1 : 0);
  const size_t choice = node.mapped().size() == 1 ? values.letters.find(node.mapped()) : std::string::npos;
  if (choice == std::string::npos)
    throw std::invalid_argument(key + " must be one of the letters " + std::string(values.letters));
  return values.first + choice;
}

size_t DefaultSize(const Routine& routine, const std::string& key, size_t n) {
  if (key.starts_with("kernel_")) return 3;
  if (key.starts_with("pad_") || key.starts_with("stride_") || key.starts_with("dilation_") ||
      key == "batch_count")
    return 1;
  const bool is_bandwidth = routine.level == '2' && key.starts_with('k');
  return is_bandwidth || key == "channels" || key == "num_kernels" ? 16 : n;
}

std::string StepName(const Parameter& operand) {
  return operand.name + (operand.slot >= kX ? "_inc" : "_ld");
}

}  // namespace

Problem ParseProblem(const std::string& text) {
  std::istringstream words(text);
  std::string name;
  words >> name;
  Problem problem = Named(name);
  const Routine& routine = *problem.routine;
  Settings settings;
  for (std::string word; words >> word;) {
    const size_t equals = word.find('=');
    if (equals == std::string::npos)
      throw std::invalid_argument("'" + word + "' is not of the form key=value");
    settings[word.substr(0, equals)] = word.substr(equals + 1);
  }

  const auto n = Take<size_t>(settings, "n", 16);
  for (const Parameter& parameter : routine.parameters) {
    const std::string& key = parameter.name;
    if (parameter.kind == Parameter::kEnum) problem.numbers[key] = TakeEnum(settings, key);
    if (parameter.kind != Parameter::kSize) continue;
    const size_t size = problem.numbers[key] = Take(settings, key, DefaultSize(routine, key, n));
    const bool may_be_zero = key.starts_with("pad_") || (routine.level == '2' && key.starts_with('k'));
    if ((size == 0 && !may_be_zero) || size > size_t{1} << 40)
      throw std::invalid_argument(key + " is out of range");
  }
  // Routines that overwrite their input get factors that keep it in range however often they are repeated.
  const bool repeats_in_place = routine.Is({"Scal", "Trmm", "Trsm"});
  const size_t items = routine.name.ends_with("Batched") ? problem["batch_count"] : 1;
  problem.alphas.assign(items, Take(settings, "alpha", repeats_in_place ? -1.0 : 0.8125));
  problem.betas.assign(items, Take(settings, "beta", 0.5830078125));
  for (const Parameter& operand : routine.Operands()) {
    const auto offset = Take<size_t>(settings, operand.name + "_offset", 0);
    const auto least = static_cast<std::ptrdiff_t>(LeastStep(problem, operand.slot));
    const std::ptrdiff_t step =
        operand.kind == Parameter::kPlace ? 1 : Take(settings, StepName(operand), least);
    if (operand.slot >= kX ? step == 0 : step < least)
      throw std::invalid_argument(StepName(operand) + " is too small");
    Place(problem, operand.slot, offset, step, 0);
  }
  if (!settings.empty()) throw std::invalid_argument(name + " takes no '" + settings.begin()->first + "'");
  return problem;
}

std::string Describe(const Problem& problem) {
  std::ostringstream text;
  text << BlasName(*problem.routine, problem.precision);
  for (const Parameter& parameter : problem.routine->parameters) {
    const std::string& key = parameter.name;
    if (parameter.is_operand()) {
      const Placement& placement = problem.operands[parameter.slot];
      text << ' ' << key << "_offset=" << placement.offset;
      if (parameter.kind != Parameter::kPlace)
        text << ' ' << StepName(parameter) << '=' << static_cast<std::ptrdiff_t>(placement.step);
    } else if (key == "alpha" || key == "beta") {
      text << ' ' << key << '=' << (key == "alpha" ? problem.alphas : problem.betas).front();
    } else if (const EnumValues values = ValuesOf(key);
               parameter.kind == Parameter::kEnum && problem[key] - values.first < values.letters.size()) {
      text << ' ' << key << '=' << values.letters[problem[key] - values.first];
    } else {
      text << ' ' << key << '=' << problem[key];
    }
  }
  return text.str();
}

}  // namespace harness
