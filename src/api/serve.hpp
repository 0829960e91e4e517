// What every C++ entry point does: erase the element type, run the routine, and turn its Result into a
// status.
#pragma once

#include "core/precision.hpp"
#include "routines/arguments.hpp"
#include "runtime/call.hpp"

namespace clblast {

using routines::BatchedOperand;
using routines::Convolution;
using routines::Operand;
using routines::Place;

struct Routine {
  const char* name;
  char level;
  const char* parameters;  // One word for each argument of Serve; a star marks an output.
};

template <typename Argument>
decltype(auto) Erased(const Argument& argument) {
  if constexpr (kPrecisionOf<Argument> != Precision::kAny) {
    return ToScalar(argument);
  } else if constexpr (kPrecisionOf<std::remove_const_t<std::remove_pointer_t<Argument>>> !=
                       Precision::kAny) {
    return ScalarArray(argument);
  } else {
    return argument;
  }
}

template <typename Step>
StatusCode StatusOf(const Step& step) {
  const auto outcome = Attempt(step);
  return outcome ? StatusCode::kSuccess : outcome.error().status;
}

// T is the type of the elements in the buffers.
template <typename T, auto kNative, typename... Arguments>
StatusCode Serve(const Routine& /*routine*/, cl_command_queue* queue, cl_event* event,
                 const Arguments&... arguments) {
  return StatusOf([&]() -> Status {
    Call call(kPrecisionOf<T>, event);
    TRY(call.Begin(queue));
    TRY(kNative(call, Erased(arguments)...));
    return call.End();
  });
}

}  // namespace clblast

// These make stock's exact symbols without repeating a signature.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define INSTANTIATE(name, ...) template decltype(name<__VA_ARGS__>) name<__VA_ARGS__>
#define INSTANTIATE_SD(name) \
  INSTANTIATE(name, float);  \
  INSTANTIATE(name, double)
#define INSTANTIATE_CZ(name)  \
  INSTANTIATE(name, Complex); \
  INSTANTIATE(name, DoubleComplex)
#define INSTANTIATE_SDH(name) \
  INSTANTIATE_SD(name);       \
  INSTANTIATE(name, half)
#define INSTANTIATE_SDCZ(name) \
  INSTANTIATE_SD(name);        \
  INSTANTIATE_CZ(name)
#define INSTANTIATE_SDCZH(name) \
  INSTANTIATE_SDH(name);        \
  INSTANTIATE_CZ(name)
// NOLINTEND(bugprone-macro-parentheses)
