// What every routine's entry point does: erase the element type, and run the routine or hand the call on.
#pragma once

#include <tuple>

#include "api/dispatch.hpp"
#include "routines/checks.hpp"
#include "routines/level3/level3.hpp"
#include "runtime/call.hpp"

namespace clblast {

template <typename T>
concept IsScalar = kPrecisionOf<T>
!= Precision::kAny;

// An argument as native routines take it.
template <typename T>
decltype(auto) ForNative(const T& argument) {
  if constexpr (IsScalar<T>) {
    return ToScalar(argument);
  } else if constexpr (std::is_pointer_v<T>) {
    return ScalarArray(argument);
  } else {
    return argument;
  }
}

// As the log shows it.
template <typename T>
Argument ForLog(const T& argument) {
  if constexpr (IsScalar<T>) {
    return {.kind = Argument::kScalar, .scalar = ToScalar(argument)};
  } else if constexpr (std::is_pointer_v<T>) {
    return {Argument::kArray};
  } else {
    return {Argument::kNumber, static_cast<size_t>(argument)};
  }
}
inline Argument ForLog(const Operand& o) { return {.kind = Argument::kOperand, .operand = o}; }
inline Argument ForLog(const Place& p) {
  return {.kind = Argument::kPlace, .operand = {p.buffer, p.offset, 1}};
}
inline Argument ForLog(const BatchedOperand& b) {
  return {.kind = Argument::kBatched, .operand = {b.buffer, 0, b.step}};
}
inline Argument ForLog(const Convolution& c) { return {.kind = Argument::kConvolution, .convolution = &c}; }

// As stock takes it: the caller's own arguments again.
using Substitutes = std::span<const Substitute>;

template <typename T>
std::tuple<T> ForStock(const T& argument, Substitutes /*substitutes*/) {
  return {argument};
}
inline auto ForStock(const Operand& o, Substitutes s) {
  return std::tuple(Substituted(o.buffer, s), o.offset, o.step);
}
inline auto ForStock(const Place& p, Substitutes s) { return std::tuple(Substituted(p.buffer, s), p.offset); }
inline auto ForStock(const BatchedOperand& b, Substitutes s) {
  return std::tuple(Substituted(b.buffer, s), b.offsets, b.step);
}
inline auto ForStock(const Convolution& c, Substitutes /*substitutes*/) {
  return std::tuple(c.mode, c.channels, c.height, c.width, c.kernel_h, c.kernel_w, c.pad_h, c.pad_w,
                    c.stride_h, c.stride_w, c.dilation_h, c.dilation_w);
}

// Shared by all precisions, since its arguments have lost theirs.
template <auto kNative, typename... Arguments>
[[gnu::noinline]] StatusCode RunNative(const Caller& caller, cl_command_queue* queue, cl_event* event,
                                       const Arguments&... arguments) {
  return StatusOf(caller, [&]() -> Status {
    TRY_ASSIGN(Execution execution, routines::CheckQueuePointer(queue, caller.precision));
    execution.wants_event = event != nullptr;
    Call call(execution, caller.precision);
    TRY(kNative(call, arguments...));
    TRY_ASSIGN(Event done, call.End());
    if (event != nullptr) *event = done.release();
    return {};
  });
}

template <auto kNative, typename... Arguments>
struct TypedInvocation {
  static StatusCode Call(const Invocation& self, void* function, Substitutes substitutes, cl_event* event) {
    const auto call = [&](const Arguments&... arguments) {
      if (function == nullptr)
        return RunNative<kNative>(self.caller(), self.queue, event, ForNative(arguments)...);
      const auto call_stock = [&](auto... flat) {
        if constexpr (std::is_same_v<decltype(kNative), decltype(&routines::Gemm)>) {
          // Given no temporary buffer, stock makes its own.
          return reinterpret_cast<StatusCode (*)(decltype(flat)..., cl_command_queue*, cl_event*, cl_mem)>(
              function)(flat..., self.queue, event, nullptr);
        } else {
          return reinterpret_cast<StatusCode (*)(decltype(flat)..., cl_command_queue*, cl_event*)>(function)(
              flat..., self.queue, event);
        }
      };
      return std::apply(call_stock, std::tuple_cat(ForStock(arguments, substitutes)...));
    };
    return std::apply(call, *static_cast<const std::tuple<const Arguments&...>*>(self.typed_arguments));
  }
};

// T is the type of the elements in the buffers.
template <typename T, const Routine& kRoutine, auto kNative, typename... Arguments>
StatusCode Serve(cl_command_queue* queue, cl_event* event, const Arguments&... arguments) {
  if (is_plainly_native.load(std::memory_order_relaxed)) [[likely]] {
    return RunNative<kNative>({kRoutine.name, kPrecisionOf<T>}, queue, event, ForNative(arguments)...);
  }
  static StockFunction stock;
  const std::array<Argument, sizeof...(arguments)> erased{ForLog(arguments)...};
  const std::tuple<const Arguments&...> typed(arguments...);
  return Dispatch(
      {kRoutine, kPrecisionOf<T>, erased, queue, stock, TypedInvocation<kNative, Arguments...>::Call, &typed},
      event);
}

}  // namespace clblast
