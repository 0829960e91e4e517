// Who serves a call: this library, stock CLBlast, or both for comparison.
#pragma once

#include "api/invocation.hpp"

namespace clblast {

// True once the environment is known to ask for no delegating, verifying or logging.
inline std::atomic<bool> is_plainly_native = false;

StatusCode Dispatch(const Invocation& invocation, cl_event* event);

// A function of stock's that is not a routine. Null if stock is not in use.
Result<void*> StockFunctionInUse(std::string_view name);

// Stock tells no more than its status.
Status FromStock(StatusCode status);

template <typename Function, typename... Arguments>
Status AlsoOnStock(std::string_view name, const Arguments&... arguments) {
  TRY_ASSIGN(void* const function, StockFunctionInUse(name));
  if (function == nullptr) return {};
  return FromStock(reinterpret_cast<Function*>(function)(arguments...));
}

Status CallStock(const Invocation& invocation, std::span<const Substitute> substitutes, cl_event* event);

}  // namespace clblast
