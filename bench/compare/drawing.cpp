#include "compare/drawing.hpp"

#include <cmath>

namespace bench {
namespace {

size_t Interpolate(Range range, double fraction) {
  const auto least = static_cast<double>(range.least);
  return std::lround(least * std::pow(static_cast<double>(range.most) / least, fraction));
}

}  // namespace

Range Range::Part(size_t index, size_t count) const {
  const auto edge = [&](size_t i) {
    return Interpolate(*this, static_cast<double>(i) / static_cast<double>(count));
  };
  return {.least = edge(index), .most = edge(index + 1)};
}

size_t Draw(Range range, harness::Random& random) {
  return Interpolate(range, static_cast<double>(random()) / static_cast<double>(harness::Random::max()));
}

std::string Setting(const std::string& key, size_t value) { return ' ' + key + '=' + std::to_string(value); }

std::string DrawChoices(const harness::Routine& routine, clblast::Precision precision,
                        harness::Random& random) {
  std::string text = BlasName(routine, precision);
  for (const harness::Parameter& parameter : routine.parameters) {
    if (parameter.kind != harness::Parameter::kEnum) continue;
    std::string_view letters = harness::ValuesOf(parameter.name).letters;
    if (letters == "ntc" && !IsComplex(precision)) letters = "nt";
    // CBLAS has one transposing value for each of the symmetric and Hermitian updates.
    if (parameter.name == "ta" && routine.Has("triangle") && routine.Has("c"))
      letters = routine.IsHermitian() ? "nc" : "nt";
    text += ' ' + parameter.name + '=' + letters[random() % letters.size()];
  }
  return text;
}

std::string DrawSides(const harness::Routine& routine, Range range, harness::Random& random) {
  std::string text;
  for (const char* side : {"m", "n", "k"}) {
    if (routine.Has(side)) text += Setting(side, Draw(range, random));
  }
  return text;
}

size_t BytesOf(const std::string& problem) {
  const harness::Problem parsed = harness::ParseProblem(problem);
  size_t bytes = 0;
  for (const harness::Parameter& operand : parsed.routine->Operands())
    bytes += RequiredBytes(parsed, operand.slot);
  return bytes;
}

}  // namespace bench
