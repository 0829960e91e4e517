#include "api/cblas/routing/offload.hpp"

#include <algorithm>
#include <limits>
#include <optional>

#include "api/cblas/routing/remembered.hpp"
#include "api/cblas/whole_number.hpp"
#include "runtime/settings.hpp"

namespace clblast::cblas {
namespace {

constexpr double Cube(double side) { return side * side * side; }

// Measured with `benchmark-compare --set cblas` on a CPU device: the volume just repays a launch and a wait.
constexpr Threshold kAgainstReferenceBlas{.volume = Cube(80), .flops_per_byte = 0.5};
// An estimate, for a GPU. Moving operands at 8 GB/s then takes no longer than the arithmetic would at 128
// GFLOPS, which is what a few cores reach.
constexpr Threshold kAgainstTunedBlas{.volume = Cube(1000), .flops_per_byte = 16};

struct OffloadSetting {
  Offload offload = Offload::kByDefault;
  size_t size = 0;
};

OffloadSetting ReadOffload() {
  constexpr const char* kVariable = "CLBLAST_OFFLOAD";
  const char* value = EnvironmentVariable(kVariable);
  if (value == nullptr) return {};
  if (IsSameWord(value, "always")) return {.offload = Offload::kAlways};
  if (IsSameWord(value, "never")) return {.offload = Offload::kNever};
  if (const std::optional<size_t> size = AsWholeNumber(value))
    return {.offload = Offload::kByGivenSize, .size = *size};
  ComplainOfVariable(kVariable, "must be 'always', 'never' or a size such as 500; using the default");
  return {};
}

OffloadSetting TheOffloadSetting() {
  static constinit Remembered<OffloadSetting> setting;
  return setting.Get(ReadOffload);
}

bool IsTriangle(const HostOperand& operand) { return !operand.view.IsDense(); }

}  // namespace

Offload ChosenOffload() { return TheOffloadSetting().offload; }

Threshold ThresholdAgainst(const host_blas::Function& host) {
  const OffloadSetting setting = TheOffloadSetting();
  if (setting.offload == Offload::kNever) return {.volume = std::numeric_limits<double>::infinity()};
  if (setting.offload == Offload::kByGivenSize)
    return {.volume = std::max(1.0, Cube(static_cast<double>(setting.size)))};
  return host.kind == host_blas::Kind::kTuned ? kAgainstTunedBlas : kAgainstReferenceBlas;
}

Leeway LeewayWith(const host_blas::Function& host) {
  if (host.address == nullptr) return Leeway::kNone;
  if (ChosenOffload() == Offload::kAlways) return Leeway::kWhatItCannotHonour;
  // A CPU device beats a tuned BLAS by a tenth at best.
  const bool needs_gpu = ChosenOffload() == Offload::kByDefault && host.kind == host_blas::Kind::kTuned;
  return needs_gpu ? Leeway::kAllButOnGpu : Leeway::kExtremeValues;
}

double FlopsPerByte(const Job& job, const Extent& extent) {
  if (job.alpha == 0.0) return 0;
  double elements = 0;
  for (const HostOperand& operand : job.operands) {
    const double stored =
        static_cast<double>(operand.rows() * operand.cols()) / (IsTriangle(operand) ? 2 : 1);
    elements += operand.access == Access::kUpdate ? 2 * stored : stored;
  }
  const bool is_halved = job.operation == Operation::kProduct
                             ? job.operands[2].is_mirrored()
                             : job.operation != Operation::kProductAndAdjoint;
  const Precision element = job.operands[0].element();
  const double flops = extent.volume() * (IsComplex(element) ? 8 : 2) / (is_halved ? 2 : 1);
  return flops / (elements * StoredBytes(element));
}

}  // namespace clblast::cblas
