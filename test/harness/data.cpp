#include "harness/data.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <sstream>

#include "clblast_expected_c.h"

namespace harness {
namespace {

constexpr size_t kGuardBytes = 160;

template <typename T>
T Read(const std::vector<char>& bytes, size_t position) {
  T value;
  std::memcpy(&value, &bytes.at((position + 1) * sizeof value - 1) + 1 - sizeof value, sizeof value);
  return value;
}

template <typename T>
void Write(std::vector<char>& bytes, size_t position, T value) {
  std::memcpy(&bytes.at((position + 1) * sizeof value - 1) + 1 - sizeof value, &value, sizeof value);
}

double Uniform(Random& random) { return static_cast<double>(random() >> 11) * 0x1p-52 - 1; }

// The distance between the halves, bfloat16s or floats of this magnitude.
double Spacing(Precision type, double magnitude) {
  struct Format {
    int fraction_bits, least_exponent;
  };
  Format format{.fraction_bits = 23, .least_exponent = -126};
  if (type == clblast::kBfloat16) format.fraction_bits = 7;
  if (type == Precision::kHalf) format = {.fraction_bits = 10, .least_exponent = -14};
  return std::ldexp(1.0, std::max(std::ilogb(magnitude), format.least_exponent) - format.fraction_bits);
}

// To the nearest, ties to even. It must be in range.
double Rounded(Precision type, double value) {
  const double spacing = Spacing(type, value);
  return std::nearbyint(value / spacing) * spacing;
}

// Whether each output is one input or scalar, in the output's type.
bool OnlyMoves(const Problem& problem) {
  const Routine& r = *problem.routine;
  return r.Is({"Copy", "Swap", "Im2col", "Fill", "FillMatrix"}) ||
         (r.name == "Omatcopy" && problem.alphas[0] == 1.0);
}

// Whether BLAS promises not to read this operand, given the scalars.
bool IsUnread(const Problem& problem, const Parameter& operand, size_t item) {
  const Routine& r = problem.routine->ItemRoutine();
  if (r.Is({"Scal", "Rot"})) return false;
  const bool has_zero_alpha = r.Has("alpha") && problem.alphas[item] == 0.0;
  if (!operand.is_output || r.Is({"Trmm", "Trsm"})) return has_zero_alpha;
  return r.Has("beta")
             ? problem.betas[item] == 0.0
             : r.IsReduction() || r.Is({"Copy", "Omatcopy", "Im2col", "Convgemm", "Fill", "FillMatrix"});
}

void Fill(const Problem& problem, const Parameter& operand, bool is_steady, Random& random, Array& array) {
  const Routine& r = *problem.routine;
  if (r.IsReduction() && operand.is_output) return;
  const bool is_hermitian = r.IsHermitian() && operand.slot == (r.Is({"Herk", "Her2k"}) ? kC : kA);
  // A dominant diagonal keeps a solve well conditioned.
  const bool is_dominant = operand.slot == kA && (r.IsSolve() || (is_steady && r.Has("diagonal")));
  const double off_diagonal = (is_steady ? 0x1p-5 : 0.5) / static_cast<double>(Depth(problem));
  // Coarse values make ties for a search to break.
  const bool is_coarse = r.IsSearch() && !is_steady;
  const Precision output_type = OutputType(problem);
  // Numbers halfway between two of the output's show which way a conversion rounds.
  const bool has_ties =
      OnlyMoves(problem) && IsNarrow(output_type) && output_type != problem.Type(operand.slot);
  const bool is_complex = IsComplex(problem.precision);
  std::vector<bool> is_unread;
  for (size_t item = 0; item < problem.items(); ++item) {
    const bool is_like_the_last = item > 0 && problem.alphas[item] == problem.alphas[item - 1] &&
                                  problem.betas[item] == problem.betas[item - 1];
    is_unread.push_back(is_like_the_last ? is_unread.back() : IsUnread(problem, operand, item));
  }

  ForEachElement(problem, operand.slot, [&](const Element& element) {
    if (is_unread[element.item]) return;
    const double real = Uniform(random);
    Scalar value(real, is_complex ? Uniform(random) : 0);
    if (has_ties && random() % 2 == 0) value = Rounded(output_type, real) + Spacing(output_type, real) / 2;
    const bool is_diagonal = element.row == element.col;
    if (is_coarse) value = Scalar(std::round(value.real() * 64), std::round(value.imag() * 64));
    if (is_dominant && !is_diagonal) value *= off_diagonal;
    if (is_dominant && is_diagonal) value = is_steady ? 1.0 : value + std::copysign(1.0, real);
    if (is_hermitian && is_diagonal) value.imag(is_steady ? 0 : NAN);
    array.Set(element.position, value);
  });
  if (r.name != "Rotm" || operand.slot != kZ) return;
  size_t at = problem.operands[kZ].offset;
  if (is_steady) {
    // A true rotation: the flag -2 would leave nothing to time.
    for (const double number : {-1.0, 0.6, -0.8, 0.8, 0.6}) array.Set(at++, number);
  } else {
    array.Set(at, static_cast<double>(random() % 4) - 2);
  }
}

// The inputs are of size 1, so a sum of `depth` products errs by a few units of roundoff for each of them.
// For halves and bfloat16s that is a float's roundoff, and storing the result may round once more.
struct Tolerance {
  double absolute = 0;
  double relative = 0;
  std::optional<Precision> narrow_type = std::nullopt;

  [[nodiscard]] bool Accepts(double got, double wanted) const {
    if (std::isnan(wanted)) return std::isnan(got);
    if (got == wanted) return true;
    const double error = absolute + relative * std::abs(wanted);
    if (!narrow_type) return std::abs(got - wanted) <= error;
    return Rounded(*narrow_type, wanted - error) <= got && got <= Rounded(*narrow_type, wanted + error);
  }
};

Tolerance ToleranceOf(const Problem& problem) {
  Tolerance tolerance;
  if (IsNarrow(OutputType(problem))) tolerance.narrow_type = OutputType(problem);
  if (OnlyMoves(problem)) return tolerance;
  const double roundoff = IsDouble(problem.precision) ? 0x1p-53 : 0x1p-24;
  const auto depth = static_cast<double>(Depth(problem));
  if (problem.routine->name == "Nrm2") {
    tolerance.relative = (4 + std::sqrt(depth)) * roundoff;
  } else {
    tolerance.absolute = 8 * (depth + 2) * roundoff;
    tolerance.relative = std::sqrt(depth) * roundoff;
  }
  return tolerance;
}

}  // namespace

Array::Array(Precision precision, size_t size) : bytes((size + 15) / 16 * 16), precision_(precision) {
  std::uint64_t pattern = IsDouble(precision) ? 0x7FF0000000000ABC : 0x7F800ABC7F800ABC;
  if (precision == Precision::kHalf) pattern = 0x7C557C557C557C55;
  if (precision == clblast::kBfloat16) pattern = 0x7F957F957F957F95;
  for (size_t i = 0; i < bytes.size() / sizeof pattern; ++i) Write(bytes, i, pattern);
}

Scalar Array::Get(size_t position) const {
  if (precision_ == clblast::kBfloat16)
    return clblast_expected_bfloat16_to_float(Read<std::uint16_t>(bytes, position));
  switch (precision_) {
    case Precision::kHalf: return HalfToFloat(Read<half>(bytes, position));
    case Precision::kSingle: return Read<float>(bytes, position);
    case Precision::kDouble: return Read<double>(bytes, position);
    case Precision::kComplexSingle: return Read<clblast::Complex>(bytes, position);
    default: return Read<Scalar>(bytes, position);
  }
}

void Array::Set(size_t position, Scalar value) {
  if (precision_ == clblast::kBfloat16)
    return Write(bytes, position, clblast_expected_float_to_bfloat16(static_cast<float>(value.real())));
  switch (precision_) {
    case Precision::kHalf: return Write(bytes, position, FloatToHalf(static_cast<float>(value.real())));
    case Precision::kSingle: return Write(bytes, position, static_cast<float>(value.real()));
    case Precision::kDouble: return Write(bytes, position, value.real());
    case Precision::kComplexSingle: return Write(bytes, position, clblast::Complex(value));
    default: return Write(bytes, position, value);
  }
}

cl_uint Array::Word(size_t position) const { return Read<cl_uint>(bytes, position); }
void Array::SetWord(size_t position, cl_uint word) { Write(bytes, position, word); }

Array Array::As(Precision type) const {
  Array retyped = *this;
  retyped.precision_ = type;
  return retyped;
}

Array Array::Widened() const {
  const size_t count = bytes.size() / StoredBytes(precision_);
  const Precision wide = IsComplex(precision_) ? Precision::kComplexDouble : Precision::kDouble;
  Array widened(wide, count * StoredBytes(wide));
  for (size_t i = 0; i < count; ++i) widened.Set(i, Get(i));
  return widened;
}

Data MakeData(const Problem& problem, Random& random, bool is_steady) {
  Data data;
  for (const Parameter& operand : problem.routine->Operands()) {
    data[operand.slot] =
        Array(problem.Type(operand.slot), RequiredBytes(problem, operand.slot) + kGuardBytes);
    Fill(problem, operand, is_steady, random, data[operand.slot]);
  }
  return data;
}

std::optional<std::string> FindMistake(const Problem& problem, const Data& before, const Data& after,
                                       const Data& expected) {
  const Routine& routine = *problem.routine;
  const Tolerance tolerance = ToleranceOf(problem);
  const bool writes_real_half = routine.Is({"Nrm2", "Asum"});
  const bool is_search = routine.IsSearch();
  std::ostringstream mistake;
  for (const Parameter& operand : routine.Operands()) {
    const Slot slot = operand.slot;
    if (!operand.is_output) {
      if (before[slot].bytes != after[slot].bytes)
        return operand.name + " was written, though it is an input";
      continue;
    }
    const size_t slot_bytes = is_search ? sizeof(cl_uint) : StoredBytes(problem.Type(slot));
    std::vector<char> allowed = before[slot].bytes;
    const auto check = [&](const Element& element) {
      const size_t at = element.position;
      std::memcpy(&allowed[at * slot_bytes], &after[slot].bytes[at * slot_bytes],
                  slot_bytes / (writes_real_half ? Parts(problem.precision) : 1));
      const Scalar got = is_search ? after[slot].Word(at) : after[slot].Get(at);
      const Scalar wanted = is_search ? expected[slot].Word(at) : expected[slot].Get(at);
      const bool is_right = is_search
                                ? got == wanted
                                : tolerance.Accepts(got.real(), wanted.real()) &&
                                      (writes_real_half || tolerance.Accepts(got.imag(), wanted.imag()));
      if (is_right || mistake.tellp() > 0) return;
      mistake.precision(17);
      mistake << operand.name << '(' << element.row << ", " << element.col << ") of item " << element.item
              << " is " << got << ", not " << wanted;
    };
    ForEachElement(problem, slot, check);
    if (mistake.tellp() > 0) return mistake.str();
    if (allowed != after[slot].bytes) return operand.name + " was written where it must not be";
  }
  return std::nullopt;
}

}  // namespace harness
