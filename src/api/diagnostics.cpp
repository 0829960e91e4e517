#include "api/diagnostics.hpp"

#include "clblast_diagnostics.h"
#include "runtime/error_text.hpp"
#include "runtime/log.hpp"
#include "runtime/parameter_store.hpp"

namespace clblast {
namespace {

struct Failure {
  Caller caller{nullptr};
  Error error{};
};

// Neither has a destructor, so nothing runs when a thread ends.
thread_local Failure last_failure;
thread_local TextBuffer last_text;

}  // namespace

TextBuffer NameOf(const Caller& caller) {
  const std::string_view name = caller.name;
  TextBuffer text;
  if (caller.precision == Precision::kAny) return text << name;
  const bool is_complex_reduction =
      IsComplex(caller.precision) && (name == "Nrm2" || name == "Asum" || name == "Sum");
  if (name == "Amax" || name == "Amin" || name == "Max" || name == "Min") text << 'i';
  if (is_complex_reduction) {
    text << (IsDouble(caller.precision) ? "Dz" : "Sc");
  } else {
    text << "SDCZH"[PositionOf(caller.precision)];
  }
  return text << static_cast<char>(name[0] - 'A' + 'a') << name.substr(1);
}

void RecordFailure(const Caller& caller, const Error& error) { last_failure = {caller, error}; }

const Error& LastFailure() { return last_failure.error; }

StatusCode Logged(StatusCode status) {
  if (status != StatusCode::kSuccess && CurrentLogLevel() != LogLevel::kSilent) {
    Say("%s: %s", NameOf(last_failure.caller).data(), Describe(last_failure.error).data());
  }
  return status;
}

extern "C" const char* CLBlastStatusName(int status) { return NameOf(static_cast<StatusCode>(status)); }

extern "C" const char* CLBlastLastError() {
  if (last_failure.caller.name == nullptr) return "";
  last_text = NameOf(last_failure.caller) << ": " << Describe(last_failure.error).data();
  return last_text.data();
}

}  // namespace clblast
