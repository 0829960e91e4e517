// How failure travels. A function that can fail returns a Result, makes an error with Fail, and passes on
// those of others with TRY:
//
//   Result<Index> CheckSide(cl_mem buffer) {
//     TRY_ASSIGN(const size_t bytes, opencl::Query<size_t>(buffer, CL_MEM_SIZE));
//     if (bytes < 4) return Fail(StatusCode::kInsufficientMemoryA, "a", Reason::kBufferTooSmall, bytes, 4);
//     return std::sqrt(bytes / 4);
//   }
//
// This is the only file that knows whether the build returns errors (the product) or throws them (the control
// that benchmarks compare it with).
#pragma once

#include <cstdint>
#include <cstdlib>
#include <tl/expected.hpp>
#include <utility>

#include "expected/error.hpp"

namespace clblast {

#ifndef CLBLAST_THROWING_CONTROL

// Read the value through TRY_ASSIGN: without exceptions, value() on an error is undefined.
template <typename T>
struct [[nodiscard]] Result : tl::expected<T, Error> {
  using tl::expected<T, Error>::expected;
};

// Passes on an error that somebody else has made.
[[nodiscard]] inline tl::unexpected<Error> Propagate(const Error& error) {
  return tl::unexpected<Error>(error);
}

// Runs a step, which is a function that returns a Result, and gives its outcome as a tl::expected.
template <typename Step>
[[nodiscard]] auto Attempt(const Step& step) {
  return step();
}

#define CLBLAST_JOIN_TOKENS(a, b) a##b
#define CLBLAST_JOIN(a, b) CLBLAST_JOIN_TOKENS(a, b)
#define CLBLAST_TRY_NAMED(name, ...) \
  auto name = (__VA_ARGS__);         \
  if (!name) [[unlikely]]            \
  return ::clblast::Propagate(name.error())

// Returns from the enclosing function if the expression failed.
#define TRY(...)                                                    \
  do {                                                              \
    CLBLAST_TRY_NAMED(CLBLAST_JOIN(tried_, __LINE__), __VA_ARGS__); \
  } while (false)

// As TRY, then assigns the value to `target`, which may be a declaration. It is several statements.
#define TRY_ASSIGN(target, ...)                                    \
  CLBLAST_TRY_NAMED(CLBLAST_JOIN(result_, __LINE__), __VA_ARGS__); \
  target = std::move(*CLBLAST_JOIN(result_, __LINE__))

#else

template <typename T>
using Result = T;

// Lets `return Fail(...)` compile in a function of any return type.
struct Thrown {
  template <typename T>
  operator T() const {
    std::abort();
  }
};

[[noreturn]] inline Thrown Propagate(const Error& error) { throw error; }

template <typename Step>
[[nodiscard]] auto Attempt(const Step& step) -> tl::expected<decltype(step()), Error> {
  try {
    return step();
  } catch (const Error& error) {
    return tl::unexpected<Error>(error);
  }
}

#define TRY(...) static_cast<void>(__VA_ARGS__)
#define TRY_ASSIGN(target, ...) target = (__VA_ARGS__)

#endif

// The result of a step that yields nothing, whose success is written `return {};`.
struct Done {};
using Status = Result<Done>;

// The one way to make an error.
[[nodiscard]] inline auto Fail(StatusCode status, Subject subject, Cause cause, std::uint64_t first = 0,
                               std::uint64_t second = 0) {
  return Propagate(Error(status, subject, cause, first, second));
}

// The step's value, or else the Result that `recover` makes of its error.
template <typename Step, typename Recover>
auto OrElse(const Step& step, const Recover& recover) -> decltype(step()) {
  auto outcome = Attempt(step);
  if (!outcome) [[unlikely]]
    return recover(outcome.error());
  return std::move(*outcome);
}

// The step's value, or else the Error that `change` makes of its error.
template <typename Step, typename Change>
auto MapError(const Step& step, const Change& change) -> decltype(step()) {
  return OrElse(step, [&](const Error& error) { return Propagate(change(error)); });
}

}  // namespace clblast
