// The value tests for platforms that the harness does not run on. It runs here, on either side of `replay`:
//   examiner set CALLS PATTERN      writes seeded random problems for the routines that match, and prints
//   their names examiner mark RESULTS PATTERN   compares what came back with reference BLAS
#include <iostream>
#include <regex>

#include "harness/reference.hpp"
#include "portable/call_file.hpp"

namespace portable {
namespace {

using harness::Parameter;
using harness::Precision;
using harness::Problem;
using harness::Routine;

static_assert(kBuffersPerCall == harness::kSlotCount);

constexpr size_t kSmallProblems = 12, kLargeProblems = 2;
constexpr size_t kSmallSize = 40;

// Enough to be shared between cores, and to need several blocks.
size_t LargeSize(const Routine& routine) {
  constexpr size_t kVector = 60000, kLevel2 = 500, kProduct = 200, kItemOrImage = 50;
  if (routine.Has("mode") || routine.Is({"GemmBatched", "GemmStridedBatched"})) return kItemOrImage;
  if (routine.level == '2' || routine.name == "Omatcopy") return kLevel2;
  return routine.level == '3' ? kProduct : kVector;
}

// The same problems each time, whichever others the pattern picks.
template <typename Visit>
void ForEachProblem(const std::regex& pattern, const Visit& visit) {
  for (const Routine& routine : harness::Catalog()) {
    for (const Precision precision : routine.precisions) {
      const std::string name = harness::BlasName(routine, precision);
      if (!std::regex_match(name, pattern)) continue;
      std::seed_seq seed(name.begin(), name.end());
      harness::Random random(seed);
      for (size_t i = 0; i < kSmallProblems + kLargeProblems; ++i) {
        const size_t largest = i < kSmallProblems ? kSmallSize : LargeSize(routine);
        const Problem problem = harness::RandomProblem(routine, precision, largest, random);
        visit(problem, harness::MakeData(problem, random));
      }
    }
  }
}

std::string CName(const Problem& problem) {
  std::string name = harness::BlasName(*problem.routine, problem.precision);
  char& letter = name[problem.routine->IsSearch() ? 1 : 0];
  letter = static_cast<char>(std::toupper(letter));
  return "CLBlast" + name;
}

Field Scalars(const Problem& problem, const Parameter& parameter) {
  const auto& values = parameter.name == "alpha" ? problem.alphas : problem.betas;
  const size_t count = parameter.kind == Parameter::kScalarArray ? values.size() : 1;
  Precision precision = problem.precision;
  if (parameter.kind == Parameter::kRealScalar) {
    precision = IsDouble(precision) ? Precision::kDouble : Precision::kSingle;
  }
  harness::Array array(precision, count * StoredBytes(precision));
  for (size_t i = 0; i < count; ++i) array.Set(i, values[i]);
  array.bytes.resize(count * StoredBytes(precision));
  return array.bytes;
}

void WriteOperand(std::ostream& file, const Parameter& parameter, const harness::Placement& placement) {
  WriteField(file, FieldOf(parameter.slot));
  WriteField(file,
             parameter.kind == Parameter::kBatched ? FieldOf(placement.offsets) : FieldOf(placement.offset));
  if (parameter.kind != Parameter::kPlace) WriteField(file, FieldOf(placement.step));
  if (parameter.kind == Parameter::kStrided) WriteField(file, FieldOf(placement.stride));
}

void Set(const char* path, const std::regex& pattern) {
  std::ofstream file(path, std::ios::binary);
  ForEachProblem(pattern, [&](const Problem& problem, const harness::Data& data) {
    const std::string name = CName(problem);
    std::cout << name << '\n';
    WriteField(file, {name.begin(), name.end()});
    for (const harness::Array& array : data) WriteField(file, array.bytes);
    for (const Parameter& parameter : problem.routine->parameters) {
      if (parameter.is_operand()) {
        WriteOperand(file, parameter, problem.operands[parameter.slot]);
      } else if (parameter.kind == Parameter::kEnum || parameter.kind == Parameter::kSize) {
        WriteField(file, FieldOf(problem[parameter.name]));
      } else {
        WriteField(file, Scalars(problem, parameter));
      }
    }
  });
}

bool Mark(const char* path, const std::regex& pattern) {
  std::ifstream file(path, std::ios::binary);
  const harness::Library reference(REFERENCE_BLAS_FILE);
  size_t right = 0, wrong = 0;
  ForEachProblem(pattern, [&](const Problem& problem, const harness::Data& before) {
    const auto status = ValueOf<std::int64_t>(ReadField(file));
    harness::Data after = before;
    for (harness::Array& array : after) array.bytes = ReadField(file);
    const std::optional<std::string> mistake =
        status != 0
            ? "status " + std::to_string(status)
            : harness::FindMistake(problem, before, after, harness::Expected(problem, before, reference));
    if (mistake) std::cout << harness::Describe(problem) << ": " << *mistake << '\n';
    ++(mistake ? wrong : right);
  });
  std::cout << right << " right, " << wrong << " wrong\n";
  return right > 0 && wrong == 0;
}

}  // namespace
}  // namespace portable

int main(int count, char** words) try {
  if (count != 4) throw std::invalid_argument("usage: examiner set|mark FILE PATTERN");
  const std::regex pattern(words[3]);
  if (std::string_view(words[1]) == "mark") return portable::Mark(words[2], pattern) ? 0 : 1;
  portable::Set(words[2], pattern);
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
