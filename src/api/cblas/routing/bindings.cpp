#include "api/cblas/routing/bindings.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <memory>
#include <new>
#include <string_view>

#include "api/cblas/routing/remembered.hpp"
#include "core/text_buffer.hpp"
#include "runtime/log.hpp"

namespace clblast::cblas {
namespace {

using platform::Lifetime;

// OpenBLAS has functions of these names which mean something else.
constexpr std::array<std::string_view, 6> kHomonyms{"cblas_scsum", "cblas_dzsum", "cblas_icmax",
                                                    "cblas_izmax", "cblas_icmin", "cblas_izmin"};

struct HostSetting {
  bool is_none = false;
  platform::Library named;
};

HostSetting ReadHost() {
  constexpr const char* kVariable = "CLBLAST_HOST_BLAS";
  const char* value = EnvironmentVariable(kVariable);
  HostSetting setting;
  if (value == nullptr) return setting;
  setting.is_none = IsSameWord(value, "none");
  if (setting.is_none) return setting;
  if (const char* problem = host_blas::Load(value, setting.named)) {
    TextBuffer demand;
    demand << "that cannot serve as a BLAS (" << problem << "); looking for another";
    ComplainOfVariable(kVariable, demand.data());
  }
  return setting;
}

HostSetting TheHostSetting() {
  static constinit Remembered<HostSetting> setting;
  return setting.Get(ReadHost);
}

host_blas::Function ChooseHost(const char* name, const platform::Caller& caller) {
  const auto own = caller.provider[0] == '\0' ? host_blas::Function{}
                                              : host_blas::FindInFile(name, caller.provider.data());
  if (own.is_foreign()) return own;
  const HostSetting setting = TheHostSetting();
  if (setting.is_none || (caller.links_us && std::ranges::count(kHomonyms, name) > 0)) return {};
  if (const auto named = host_blas::FindIn(setting.named, name); named.address != nullptr) return named;
  // With `always` no BLAS is loaded that the program does not have.
  return own.address != nullptr || ChosenOffload() == Offload::kAlways ? own
                                                                       : host_blas::FindSubstitute(name);
}

Binding BindingTo(const host_blas::Function& host, bool host_judges) {
  const bool is_always = ChosenOffload() == Offload::kAlways;
  if (host.address == nullptr || (is_always && !host.is_foreign())) return {.host = host, .threshold = {}};
  const Shortcut shortcut = host_judges || host.is_foreign() ? Shortcut::kAlways : Shortcut::kIfValid;
  return {.host = host,
          .host_judges_arguments = host_judges,
          .shortcut = CurrentLogLevel() == LogLevel::kCalls ? Shortcut::kNever : shortcut,
          .threshold = ThresholdAgainst(host)};
}

}  // namespace

bool Bindings::Known::StillHolds(const void* return_address) const {
  if (lifetime == Lifetime::kWhileCallerIsLoaded) return platform::IsStillLoaded(return_address, begin, file);
  return file_changes == platform::CountFileChanges();
}

bool Bindings::Add(const platform::Caller& caller, const Binding& binding) {
  for (Known* known = latest_; known != nullptr; known = known->earlier) {
    const bool is_same =
        known->begin == caller.begin && known->end == caller.end && known->lifetime == caller.lifetime &&
        std::strcmp(known->file, caller.file.data()) == 0 && known->binding.host == binding.host &&
        known->binding.host_judges_arguments == binding.host_judges_arguments;
    if (!is_same) continue;
    known->file_changes = caller.file_changes;
    return false;
  }
  // If memory has run out, the next call works it out again.
  const size_t file_bytes = std::strlen(caller.file.data()) + 1;
  std::unique_ptr<char[]> file(new (std::nothrow) char[file_bytes]);
  Known* const added =
      !file ? nullptr : new (std::nothrow) Known{caller.begin,        caller.end, caller.lifetime, binding,
                                                 caller.file_changes, file.get(), latest_};
  if (added == nullptr) return true;
  std::memcpy(file.release(), caller.file.data(), file_bytes);
  while (!latest_.compare_exchange_weak(added->earlier, added)) {
  }
  return true;
}

Binding Bind(Entry& entry, const void* return_address) {
  platform::Caller caller = platform::IdentifyCaller(return_address, entry.name, host_blas::kMarkOfCLBlast);
  const host_blas::Function host = ChooseHost(entry.name, caller);
  // A module may be rebuilt and loaded again, so one with a private function is not kept loaded.
  if (host.kind == host_blas::Kind::kPrivate && caller.lifetime == Lifetime::kWhileCallerIsLoaded)
    caller.lifetime = Lifetime::kUntilFilesChange;
  const Binding binding = BindingTo(host, !caller.links_us || entry.is_fortran());
  const bool is_new = entry.bindings.Add(caller, binding);
  if (is_new && host.address != nullptr && CurrentLogLevel() == LogLevel::kCalls)
    Say("the host's %s is in %s", entry.name, platform::FileHolding(host.address).data());
  return binding;
}

host_blas::Function FindSubstitute(const char* name) {
  if (TheHostSetting().is_none || std::ranges::count(kHomonyms, name) > 0) return {};
  return host_blas::FindSubstitute(name);
}

}  // namespace clblast::cblas
