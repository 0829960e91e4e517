#include "kernels/gpu/gemm/matrix_units/self_check.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <cmath>
#include <optional>
#include <utility>

#include "core/host_numbers.hpp"
#include "kernels/gpu/gemm/plan/launch.hpp"
#include "kernels/kernel_set.hpp"
#include "runtime/cache/compiler.hpp"
#include "runtime/log.hpp"

namespace clblast::kernels::gpu {
namespace {

// Every leading dimension is this one, less what makes it no better aligned than the kernel needs. It is
// above every side of a trial.
constexpr Index kLd = 144;
constexpr Index kElements = kLd * kLd;

// From -3 to 4, without a short period. Every sum of a trial is then a whole number that a float holds.
int InitialValue(Index position) {
  constexpr std::uint32_t kGoldenRatio = 0x9E3779B9;
  const auto mixed = static_cast<std::uint32_t>(position * position) * kGoldenRatio;
  return static_cast<int>(mixed >> 29) - 3;
}

// Powers of two by which the factors' values are multiplied.
struct Exponents {
  int a = 0, b = 0;
};

// These make all of A subnormal, which some units read as zero, and keep the products normal.
Exponents SubnormalExponents(Precision element) {
  constexpr int kLift = 100;
  if (element == Precision::kHalf) return {.a = -24};
  if (element == kBfloat16) return {.a = -133, .b = kLift};
  return {.a = element == Precision::kSingle ? -149 : -1074, .b = kLift};
}

struct Trial {
  Precision result;
  bool is_across_in_a, is_across_in_b;
  Exponents exponents;
};

// A buffer of initial values.
struct Filled {
  opencl::Buffer buffer;
  Storage storage;
};

Result<Filled> Fill(const Call& call, Precision element, int exponent) {
  const auto size = static_cast<size_t>(kElements * StoredBytes(element));
  TRY_ASSIGN(opencl::Buffer owner, opencl::CreateBuffer(call.context(), size));
  cl_mem buffer = owner.get();
  TRY_ASSIGN(char* const bytes, opencl::Map(call.queue(), buffer, CL_MAP_WRITE, size));
  for (Index position = 0; position < kElements; ++position)
    WriteReal(element, bytes, static_cast<size_t>(position), std::ldexp(InitialValue(position), exponent));
  TRY(opencl::EnqueueUnmap(call.queue(), buffer, bytes));
  return Filled{.buffer = std::move(owner),
                .storage = {.buffer = buffer, .allocation = buffer, .bytes = size, .element = element}};
}

int InitialValueIn(const MatrixView& view, Index row, Index col) {
  return InitialValue(view.transposed ? row * view.ld + col : col * view.ld + row);
}

double RoundedTo(Precision element, double value) {
  std::array<char, sizeof(double)> bytes{};
  WriteReal(element, bytes.data(), 0, value);
  return ReadReal(element, bytes.data(), 0);
}

// The padding of C must be as it was.
bool IsRight(const GemmJob& job, const char* bytes) {
  const Precision element = job.c.storage.element;
  for (Index col = 0; col < job.c.cols(); ++col) {
    for (Index row = 0; row < job.c.ld; ++row) {
      int expected = InitialValueIn(job.c, row, col);
      for (Index depth = 0; depth < job.a.cols() && row < job.c.rows(); ++depth)
        expected += InitialValueIn(job.a, row, depth) * InitialValueIn(job.b, depth, col);
      if (ReadReal(element, bytes, static_cast<size_t>(col * job.c.ld + row)) != RoundedTo(element, expected))
        return false;
    }
  }
  return true;
}

Result<bool> Passes(Call& check, const ProductKernel& kernel, const Trial& trial) {
  const Design& design = kernel.design;
  const Precision element = design.loop == MainLoop::kMatrixUnits ? design.factors : check.precision();
  TRY_ASSIGN(const Filled a, Fill(check, element, trial.exponents.a));
  TRY_ASSIGN(const Filled b, Fill(check, element, trial.exponents.b));
  TRY_ASSIGN(const Filled c, Fill(check, trial.result, 0));

  // A whole tile and a ragged one each way, and a step in each buffer after the ragged one.
  const auto beyond = [](Index whole, Index rest) { return std::min<Index>(whole, 128) + rest; };
  const Index rows = beyond(design.tile.rows, 5);
  const Index cols = beyond(design.tile.cols, 7);
  const Index depth = beyond(2 * design.tile.depth, 3);
  const auto matrix = [&](const Filled& filled, Index down, Index across, bool is_transposed) {
    if (is_transposed) std::swap(down, across);
    return Transposed(DenseMatrix(filled.storage, 0, down, across, kLd - design.chunk), is_transposed);
  };
  const GemmJob job{.alpha = std::ldexp(1.0, -trial.exponents.a - trial.exponents.b),
                    .a = matrix(a, rows, depth, trial.is_across_in_a),
                    .b = matrix(b, depth, cols, !trial.is_across_in_b),
                    .beta = 1.0,
                    .c = DenseMatrix(c.storage, 0, rows, cols, kLd)};
  TRY(LaunchProduct(check, job, {.kernel = kernel}));
  TRY_ASSIGN(char* const bytes, opencl::Map(check.queue(), c.buffer.get(), CL_MAP_READ, c.storage.bytes));
  const bool is_right = IsRight(job, bytes);
  TRY(opencl::EnqueueUnmap(check.queue(), c.buffer.get(), bytes));
  TRY(opencl::Finish(check.queue()));
  return is_right;
}

// Four trials cover the transpositions and the types of result that the kernel takes. The last has
// subnormals.
Result<bool> PassesSelfCheck(const Call& call, const ProductKernel& kernel) {
  TRY_ASSIGN(cl_device_id device, opencl::Query<cl_device_id>(call.queue(), CL_QUEUE_DEVICE));
  TRY_ASSIGN(const opencl::Queue queue, opencl::CreateQueue(call.context(), device));
  const Execution execution{.queue = queue.get(), .context = call.context()};
  Call check(execution, call.precision());
  TRY(Open(check));
  const Design& design = kernel.design;
  const auto is_across = [](Index direction, bool if_either) {
    return direction == kRunsEitherWay ? if_either : direction == kRunsAcross;
  };
  constexpr size_t kTrials = 4;
  for (size_t number = 0; number < kTrials; ++number) {
    Trial trial{.result = design.is_mixed ? kMixedElements[number % kMixedElements.size()] : call.precision(),
                .is_across_in_a = is_across(design.a_direction, number % 2 != 0),
                .is_across_in_b = is_across(design.b_direction, number / 2 != 0),
                .exponents = {}};
    if (number == kTrials - 1)
      trial.exponents = SubnormalExponents(design.is_mixed ? design.factors : call.precision());
    TRY_ASSIGN(const bool passes, Passes(check, kernel, trial));
    if (!passes) return false;
  }
  return true;
}

// Nothing for "auto", which leaves the matter to the self-check.
std::optional<bool> Setting() {
  constexpr const char* kVariable = "CLBLAST_MATRIX_UNITS";
  const char* word = EnvironmentVariable(kVariable);
  if (word == nullptr || IsSameWord(word, "auto")) return std::nullopt;
  const std::optional<bool> is_on = AsSwitch(word);
  if (!is_on) ComplainOfVariable(kVariable, "must be 'auto', 'on' or 'off'");
  return is_on;
}

Result<bool> Works(Call& call, const ProductKernel& kernel, bool is_checked) {
  TRY_ASSIGN(const KernelLimits limits, call.LimitsOf(kernel.variant));
  if (limits.max_group_size < kernel.design.group_size || limits.local_bytes > call.device().local_bytes)
    return false;
  if (!is_checked) return true;
  return PassesSelfCheck(call, kernel);
}

Result<Verdict> Judge(Call& call, const ProductKernel& kernel) {
  // Whoever asks for half sums gets them as the device makes them.
  const std::optional<bool> setting = kernel.design.instruction == Instruction::kHalfFma ? true : Setting();
  if (setting == false) return Verdict::kRejected;
  const auto failed = [](const Error& error) -> Result<bool> {
    if (IsFaultOfKernel(error)) return false;
    return Propagate(error);
  };
  TRY_ASSIGN(const bool works, OrElse([&] { return Works(call, kernel, !setting); }, failed));
  if (!works && CurrentLogLevel() != LogLevel::kSilent)
    Say("%s does not work on this device with the instruction tried, so a portable kernel runs",
        kernel.variant.source->name);
  return works ? Verdict::kTrusted : Verdict::kRejected;
}

}  // namespace

Result<bool> IsTrusted(Call& call, const ProductKernel& kernel) {
  TRY_ASSIGN(std::atomic<Verdict>* const verdict, call.cache().VerdictOn(kernel.variant));
  // Threads that come here together each reach the same verdict.
  if (*verdict == Verdict::kUntried) {
    TRY_ASSIGN(*verdict, Judge(call, kernel));
  }
  return *verdict == Verdict::kTrusted;
}

}  // namespace clblast::kernels::gpu
