// How failure travels. This is the only file that knows whether the build returns errors (the product) or
// throws them (the control that benchmarks compare it with).
#pragma once

#include <cstdint>
#include <cstdlib>
#include <memory>
#include <tl/expected.hpp>
#include <type_traits>
#include <utility>

#include "expected/error.hpp"

namespace clblast {

// The value of a step that yields nothing; written `return {};`.
struct Done {};

#ifndef CLBLAST_THROWING_CONTROL

// A failure on its way up, from one Result straight into the next.
struct Passed {
  const Error& error;

  [[gnu::always_inline]] operator Error() const { return FieldByField(error); }
};

// Read the value through TRY_ASSIGN: without exceptions, value() on an error is undefined.
template <typename T>
struct [[nodiscard]] Result : tl::expected<T, Error> {
  using tl::expected<T, Error>::expected;
  Result(Passed failure) : tl::expected<T, Error>(tl::unexpect, failure) {}
};

[[nodiscard]] inline tl::unexpected<Error> Fail(const Error& error) { return tl::unexpected<Error>(error); }

// Runs a fallible step and hands back its outcome, for the few callers that do not simply propagate it.
template <typename Step>
[[nodiscard]] auto Attempt(const Step& step) {
  return step();
}

// The value that `fill` writes, made where the caller will find it. Copying a struct whose fields have just
// been written stalls the processor.
template <typename T, typename Fill>
[[gnu::always_inline]] inline Result<T> FillInPlace(const Fill& fill) {
  static_assert(std::is_trivially_destructible_v<T>);
  Result<T> result(tl::in_place);
  const Result<Done> filled = fill(*result);
  if (!filled) [[unlikely]]
    std::construct_at(&result, Passed{filled.error()});
  return result;
}

#define CLBLAST_JOIN_TOKENS(a, b) a##b
#define CLBLAST_JOIN(a, b) CLBLAST_JOIN_TOKENS(a, b)
#define CLBLAST_TRY_NAMED(name, ...) \
  auto name = (__VA_ARGS__);         \
  if (!name) [[unlikely]]            \
    return ::clblast::Passed { name.error() }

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

[[noreturn]] inline Thrown Fail(const Error& error) { throw error; }

template <typename Step>
[[nodiscard]] auto Attempt(const Step& step) -> tl::expected<decltype(step()), Error> {
  try {
    return step();
  } catch (const Error& error) {
    return tl::unexpected<Error>(error);
  }
}

template <typename T, typename Fill>
T FillInPlace(const Fill& fill) {
  T value{};
  fill(value);
  return value;
}

#define TRY(...) static_cast<void>(__VA_ARGS__)
#define TRY_ASSIGN(target, ...) target = (__VA_ARGS__)

#endif

using Status = Result<Done>;

[[nodiscard]] inline auto Fail(StatusCode status, const char* subject, Reason reason, std::uint64_t first = 0,
                               std::uint64_t second = 0) {
  return Fail(Error{.status = status, .reason = reason, .subject = subject, .numbers = {first, second}});
}

// For a failure that no code tells apart from others.
[[nodiscard]] inline auto Fail(StatusCode status, const char* subject, const char* problem,
                               std::uint64_t first = 0, std::uint64_t second = 0) {
  return Fail(Error{.status = status, .subject = subject, .problem = problem, .numbers = {first, second}});
}

}  // namespace clblast
