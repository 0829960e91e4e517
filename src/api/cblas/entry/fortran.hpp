// Fortran's calling convention: every argument by address, letters for enums, and always column-major.
#pragma once

#include <string_view>
#include <utility>

#include "api/cblas/entry/entry_points.hpp"

namespace clblast::cblas {

// The letters of an enum's values, which are consecutive from `first`.
template <typename Enum>
Enum FromLetter(const void* argument, std::string_view letters, Enum first) {
  constexpr char kLowerCase = 'a' - 'A';
  const auto letter = static_cast<char>(*static_cast<const char*>(argument) | kLowerCase);
  for (size_t i = 0; i < letters.size(); ++i) {
    if (letters[i] == letter) return static_cast<Enum>(static_cast<size_t>(first) + i);
  }
  return Enum{};  // No enum has the value 0, so the checks refuse it.
}

template <typename To>
To FromFortran(void* argument) {
  if constexpr (std::is_same_v<To, Transpose>) {
    return FromLetter(argument, "ntc", Transpose::kNo);
  } else if constexpr (std::is_same_v<To, Triangle>) {
    return FromLetter(argument, "ul", Triangle::kUpper);
  } else if constexpr (std::is_same_v<To, Diagonal>) {
    return FromLetter(argument, "nu", Diagonal::kNonUnit);
  } else if constexpr (std::is_same_v<To, Side>) {
    return FromLetter(argument, "lr", Side::kLeft);
  } else if constexpr (std::is_same_v<To, Index>) {
    return *static_cast<const int*>(argument);
  } else {
    return c::Convert<To>(argument);
  }
}

template <typename Routine>
struct FortranConvention;

template <typename Made, typename... Parameters>
struct FortranConvention<Made (*)(Layout, Parameters...)> {
  template <typename... Arguments>
  static Made Describe(Made (*routine)(Layout, Parameters...), const Arguments&... arguments) {
    return routine(Layout::kColMajor, FromFortran<Parameters>(arguments)...);
  }

  // Fortran passes each letter's length after all the arguments. Callers in C often leave those out, but a
  // host that was written in Fortran counts on their room on the stack.
  template <typename... Arguments>
  static void CallHost(const host_blas::Function& host, const Arguments&... arguments) {
    constexpr size_t kLetters = (size_t{std::is_enum_v<Parameters>} + ...);
    const auto call = [&]<size_t... kPositions>(std::index_sequence<kPositions...>) {
      using Host = void(Arguments..., decltype(kPositions)...);
      reinterpret_cast<Host*>(host.address)(arguments..., kLetterLength<kPositions>...);
    };
    call(std::make_index_sequence<kLetters>());
  }

 private:
  template <size_t kPosition>
  static constexpr size_t kLetterLength = 1;
};

}  // namespace clblast::cblas

// NOLINTNEXTLINE(bugprone-macro-parentheses): it is a declaration.
#define FORTRAN_PARAMETER(function, position) void* argument##position

#define FORTRAN_FUNCTION(function, count, ...)                                             \
  static constinit Entry function##entry{.name = #function, .level = Level::k3};           \
  extern "C" CLBLAST_NETLIB_API void function(LIST_##count(FORTRAN_PARAMETER, function)) { \
    using Convention = FortranConvention<std::decay_t<decltype(__VA_ARGS__)>>;             \
    using Point = EntryPoint<void, Convention, function##entry, Level::k3, &__VA_ARGS__>;  \
    Point::Serve(CLBLAST_RETURN_ADDRESS(), LIST_##count(C_ARGUMENT, function));            \
  }
