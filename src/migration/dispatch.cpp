#include "migration/dispatch.hpp"

#include <mutex>
#include <utility>

#include "migration/verify.hpp"
#include "runtime/error_text.hpp"
#include "runtime/log.hpp"

namespace clblast {
namespace {

const char* NameOf(Server server) {
  if (server == Server::kStock) return "stock";
  return server == Server::kNative ? "native" : "native and verified";
}

Result<opencl::Event> ServeBy(Server server, const Invocation& invocation) {
  if (server == Server::kNative) return invocation.CallNative();
  if (server == Server::kStock) return CallStock(invocation, {});
  TRY(Stock());
  return CallAndVerify(invocation);
}

}  // namespace

Status FromStock(StatusCode status) {
  if (status == StatusCode::kSuccess) return {};
  return MapError([&]() -> Status { return Fail(status, "stock CLBlast", Reason::kCallFailed); },
                  AfterWriting);
}

Result<opencl::Event> CallStock(const Invocation& invocation, Substitutes substitutes) {
  TRY_ASSIGN(const stock::Library* library, Stock());
  if (invocation->queue == nullptr)
    return Fail(StatusCode::kInvalidCommandQueue, "queue", Reason::kNullPointer);
  Routine& routine = invocation->routine;
  if (routine.in_stock == nullptr)
    routine.in_stock = library->Routine(routine.name, invocation->caller.precision);
  if (routine.in_stock == nullptr)
    return Fail(StatusCode::kNotImplemented, "stock CLBlast", "lacks this routine");

  // Stock's first calls race with each other while they fill its tables, so they take turns.
  static std::mutex first_calls;
  std::unique_lock lock(first_calls, std::defer_lock);
  if (!routine.has_succeeded_in_stock) lock.lock();
  cl_event event = nullptr;
  const StatusCode status =
      invocation.CallStock(routine.in_stock, substitutes, invocation->wants_event ? &event : nullptr);
  opencl::Event owner(event);
  TRY(FromStock(status));
  routine.has_succeeded_in_stock = true;
  return owner;
}

Result<opencl::Event> Dispatch(const Invocation& invocation) {
  const LogLevel log_level = CurrentLogLevel();
  if (!IsStockInUse() && log_level == LogLevel::kSilent) is_plainly_native = true;
  const Server server = ServerOf(invocation->routine);
  auto outcome = Attempt([&] { return ServeBy(server, invocation); });
  if (outcome) {
    if (log_level == LogLevel::kCalls) Say("%s: %s, Success", Describe(invocation).data(), NameOf(server));
    return std::move(*outcome);
  }
  const Error& error = outcome.error();
  if (log_level == LogLevel::kCalls) {
    Say("%s: %s, %s: %s", Describe(invocation).data(), NameOf(server), NameOf(error.status),
        Describe(error).data());
  } else {
    LogFailure(NameOf(invocation->caller).data(), error);
  }
  return Propagate(error);
}

}  // namespace clblast
