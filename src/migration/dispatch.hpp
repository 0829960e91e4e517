// Who serves a call: this library, stock CLBlast, or both for comparison.
#pragma once

#include <atomic>

#include "migration/settings.hpp"

namespace clblast {

// True once the environment is known to ask for no delegating, verifying or logging.
inline std::atomic<bool> is_plainly_native = false;

// Also writes the call to the log, if that is on.
Result<opencl::Event> Dispatch(const Invocation& invocation);

// Stock tells no more than its status.
Status FromStock(StatusCode status);

// For the functions that are not routines. `call` takes stock's library, and runs only while that is in use.
template <typename Call>
Status AlsoOnStock(const Call& call) {
  if (!IsStockInUse()) return {};
  TRY_ASSIGN(const stock::Library* const library, Stock());
  return FromStock(call(*library));
}

// The event is null if the invocation wants none, or if stock gave none.
Result<opencl::Event> CallStock(const Invocation& invocation, Substitutes substitutes);

}  // namespace clblast
