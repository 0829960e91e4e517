// Takes a job for the device, unless that could change more than the rounding and the time.
#include <array>
#include <atomic>
#include <cfenv>
#include <cstdint>
#include <optional>
#include <thread>

#include "api/cblas/staging/device.hpp"
#include "api/cblas/staging/flags.hpp"
#include "api/cblas/staging/jobs.hpp"
#include "platform/floating_point.hpp"
#include "platform/resources.hpp"
#include "platform/signals.hpp"

namespace clblast::cblas {
namespace {

constexpr std::uint64_t kMiB = 1 << 20;

// PoCL aborts or hangs when any of these runs out. On two cores it takes about 500 MiB of address space; the
// rest is so that the program is not the one to run out instead.
constexpr std::uint64_t kSpaceToStart = 4096 * kMiB;
constexpr std::uint64_t kSpaceForEachCore = 128 * kMiB;
constexpr std::uint64_t kSpaceToCompile = 512 * kMiB;
constexpr std::uint64_t kLargestDriverFile = 16 * kMiB;
constexpr std::uint64_t kDriversStack = kMiB / 2;
constexpr int kDriversOpenFiles = 16;

// Null if nothing stands in the way. A program may change all of this between calls.
const char* WhyNoDriverCanServe() {
  if (!platform::RoundsToNearest()) return "the device cannot round as the program does";
  if (platform::TrapsFloatingErrors()) return "the device cannot trap as the program does";
  const std::uint64_t space = HaveDriversStarted()
                                  ? kSpaceToCompile
                                  : kSpaceToStart + kSpaceForEachCore * std::thread::hardware_concurrency();
  if (!platform::HasAddressSpaceFor(space))
    return "the limit on address space leaves too little for a driver";
  if (!platform::MayWriteFileOf(kLargestDriverFile) || !platform::CanOpenFiles(kDriversOpenFiles))
    return "the limits on files leave too little for a driver";
  return platform::HasStackFor(kDriversStack) ? nullptr : "this thread's stack is too small for a driver";
}

const char* WhyTheDeviceShouldNotServe(const ChosenDevice& device, Leeway leeway) {
  if (leeway == Leeway::kAllButOnGpu && !device.is_gpu && !device.is_named)
    return "it is tuned and there is no GPU";
  if (!device.runs_linker) return nullptr;
  if (platform::DiscardsChildren()) return "SIGCHLD is ignored and the driver could not wait for its linker";
  return platform::HasLinker() ? nullptr : "the driver's linker, ld, is not on the PATH";
}

Result<double> Run(Staging& staging, const Job& job) {
  using enum Operation;
  switch (job.operation) {
    case kDot:
    case kNorm:
    case kAbsoluteSum:
    case kSum: return RunSum(staging, job);
    case kWideDot: return RunWideDot(staging, job);
    case kAbsoluteMax:
    case kAbsoluteMin:
    case kMax:
    case kMin: return RunSearch(staging, job);
    case kMakeRotation:
    case kMakeModifiedRotation: TRY(RunMakeRotation(staging, job)); break;
    case kUnfold:
    case kFold: TRY(RunImage(staging, job)); break;
    case kProduct:
    case kProductAndAdjoint: TRY(RunProduct(staging, job)); break;
    case kTriangularProduct:
    case kSolve: TRY(RunTriangular(staging, job)); break;
    default: TRY(RunElementwise(staging, job));
  }
  return 0.0;
}

// A compiler installs its signal handlers when it first runs. Looking at them all costs as much as a small
// job, so only the first job of each kind does.
bool IsFirstOfItsKind(const Job& job) {
  static std::array<std::atomic<std::uint64_t>, std::size(kPrecisions)> seen{};
  const std::uint64_t bit = std::uint64_t{1} << static_cast<int>(job.operation);
  return (seen[PositionOf(job.operands[0].element())].fetch_or(bit) & bit) == 0;
}

Result<Answer> ServeInDefaultModes(const Job& job, Leeway leeway, int& raised_flags) {
  const platform::DefaultFloatingModes modes;
  TRY_ASSIGN(const ChosenDevice device, TheDevice());
  if (const char* reason = leeway == Leeway::kNone ? nullptr : WhyTheDeviceShouldNotServe(device, leeway))
    return Answer{.refusal = reason};
  const FlagForecast forecast(job);
  if (leeway >= Leeway::kExtremeValues && forecast.has_extreme_values())
    return Answer{.refusal = "its values might raise a floating-point flag"};

  TRY_ASSIGN(const SharedQueue* shared, TheQueue());
  std::optional<platform::KeptSignalHandlers> kept;
  if (IsFirstOfItsKind(job)) kept.emplace();
  // A handler that waits for any child could take the linker from the driver.
  std::optional<platform::BlockedSignals> blocked;
  if (device.runs_linker) blocked.emplace(platform::Signals::kOfChildren);
  Staging staging(*shared);
  const auto of_whole_job = [&](Error error) {
    error.may_have_written = staging.has_written();
    return error;
  };
  TRY_ASSIGN(const double value, MapError([&] { return Run(staging, job); }, of_whole_job));
  raised_flags = forecast.RaisedFlags();
  return Answer{.has_used_device = staging.has_used_device(), .value = value};
}

}  // namespace

Result<Answer> ServeOnDevice(const Job& job, Leeway leeway) {
  if (!NeedsDevice(job.operation)) return Answer{.value = RunOnHost(job)};
  if (const char* reason = leeway == Leeway::kNone ? nullptr : WhyNoDriverCanServe())
    return Answer{.refusal = reason};
  int raised_flags = 0;
  TRY_ASSIGN(const Answer answer, ServeInDefaultModes(job, leeway, raised_flags));
  if (raised_flags != 0) std::feraiseexcept(raised_flags);
  return answer;
}

}  // namespace clblast::cblas
