#include "api/cblas/routing.hpp"

#include <cstdlib>

#include "api/cblas/bad_arguments.hpp"
#include "platform/process.hpp"
#include "runtime/error_text.hpp"
#include "runtime/log.hpp"

namespace clblast::cblas {
namespace {

// Reference CBLAS calls the Fortran names, which are ours too.
thread_local bool is_inside_host = false;

std::atomic<bool> has_device_failed = false;
std::atomic<bool> has_used_device_before_exit = false;

bool LogsCalls() { return CurrentLogLevel() == LogLevel::kCalls; }

Binding Bind(const Entry& entry) {
  // Only a program that was built without us can have meant the host's function.
  if (entry.kind == Kind::kHomonym && !platform::IsPreloaded()) return {};
  const host_blas::Function host = FindHostFunction(entry.name);
  if (host.address != nullptr && LogsCalls())
    Say("the host's %s is in %s", entry.name, platform::FileHolding(host.address).data());
  const bool skips_route = host.address != nullptr && ChosenOffload() != Offload::kAlways && !LogsCalls();
  const bool host_judges = entry.kind == Kind::kFortran || !HasChecks(entry.kind) || platform::IsPreloaded();
  return {.host = host.address,
          .threshold = ThresholdAgainst(host),
          .host_judges_arguments = host.address != nullptr && host_judges,
          .skips_route = skips_route && host_judges,
          .skips_route_if_good = skips_route};
}

// During exit the driver may be gone already, so the host serves whatever was asked for.
Binding BindingOf(Entry& entry) {
  if (ChosenOffload() == Offload::kAlways && !platform::IsExiting()) return {};
  return entry.binding.Get([&] { return Bind(entry); });
}

// Null if the call is for the device.
const char* WhyTheHostServes(const Entry& entry, const Binding& binding, const Extent& extent) {
  if (binding.host == nullptr) return nullptr;
  if (platform::IsExiting()) return "the process is exiting";
  if (ChosenOffload() == Offload::kNever) return "CLBLAST_OFFLOAD is never";
  if (!IsLevel3(entry.kind)) return "it is not of level 3";
  if (!binding.threshold.IsReachedBy(extent)) return "it is small";
  if (platform::ForkDepth() > 0) return "this is a forked child";
  if (has_device_failed) return "the device cannot be used";
  if (entry.lacks_precision) return "the device lacks its precision";
  return nullptr;
}

void Log(const Entry& entry, const Extent& extent, const char* server, const char* reason = "") {
  if (!LogsCalls()) return;
  TextBuffer call;
  call << entry.name;
  if (IsLevel3(entry.kind)) call << " of " << extent.m << " x " << extent.n << " x " << extent.k;
  Say("%s: %s%s", call.data(), server, reason);
}

// Sends later calls to the host at once.
void RememberFailure(Entry& entry, const Error& error) {
  if (error.status == StatusCode::kNoDoublePrecision) {
    entry.lacks_precision = true;
  } else if (!has_device_failed.exchange(true)) {
    Say("%s cannot use the device, so the host's BLAS serves from now on: %s", entry.name,
        Describe(error).data());
  }
}

// For calls that the device gets only because no host function can take them.
void WarnOfLastResort(const Entry& entry) {
  if (ChosenOffload() == Offload::kNever)
    ComplainOfVariable("CLBLAST_OFFLOAD",
                       "no host BLAS has a function that was called; the device serves those");
  // It is tried all the same: its kernels may be compiled already, and some drivers outlive static objects.
  if (has_used_device_before_exit && !entry.has_used_device && platform::IsExiting()) {
    Say("%s is first called during exit and no host BLAS has it; the driver's compiler may crash",
        entry.name);
  }
}

void RememberSuccess(Entry& entry, const Extent& extent, const Request& request) {
  Log(entry, extent, request.has_used_device ? "the device" : "needs no device");
  if (!request.has_used_device) return;
  entry.has_used_device = true;
  if (!platform::IsExiting()) has_used_device_before_exit = true;
}

void Refuse(const Entry& entry, int position, const Binding& binding, Callback<void(void*)> on_host) {
  // This does not set `is_inside_host`, since Octave's handler never returns.
  if (binding.host_judges_arguments) return on_host(binding.host);
  if (entry.kind == Kind::kFortran) return ReportToFortranHandler(entry.name, position);
  ReportToCblasHandler(entry.name, position);
}

}  // namespace

void Route(Entry& entry, const Extent& extent, Callback<Status(Request&)> on_device,
           Callback<void(void* function)> on_host) {
  const Binding binding = BindingOf(entry);
  if (is_inside_host && binding.host != nullptr) return on_host(binding.host);

  const bool is_for_host = WhyTheHostServes(entry, binding, extent) != nullptr;
  if (binding.host == nullptr) WarnOfLastResort(entry);
  if (!is_for_host || HasChecks(entry.kind)) {
    Request request{.only_checks = is_for_host};
    const auto outcome = Attempt([&] { return on_device(request); });
    if (request.bad_position != 0) return Refuse(entry, request.bad_position, binding, on_host);
    if (outcome) return RememberSuccess(entry, extent, request);
    if (binding.host == nullptr || request.has_written) {
      Say("%s cannot go on: %s", entry.name, Describe(outcome.error()).data());
      std::abort();
    }
    if (!is_for_host) RememberFailure(entry, outcome.error());
  }

  Log(entry, extent, "the host's BLAS, as ", WhyTheHostServes(entry, binding, extent));
  is_inside_host = true;
  on_host(binding.host);
  is_inside_host = false;
}

}  // namespace clblast::cblas
