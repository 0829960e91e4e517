// Where a Result becomes what the functions of clblast_expected_c.h give back.
#pragma once

#include "api/expected/operands.hpp"
#include "operations/operations.hpp"

namespace clblast::expected {

using enum Use;

// `function` is the exported one's own name. Gives the status.
int Report(const char* function, const Error& error, clblast_expected_error* out);

// What every operation's function gets, and what it takes.
struct Entry {
  const char* function;
  const clblast_expected_execution* on;
  cl_event* event;
  clblast_expected_error* error;
};

// `operate` takes the Request, and returns the event.
template <typename Operate>
int Serve(const Entry& entry, const Survey& operands, const Types& types, const Operate& operate) {
  auto outcome = Attempt([&]() -> Result<Event> {
    WaitList waits;
    TRY_ASSIGN(Request && request, CheckRequest(entry.on, operands, types, waits));
    request.wants_event = entry.event != nullptr;
    return operate(request);
  });
  if (!outcome) return Report(entry.function, outcome.error(), entry.error);
  if (entry.event != nullptr) *entry.event = outcome->release();
  return 0;
}

}  // namespace clblast::expected

// Inside a function that has `on`, `event` and `error`.
#define THIS_ENTRY \
  ::clblast::expected::Entry { .function = __func__, .on = on, .event = event, .error = error }
