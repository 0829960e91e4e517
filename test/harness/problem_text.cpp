// Problems to and from text.
#include <algorithm>
#include <sstream>
#include <stdexcept>

#include "harness/problem.hpp"

namespace harness {
namespace {

using Settings = std::map<std::string, std::string>;

Problem Named(const std::string& name) {
  for (const Routine& routine : WholeCatalog()) {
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
  if (!(text >> number) || text.peek() != std::char_traits<char>::eof())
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
  if (key == "least" || key == "seed") return 1;
  if (key.starts_with("pad_") || key.starts_with("stride_") || key.starts_with("dilation_") ||
      key == "batch_count")
    return 1;
  const bool is_bandwidth = routine.level == '2' && key.starts_with('k');
  return is_bandwidth || key == "channels" || key == "num_kernels" ? 16 : n;
}

std::string StepName(const Parameter& operand) {
  return operand.name + (operand.slot >= kX ? "_inc" : "_ld");
}

constexpr std::array<std::string_view, 3> kMemoryNames{"buffer", "svm", "usm"};

Memory TakeMemory(Settings& settings, const std::string& key, Memory otherwise) {
  const auto node = settings.extract(key);
  if (node.empty()) return otherwise;
  const auto position = std::ranges::find(kMemoryNames, node.mapped()) - kMemoryNames.begin();
  if (position == std::ssize(kMemoryNames)) throw std::invalid_argument(key + " must be buffer, svm or usm");
  return static_cast<Memory>(position);
}

Precision TakeType(Settings& settings, const std::string& key, Precision otherwise) {
  const auto node = settings.extract(key);
  if (node.empty()) return otherwise;
  for (const Precision type : kMixableTypes) {
    if (node.mapped() == std::string(1, Letter(type))) return type;
  }
  throw std::invalid_argument(key + " must be one of the letters hbs");
}

void TakeStorage(Settings& settings, Problem& problem) {
  const Memory of_all = TakeMemory(settings, "in", Memory::kBuffer);
  const bool mixes = problem.routine->Mixes() && std::ranges::count(kMixableTypes, problem.precision) > 0;
  for (const Parameter& operand : problem.routine->Operands()) {
    problem.memories[operand.slot] = TakeMemory(settings, operand.name + "_in", of_all);
    const Precision type =
        mixes ? TakeType(settings, operand.name + "_type", problem.precision) : problem.precision;
    if (type != problem.precision) problem.other_types[operand.slot] = type;
  }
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
    const bool may_be_zero = key.starts_with("pad_") || key == "least" || key == "seed" ||
                             (routine.level == '2' && key.starts_with('k'));
    if ((size == 0 && !may_be_zero) || size > size_t{1} << 40)
      throw std::invalid_argument(key + " is out of range");
  }
  if (problem["least"] > problem["most"]) throw std::invalid_argument("least is more than most");
  DrawMembers(problem);
  TakeStorage(settings, problem);
  // Routines that overwrite their input get factors that keep it in range however often they are repeated.
  const bool repeats_in_place = routine.ItemRoutine().Is({"Scal", "Trmm", "Trsm"});
  const size_t items = routine.IsBatch() ? problem["batch_count"] : 1;
  problem.alphas.assign(items, Take<Scalar>(settings, "alpha", repeats_in_place ? -1.0 : 0.8125));
  problem.betas.assign(items, Take<Scalar>(settings, "beta", 0.5830078125));
  // The library would turn evenly spaced offsets into a stride.
  const bool is_uneven = routine.HasItemArrays() && !routine.IsGroup() && Take(settings, "even", 0) == 0;
  for (const Parameter& operand : routine.Operands()) {
    const auto offset = Take<size_t>(settings, operand.name + "_offset", 0);
    const auto least = static_cast<std::ptrdiff_t>(LeastStep(problem, operand.slot));
    const std::ptrdiff_t step =
        operand.kind == Parameter::kPlace ? 1 : Take(settings, StepName(operand), least);
    if (operand.slot >= kX ? step == 0 : step < least)
      throw std::invalid_argument(StepName(operand) + " is too small");
    Place(problem, operand.slot, offset, step, 0);
    if (is_uneven && items > 2) ++problem.operands[operand.slot].offsets.back();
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
      if (problem.other_types.contains(parameter.slot))
        text << ' ' << key << "_type=" << Letter(problem.Type(parameter.slot));
      if (const Memory memory = problem.memories[parameter.slot]; memory != Memory::kBuffer)
        text << ' ' << key << "_in=" << kMemoryNames[static_cast<size_t>(memory)];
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
