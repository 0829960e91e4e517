#include "api/classic/diagnostics.hpp"

#include <new>

#include "clblast_diagnostics.h"

namespace clblast {
namespace {

struct Failure {
  Caller caller{.name = nullptr};
  Error error{StatusCode::kSuccess, "", ""};
};

// Neither has a destructor, so nothing runs when a thread ends.
thread_local Failure last_failure;
thread_local TextBuffer last_text;

}  // namespace

StatusCode RecordFailure(const Caller& caller, const Error& error) {
  new (&last_failure) Failure{.caller = caller, .error = error};
  return error.status;
}

extern "C" CLBLAST_API int CLBlastLastErrorChangedNothing() {
  return last_failure.error.may_have_written ? 0 : 1;
}

extern "C" CLBLAST_API const char* CLBlastStatusName(int status) {
  return NameOf(static_cast<StatusCode>(status));
}

extern "C" CLBLAST_API const char* CLBlastLastError() {
  if (last_failure.caller.name == nullptr) return "";
  last_text = NameOf(last_failure.caller) << ": " << Describe(last_failure.error).data();
  return last_text.data();
}

}  // namespace clblast
