// Defines the exported functions. Each has a routine, which takes its arguments in C++'s types and gives a
// Job, or from level 2 on a Checked. A small call takes a shortcut to the host's BLAS; all others go through
// Route.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "api/c/forward.hpp"
#include "api/cblas/entry/checks.hpp"
#include "api/cblas/routing/routing.hpp"

#define CLBLAST_NETLIB_INDEX size_t
#include "clblast_netlib_c.h"

namespace clblast::cblas {

// Where callers of another BLAS can reach us, their integers may have 64 bits. An `int` has a whole register
// or stack slot there, so the function is defined to take all of that, under a name of its own in C++.
#ifdef __ELF__
template <typename T>
using Passed = std::conditional_t<std::is_same_v<T, int>, std::intptr_t, T>;
#define EXPORTED_AS(function, Returned, ...)                                       \
  CLBLAST_NETLIB_API Returned function##_exported(__VA_ARGS__) __asm__(#function); \
  Returned function##_exported(__VA_ARGS__)
#else
template <typename T>
using Passed = T;
#define EXPORTED_AS(function, Returned, ...) extern "C" CLBLAST_NETLIB_API Returned function(__VA_ARGS__)
#endif

template <typename Returned>
struct CConvention {
  template <typename Made, typename... Parameters, typename... Arguments>
  static Made Describe(Made (*routine)(Parameters...), const Arguments&... arguments) {
    return routine(c::Convert<Parameters>(Narrowed(arguments))...);
  }

  template <typename... Arguments>
  static Returned CallHost(const host_blas::Function& host, const Arguments&... arguments) {
    if constexpr (std::is_same_v<Returned, size_t>) {
      // Some libraries return an index as an int.
      if (!host.is_foreign()) return reinterpret_cast<unsigned (*)(Arguments...)>(host.address)(arguments...);
    }
    return reinterpret_cast<Returned (*)(Arguments...)>(host.address)(arguments...);
  }

 private:
  static int Narrowed(Passed<int> argument) { return static_cast<int>(argument); }
  template <typename Argument>
  static const Argument& Narrowed(const Argument& argument) {
    return argument;
  }
};

template <typename Returned, typename Convention, Entry& kEntry, Level kLevel, auto kRoutine>
class EntryPoint {
 public:
  template <typename... Arguments>
  static Returned Serve(const void* return_address, Arguments... arguments) {
    const Binding* binding = kEntry.bindings.Find(return_address);
    if (binding != nullptr && TakesShortcut(*binding, arguments...)) [[likely]]
      return Convention::CallHost(binding->host, arguments...);
    return ServeWithCare(binding != nullptr ? *binding : Bind(kEntry, return_address), arguments...);
  }

 private:
  // A stack of tiny products takes the host 20 ns each. Flattened, this works out only what it looks at.
  template <typename... Arguments>
  [[gnu::flatten]] static bool TakesShortcut(const Binding& binding, const Arguments&... arguments) {
    if (binding.shortcut == Shortcut::kNever) return false;
    if constexpr (kLevel != Level::k1) {
      if (binding.host.is_foreign()) return true;
      if (kLevel == Level::k3 &&
          Convention::Describe(kRoutine, arguments...).extent.volume() >= binding.threshold.volume)
        return false;
      if (binding.shortcut == Shortcut::kIfValid)
        return Convention::Describe(kRoutine, arguments...).bad_position == 0;
    }
    return true;
  }

  template <typename... Arguments>
  CLBLAST_OUT_OF_LINE static Returned ServeWithCare(Binding binding, Arguments... arguments) {
    if (binding.host.is_foreign()) {
      LogForeignCall(kEntry, binding.host);
      return Convention::CallHost(binding.host, arguments...);
    }
    const auto checked = [&] {
      if constexpr (kLevel == Level::k1) {
        return Checked{0, [&] { return Convention::Describe(kRoutine, arguments...); }};
      } else {
        return Convention::Describe(kRoutine, arguments...);
      }
    }();
    const auto on_host = [&](const host_blas::Function& host) {
      if constexpr (std::is_void_v<Returned>) {
        Convention::CallHost(host, arguments...);
        return 0.0;
      } else {
        return static_cast<double>(Convention::CallHost(host, arguments...));
      }
    };
    return static_cast<Returned>(
        Route(kEntry, binding, {checked.bad_position, checked.extent, checked.make_job, on_host}));
  }
};

}  // namespace clblast::cblas

// NOLINTBEGIN(bugprone-macro-parentheses): these arguments are names and template arguments.
#define CBLAS_PARAMETER(function, position) \
  Passed<c::Signature<decltype(function)>::Parameter<position>> argument##position

#define CBLAS_FUNCTION(function, count, function_level, ...)                                         \
  static constinit Entry function##_entry{.name = #function, .level = (function_level)};             \
  EXPORTED_AS(function, c::Signature<decltype(function)>::Returned,                                  \
              LIST_##count(CBLAS_PARAMETER, function)) {                                             \
    using Returned = c::Signature<decltype(function)>::Returned;                                     \
    using Point =                                                                                    \
        EntryPoint<Returned, CConvention<Returned>, function##_entry, function_level, &__VA_ARGS__>; \
    return Point::Serve(CLBLAST_RETURN_ADDRESS(), LIST_##count(C_ARGUMENT, function));               \
  }
// NOLINTEND(bugprone-macro-parentheses)
