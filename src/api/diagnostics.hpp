// Where a Result becomes a StatusCode, and the failure is kept for CLBlastLastError.
#pragma once

#include "core/text_buffer.hpp"
#include "expected/result.hpp"

namespace clblast {

// A function of the interface. A routine has a precision, and other functions have Precision::kAny.
struct Caller {
  const char* name;
  Precision precision = Precision::kAny;
};

// As in the C interface: "Sgemm", "iCamax".
TextBuffer NameOf(const Caller& caller);

// Stores a few words and formats nothing.
void RecordFailure(const Caller& caller, const Error& error);
const Error& LastFailure();

template <typename Step>
StatusCode StatusOf(const Caller& caller, const Step& step) {
  const auto outcome = Attempt(step);
  if (outcome) return StatusCode::kSuccess;
  RecordFailure(caller, outcome.error());
  return outcome.error().status;
}

// Prints the latest failure if `status` is one and the log is on, for functions that do not go through Serve.
StatusCode Logged(StatusCode status);

}  // namespace clblast
