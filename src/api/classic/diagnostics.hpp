// Where a Result becomes a StatusCode, and the failure is kept for CLBlastLastError.
#pragma once

#include "expected/result.hpp"
#include "migration/caller.hpp"
#include "runtime/error_text.hpp"

namespace clblast {

// Stores a few words and formats nothing.
StatusCode RecordFailure(const Caller& caller, const Error& error);

// For the exported functions that are not routines.
template <typename Step>
StatusCode StatusOf(const char* function, const Step& step) {
  const auto outcome = Attempt(step);
  if (outcome) return StatusCode::kSuccess;
  LogFailure(function, outcome.error());
  return RecordFailure({.name = function}, outcome.error());
}

}  // namespace clblast
