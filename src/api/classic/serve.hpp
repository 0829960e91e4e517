// What every classic routine does: erase the element type, and run its adapter or hand the call on.
//
// An adapter makes stock's checks in stock's order, and then calls a native operation on the views.
#pragma once

#include <array>
#include <atomic>

#include "api/checks/items.hpp"
#include "api/classic/diagnostics.hpp"
#include "api/classic/instantiate.hpp"
#include "migration/dispatch.hpp"
#include "migration/typed_invocation.hpp"
#include "operations/operations.hpp"

namespace clblast::classic {

// NOLINTBEGIN(google-build-using-namespace): adapters are made of little else.
using namespace checks;
using namespace operations;
// NOLINTEND(google-build-using-namespace)

// An argument as adapters take it.
template <typename T>
decltype(auto) WithoutElementType(const T& argument) {
  if constexpr (kIsScalar<T>) {
    return ToScalar(argument);
  } else if constexpr (std::is_pointer_v<T>) {
    return ScalarArray(argument);
  } else {
    return argument;
  }
}

// Shared by all precisions, since its arguments have lost theirs.
template <auto kAdapter, typename... Arguments>
[[gnu::noinline]] Result<Event> RunAdapter(Precision element, const cl_command_queue* queue, bool wants_event,
                                           const Arguments&... arguments) {
  TRY_ASSIGN(const Request& request, CheckRequest(queue, element, wants_event));
  return kAdapter(request, arguments...);
}

// Out of line, to keep the usual call's frame small.
template <typename Native, typename... Arguments>
[[gnu::noinline]] Result<Event> Migrate(Invocation::Facts facts, const Native& native,
                                        const Arguments&... arguments) {
  const std::array<Argument, sizeof...(arguments)> erased{Erased(arguments)...};
  facts.arguments = erased;
  return Dispatch(TypedInvocation(facts, native, arguments...));
}

// Element is the type in the buffers.
template <typename Element, auto kAdapter, typename... Arguments>
StatusCode Serve(Routine& routine, cl_command_queue* queue, cl_event* event, const Arguments&... arguments) {
  const Caller caller{
      .name = routine.name, .precision = kPrecisionOf<Element>, .prefix = PrefixOf<Arguments...>()};
  const bool wants_event = event != nullptr;
  const auto native = [&] {
    return RunAdapter<kAdapter>(kPrecisionOf<Element>, queue, wants_event, WithoutElementType(arguments)...);
  };
  auto outcome = Attempt([&] {
    if (is_plainly_native.load(std::memory_order_relaxed)) [[likely]]
      return native();
    return Migrate(
        {.routine = routine, .caller = caller, .queue = queue, .wants_event = wants_event, .arguments = {}},
        native, arguments...);
  });
  if (!outcome) return RecordFailure(caller, outcome.error());
  if (wants_event && *outcome) *event = outcome->release();
  return StatusCode::kSuccess;
}

}  // namespace clblast::classic

// Ends a routine that has `queue` and `event`. The log shows the arguments under the names that they have
// here.
#define SERVE(Element, routine_name, routine_level, adapter, ...)                                        \
  static constinit Routine routine{                                                                      \
      .name = #routine_name, .level = Level::routine_level, .argument_names = FieldNames(#__VA_ARGS__)}; \
  return classic::Serve<Element, &classic::adapter>(routine, queue, event, __VA_ARGS__)
