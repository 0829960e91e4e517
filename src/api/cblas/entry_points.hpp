// Defines the exported functions. Each has a twin, which checks its arguments and runs it on the device. A
// call that is for the host's BLAS takes a short way there, inline; all others go through Route.
#pragma once

#include <cstddef>

#include "api/c/forward.hpp"
#include "api/cblas/routing.hpp"
#include "platform/process.hpp"

#define CLBLAST_NETLIB_INDEX size_t
#include "clblast_netlib_c.h"

namespace clblast::cblas {

// C's calling convention. Convert calls `use` with the arguments that the twin takes after its request.
template <typename Returned>
struct CInterface {
  template <typename Value, typename... Parameters, typename Use, typename... Arguments>
  static auto Convert(Value (* /*twin*/)(Request&, Parameters...), const Use& use,
                      const Arguments&... arguments) {
    return use(c::Convert<Parameters>(arguments)...);
  }

  template <typename... Arguments>
  static Returned CallHost(void* function, const Arguments&... arguments) {
    // Some libraries return an index as an int.
    using HostReturned = std::conditional_t<std::is_same_v<Returned, size_t>, unsigned, Returned>;
    return reinterpret_cast<HostReturned (*)(Arguments...)>(function)(arguments...);
  }
};

// `kExtentOf` takes the twin's arguments.
template <typename Returned, typename Interface, Entry& kEntry, Kind kKind, auto& kExtentOf, auto kTwin>
class EntryPoint {
 public:
  // A stack of tiny products takes the host 20 ns each, so this does next to nothing: its two ways out take
  // the arguments where they lie.
  template <typename... Arguments>
  static Returned Serve(Arguments... arguments) {
    const Binding* binding = kEntry.binding.IfKnown();
    if (binding != nullptr && binding->skips_route && IsSmall(*binding, arguments...)) [[likely]]
      return Interface::CallHost(binding->host, arguments...);
    return ServeWithCare(arguments...);
  }

 private:
  template <typename... Arguments>
  static bool IsSmall(const Binding& binding, const Arguments&... arguments) {
    return !IsLevel3(kKind) ||
           !binding.threshold.IsReachedBy(Interface::Convert(kTwin, kExtentOf, arguments...));
  }

  template <typename... Arguments>
  static auto CallTwin(Request& request, const Arguments&... arguments) {
    const auto call = [&](auto... converted) { return kTwin(request, converted...); };
    return Interface::Convert(kTwin, call, arguments...);
  }

  template <typename... Arguments>
  CLBLAST_OUT_OF_LINE static Returned ServeWithCare(Arguments... arguments) {
    if constexpr (HasChecks(kKind)) {
      const Binding* binding = kEntry.binding.IfKnown();
      if (binding != nullptr && binding->skips_route_if_good && IsSmall(*binding, arguments...)) {
        Request request{.only_checks = true};
        static_cast<void>(Attempt([&] { return CallTwin(request, arguments...); }));
        if (request.bad_position == 0) return Interface::CallHost(binding->host, arguments...);
      }
    }

    constexpr bool kHasValue = !std::is_void_v<Returned>;
    std::conditional_t<kHasValue, Returned, Done> value{};
    const auto on_device = [&](Request& request) -> Status {
      TRY_ASSIGN(value, CallTwin(request, arguments...));
      return {};
    };
    const auto on_host = [&](void* function) {
      if constexpr (kHasValue) {
        value = Interface::CallHost(function, arguments...);
      } else {
        Interface::CallHost(function, arguments...);
      }
    };
    Route(kEntry, Interface::Convert(kTwin, kExtentOf, arguments...), on_device, on_host);
    if constexpr (kHasValue) return value;
  }
};

inline constexpr auto kNoExtent = [](const auto&... /*arguments*/) { return Extent{}; };

}  // namespace clblast::cblas

#define CBLAS_FUNCTION(function, count, function_kind, extent_of, ...)                                   \
  static constinit Entry function##_entry{.name = #function, .kind = (function_kind)};                   \
  extern "C" CLBLAST_NETLIB_API auto function(LIST_##count(C_PARAMETER, function))                       \
      ->c::Signature<decltype(function)>::Returned {                                                     \
    using Returned = c::Signature<decltype(function)>::Returned;                                         \
    using Point = EntryPoint<Returned, CInterface<Returned>, function##_entry, function_kind, extent_of, \
                             &__VA_ARGS__>;                                                              \
    return Point::Serve(LIST_##count(C_ARGUMENT, function));                                             \
  }
