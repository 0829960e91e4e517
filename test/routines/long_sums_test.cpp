// Sums of very many equal terms, whose rounding errors do not cancel. Each must be right to one part in 10^4,
// however many cores share it.
#include <cmath>

#include "api/expected_fixture.hpp"
#include "support/launches.hpp"

namespace harness {
namespace {

struct LongSum {
  std::string routine;  // Without its letter.
  std::string letters;
  std::string sizes;
  size_t terms;            // In the longest sum.
  bool is_square = false;  // Its matrix has terms^2 elements, so the short run keeps to its first letter.
};

void PrintTo(const LongSum& sum, std::ostream* out) { *out << sum.routine << ' ' << sum.sizes; }

// "#" stands for the number of terms, and "<" for one fewer.
std::string WithTerms(const std::string& sizes, size_t terms) {
  std::string text;
  for (const char letter : sizes) {
    if (letter == '#' || letter == '<') {
      text += std::to_string(letter == '#' ? terms : terms - 1);
    } else {
      text += letter;
    }
  }
  return text;
}

// As a buffer of that precision holds it.
Array OneElement(Precision precision, double value) {
  Array array(precision, StoredBytes(precision));
  array.Set(0, value);
  return array;
}

double Rounded(Precision precision, double value) { return OneElement(precision, value).Get(0).real(); }

class LongSums : public testing::TestWithParam<LongSum> {
 protected:
  // Gives every element of the slot's buffer this value.
  void Fill(const Problem& problem, Slot slot, double value) {
    const size_t element_bytes = StoredBytes(problem.precision);
    const size_t bytes = RequiredBytes(problem, slot);
    // A wide pattern, because PoCL writes one at a time.
    constexpr size_t kPatternBytes = 128;
    Array pattern(problem.precision, kPatternBytes);
    for (size_t i = 0; i < kPatternBytes / element_bytes; ++i) pattern.Set(i, value);
    const size_t padded = (bytes + kPatternBytes - 1) / kPatternBytes * kPatternBytes;
    owners_[slot] = MakeBuffer(queue_.context(), padded);
    buffers_[slot] = owners_[slot].get();
    Require(clEnqueueFillBuffer(queue_.get(), buffers_[slot], pattern.bytes.data(), kPatternBytes, 0, padded,
                                0, nullptr, nullptr),
            "clEnqueueFillBuffer");
  }

  // The greatest output is the one with the longest sum. In a dense product the least has as many terms.
  std::pair<double, double> LeastAndGreatestOutput(const Problem& problem, Slot slot) {
    EXPECT_EQ(Ours().Bind(problem, Interface::kCpp, buffers_, queue_.pointer())(), StatusCode::kSuccess);
    Array output(problem.precision, RequiredBytes(problem, slot));
    queue_.Read(buffers_[slot], RequiredBytes(problem, slot), output.bytes.data());
    std::vector<double> values;
    ForEachElement(problem, slot, [&](const Element& element) {
      values.push_back(output.Get(element.position).real());
      EXPECT_TRUE(std::isfinite(values.back()));
    });
    const auto [least, greatest] = std::ranges::minmax(values);
    return {least, greatest};
  }

  void Check(const Problem& problem, size_t terms) {
    const Routine& routine = *problem.routine;
    const Precision precision = problem.precision;
    const std::vector<Parameter> operands = routine.Operands();
    const Slot output = std::ranges::find(operands, true, &Parameter::is_output)->slot;
    const Slot first_factor = routine.name == "Col2im" ? kB : kA;
    // A solve's terms are too small to change its right-hand side one by one. Half's keep the sum in range.
    double term = precision == Precision::kHalf ? 0.1 / 256 : 0.1;
    if (routine.IsSolve()) term = -5e-8;
    const double old_output = routine.Has("diagonal") ? 1 : 0;
    for (const Parameter& operand : operands) {
      if (operand.slot == output) continue;
      Fill(problem, operand.slot, operand.slot == first_factor ? term : 1);
    }

    term = Rounded(precision, term);
    const auto count = static_cast<double>(terms);
    double expected = count * term;
    if (routine.Is({"Syrk", "Herk"})) expected *= term;
    if (routine.Is({"Syr2k", "Her2k"})) expected *= 2;
    if (routine.IsSolve()) expected = std::pow(1 - term, count - 1);
    double tolerance = IsDouble(precision) ? 1e-9 : 1e-4;
    if (precision == Precision::kHalf) tolerance += 0x1p-11;  // The result's own rounding.

    // With one core nothing is split, and the sums are at their longest.
    for (const size_t units : {1, 7}) {
      const ComputeUnits disguise(units);
      Fill(problem, output, old_output);
      const auto [least, greatest] = LeastAndGreatestOutput(problem, output);
      EXPECT_NEAR(greatest / expected, 1, tolerance) << Describe(problem) << " on " << units << " units";
      if (routine.Has("diagonal") || routine.Has("kl")) continue;
      EXPECT_NEAR(least / expected, 1, tolerance) << Describe(problem) << " on " << units << " units";
    }
  }

  Queue queue_;
  std::array<opencl::Buffer, kSlotCount> owners_;
  Buffers buffers_{};
};

TEST_P(LongSums, StayAccurate) {
  const LongSum& sum = GetParam();
  const bool is_full = ByEffort(0, 0, 1) == 1;
  for (const char letter : sum.letters) {
    if (!is_full && (letter == 'd' || letter == 'z' || (sum.is_square && letter != sum.letters.front())))
      continue;
    Problem problem = ParseProblem(letter + sum.routine + " " + WithTerms(sum.sizes, sum.terms));
    std::ranges::fill(problem.alphas, 1.0);
    std::ranges::fill(problem.betas, 0.0);
    Check(problem, sum.terms);
  }
}

// Equal terms would hide a sum that is kept in the wrong place. With little local memory the CPU set's blocks
// are small, and so these have several in each direction and count as long.
TEST(LongProducts, AreRightOnRandomNumbers) {
  constexpr size_t kLocalBytes = 32768;
  const size_t usual_bytes = std::exchange(DeviceDisguise().local_bytes, kLocalBytes);
  {
    const ComputeUnits disguise(1);
    for (const char* problem : {"sgemm m=53 n=59 k=70000", "ssyr2k n=53 k=40000 triangle=l"})
      EXPECT_TRUE(ComputesRight(problem));
  }
  DeviceDisguise().local_bytes = usual_bytes;
}

using LongSolves = ExpectedHeader;

// Items at uneven offsets are never halved, so one kernel takes the whole of the last row's sum.
TEST_F(LongSolves, StayAccurateInABatchAtOffsets) {
  const size_t n = ByEffort(6000, 6000, 10000);
  constexpr float kTerm = 1.73F;
  Floats elements(n * n, 0);
  for (size_t col = 0; col < n; ++col) elements[col * n + n - 1] = kTerm;
  const auto a = Buffer(elements);
  const std::array<size_t, 3> offsets{n, 0, 2 * n};
  Floats sides(offsets.size() * n, 1);
  for (const size_t offset : offsets) sides[offset + n - 1] = 0;
  const auto b = Buffer(sides);
  const auto lower = unit_triangular(Matrix(At(a), n, n), triangle::lower);
  ASSERT_TRUE(Succeeds(linalg::triangular_solve(on_, offsets.size(), 1, strided(lower, 0),
                                                at_offsets(Matrix(At(b), n, 1), offsets.data()))));
  const Floats solved = b.Read();
  for (const size_t offset : offsets)
    EXPECT_NEAR(solved[offset + n - 1] / (-kTerm * static_cast<double>(n - 1)), 1, 1e-5);
}

std::vector<LongSum> Sums() {
  const size_t thin = ByEffort(2000000, 2000000, 20000000);
  const size_t deep = ByEffort(10000000, 10000000, 20000000);
  const size_t side = ByEffort(12000, 12000, 16000);
  const size_t unknowns = ByEffort(6000, 6000, 12000);
  const std::string one_tap = " kernel_h=1 pad_h=0 height=1";
  const auto slim = [](const char* routine, const char* letters, const std::string& sizes, size_t terms) {
    return LongSum{.routine = routine, .letters = letters, .sizes = sizes, .terms = terms};
  };
  const auto square = [](const char* routine, const char* letters, const std::string& sizes, size_t terms) {
    return LongSum{.routine = routine, .letters = letters, .sizes = sizes, .terms = terms, .is_square = true};
  };
  return {
      slim("gemv", "sdczh", "m=8 n=#", thin),
      slim("gemv", "sch", "m=1 n=#", thin),
      slim("gemv", "s", "m=70 n=#", thin / 10),
      slim("gemv", "sdczh", "m=# n=2 ta=t", 4 * deep),
      slim("gbmv", "sch", "m=# n=2 kl=< ku=1 ta=t", thin),
      slim("gemm", "sdczh", "m=2 n=2 k=#", deep),
      slim("gemm", "sh", "m=40 n=34 k=# ta=t", thin / 4),
      slim("gemmBatched", "sc", "m=2 n=1 k=# batch_count=2", deep),
      slim("gemmStridedBatched", "sh", "m=1 n=2 k=# batch_count=2", deep),
      slim("syrk", "sdczh", "n=2 k=#", deep),
      slim("herk", "cz", "n=2 k=# ta=c", deep),
      slim("syr2k", "sh", "n=2 k=#", deep),
      slim("her2k", "c", "n=2 k=#", deep / 2),
      slim("convgemm", "sdh", "channels=# width=2 kernel_w=1 pad_w=0 num_kernels=2" + one_tap, deep),
      square("col2im", "sdczh", "channels=1 width=1 kernel_w=# pad_w=<" + one_tap, side),
      square("gbmv", "sch", "m=8 n=# kl=7 ku=<", side),
      square("symv", "sdh", "n=#", side),
      square("spmv", "sh", "n=# triangle=l", side),
      square("hpmv", "cz", "n=#", side),
      square("tpmv", "sch", "n=#", side),
      square("symm", "sch", "m=# n=2", side / 2),
      square("trmm", "sch", "m=2 n=# side=r", side / 2),
      square("trsv", "sdcz", "n=# diagonal=u", unknowns),
      square("tpsv", "sc", "n=# diagonal=u triangle=l", unknowns),
      square("tpsv", "sc", "n=# diagonal=u ta=t", unknowns),
      square("tbsv", "sc", "n=# k=< diagonal=u", unknowns),
      square("trsm", "sdcz", "m=# n=9 diagonal=u", unknowns),
  };
}

std::string SumName(const testing::TestParamInfo<LongSum>& info) {
  return info.param.routine + "_" + std::to_string(info.index);
}

INSTANTIATE_TEST_SUITE_P(All, LongSums, testing::ValuesIn(Sums()), SumName);

}  // namespace
}  // namespace harness
