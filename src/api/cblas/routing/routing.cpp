#include "api/cblas/routing/routing.hpp"

#include <atomic>
#include <cstdlib>
#include <optional>

#include "api/cblas/rank.hpp"
#include "api/cblas/routing/bad_arguments.hpp"
#include "opencl/inherited_driver.hpp"
#include "runtime/error_text.hpp"
#include "runtime/log.hpp"

namespace clblast::cblas {
namespace {

constexpr const char* kHostServes = "the host's BLAS, as ";
constexpr const char* kCannotUseDevice = "the device cannot be used";
constexpr const char* kLacksPrecision = "the device lacks its precision";

// Reference CBLAS calls the Fortran names, which are ours too.
thread_local bool is_inside_host = false;

std::atomic<bool> has_device_failed = false;
std::atomic<bool> has_used_device_before_exit = false;

void Log(const Entry& entry, const Extent* extent, const char* server, const char* reason = "") {
  if (CurrentLogLevel() != LogLevel::kCalls) return;
  TextBuffer line;
  line << entry.name;
  if (extent != nullptr && entry.level == Level::k3)
    line << " of " << extent->m << " x " << extent->n << " x " << extent->k;
  line << ": " << server << reason;
  if (const std::optional<Rank> rank = FindRank()) line << " (rank " << rank->in_job << ')';
  Say("%s", line.data());
}

// Null if the call is to be offered to the device.
const char* WhyTheHostServes(const Entry& entry, const Binding& binding, const Invocation& call) {
  if (binding.host.address == nullptr) return nullptr;
  // The driver may be gone already.
  if (platform::IsExiting()) return "the process is exiting";
  if (ChosenOffload() == Offload::kAlways) return nullptr;
  if (ChosenOffload() == Offload::kNever) return "CLBLAST_OFFLOAD is never";
  if (entry.level != Level::k3) return "it is not of level 3";
  if (call.extent.volume() < binding.threshold.volume) return "it is small";
  if (FlopsPerByte(call.make_job(), call.extent) < binding.threshold.flops_per_byte)
    return "it has too little arithmetic for its bytes";
  if (platform::ForkDepth() > 0) return "this is a forked child";
  if (has_device_failed) return kCannotUseDevice;
  if (entry.lacks_precision) return kLacksPrecision;
  return nullptr;
}

// Sends later calls to the host at once, and gives the reason.
const char* RememberFailure(Entry& entry, const Error& error) {
  if (error.status == StatusCode::kNoDoublePrecision) {
    entry.lacks_precision = true;
    return kLacksPrecision;
  }
  if (!has_device_failed.exchange(true))
    Say("%s cannot use the device, so the host's BLAS serves from now on: %s", entry.name,
        Describe(error).data());
  return kCannotUseDevice;
}

// For calls that the device gets only because no host function can take them.
void WarnOfLastResort(const Entry& entry) {
  if (ChosenOffload() == Offload::kNever)
    ComplainOfVariable("CLBLAST_OFFLOAD",
                       "no host BLAS has a function that was called; the device serves those");
  // It is tried all the same: its kernels may be compiled already, and some drivers outlive static objects.
  if (has_used_device_before_exit && !entry.has_used_device && platform::IsExiting())
    Say("%s is first called during exit and no host BLAS has it; the driver's compiler may crash",
        entry.name);
}

// The first process to ask owns the driver. This is settled before anything else, so that a child never waits
// for a thread that was starting the driver in its parent.
bool OwnsDriver() {
  constexpr int kNobody = -1;
  static std::atomic<int> owners_depth = kNobody;
  if (owners_depth == kNobody && !opencl::InheritsDriver()) owners_depth = platform::ForkDepth();
  return owners_depth == platform::ForkDepth();
}

Result<Answer> Offer(Entry& entry, const Job& job, Leeway leeway) {
  if (job.operation == Operation::kNone) return Answer{};
  if (NeedsDevice(job.operation) && !OwnsDriver()) {
    return Fail(StatusCode::kInvalidOperation, "this process",
                "was forked from one that had started OpenCL, and a driver does not survive fork");
  }
  TRY_ASSIGN(const Answer answer, ServeOnDevice(job, leeway));
  if (!answer.has_used_device) return answer;
  entry.has_used_device = true;
  if (!platform::IsExiting() && !has_used_device_before_exit.exchange(true)) platform::WatchForExit();
  return answer;
}

double Refuse(const Entry& entry, const Binding& binding, const Invocation& call) {
  // This does not set `is_inside_host`, since Octave's handler never returns.
  if (binding.host_judges_arguments) return call.on_host(binding.host);
  (entry.is_fortran() ? ReportToFortranHandler : ReportToCblasHandler)(entry.name, call.bad_position);
  return 0;
}

}  // namespace

double Route(Entry& entry, Binding binding, const Invocation& call) {
  if (is_inside_host && binding.host.address != nullptr) return call.on_host(binding.host);
  if (call.bad_position != 0) return Refuse(entry, binding, call);
  if (binding.host.address == nullptr && platform::IsExiting()) binding.host = FindSubstitute(entry.name);
  if (binding.host.address == nullptr) WarnOfLastResort(entry);

  const char* reason = WhyTheHostServes(entry, binding, call);
  if (reason == nullptr) {
    const Leeway leeway = LeewayWith(binding.host);
    const auto answer = Attempt([&] { return Offer(entry, call.make_job(), leeway); });
    if (answer && answer->refusal == nullptr) {
      Log(entry, &call.extent, answer->has_used_device ? "the device" : "needs no device");
      return answer->value;
    }
    if (!answer && (leeway <= Leeway::kWhatItCannotHonour || answer.error().may_have_written)) {
      Say("%s cannot go on: %s", entry.name, Describe(answer.error()).data());
      std::abort();
    }
    reason = answer ? answer->refusal : RememberFailure(entry, answer.error());
  }

  Log(entry, &call.extent, kHostServes, reason);
  is_inside_host = true;
  const double value = call.on_host(binding.host);
  is_inside_host = false;
  return value;
}

void LogForeignCall(const Entry& entry, const host_blas::Function& host) {
  const bool is_wide = host.kind == host_blas::Kind::kWide;
  Log(entry, nullptr, kHostServes,
      is_wide ? "its integers have 64 bits" : "the caller has a private function of that name");
}

}  // namespace clblast::cblas
