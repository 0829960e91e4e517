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

// Passes the twin's arguments after the request to `use`, and each interface says how to get them.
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

template <typename Returned, typename Interface, auto kTwin, typename... Arguments>
CLBLAST_OUT_OF_LINE Returned ServeByRouting(Entry& entry, Extent extent, Arguments... arguments) {
  constexpr bool kHasValue = !std::is_void_v<Returned>;
  std::conditional_t<kHasValue, Returned, Done> value{};
  const auto on_device = [&](Request& request) -> Status {
    const auto call_twin = [&](auto... converted) { return kTwin(request, converted...); };
    TRY_ASSIGN(value, Interface::Convert(kTwin, call_twin, arguments...));
    return {};
  };
  const auto on_host = [&](void* function) {
    if constexpr (kHasValue) {
      value = Interface::CallHost(function, arguments...);
    } else {
      Interface::CallHost(function, arguments...);
    }
  };
  Route(entry, extent, on_device, on_host);
  if constexpr (kHasValue) return value;
}

// `extent_of` takes the twin's arguments, for level 3.
template <typename Returned, typename Interface, Kind kKind, auto kTwin, typename ExtentOf,
          typename... Arguments>
Returned Serve(Entry& entry, const ExtentOf& extent_of, Arguments... arguments) {
  const Extent extent = Interface::Convert(kTwin, extent_of, arguments...);
  void* shortcut =
      kKind == Kind::kLevel3 || kKind == Kind::kFortran ? entry.Shortcut(extent) : entry.Shortcut();
  if constexpr (kKind == Kind::kChecked || kKind == Kind::kLevel3) {
    const auto has_bad_argument = [](auto... converted) {
      Request request{.only_checks = true};
      static_cast<void>(Attempt([&] { return kTwin(request, converted...); }));
      return request.bad_position != 0;
    };
    if (shortcut != nullptr && Interface::Convert(kTwin, has_bad_argument, arguments...)) shortcut = nullptr;
  }
  if (shortcut != nullptr) [[likely]]
    return Interface::CallHost(shortcut, arguments...);
  return ServeByRouting<Returned, Interface, kTwin>(entry, extent, arguments...);
}

inline constexpr auto kNoExtent = [](const auto&... /*arguments*/) { return Extent{}; };

}  // namespace clblast::cblas

#define CBLAS_FUNCTION(function, count, function_kind, extent_of, ...)             \
  extern "C" CLBLAST_NETLIB_API auto function(LIST_##count(C_PARAMETER, function)) \
      ->c::Signature<decltype(function)>::Returned {                               \
    using Returned = c::Signature<decltype(function)>::Returned;                   \
    static constinit Entry entry{.name = #function, .kind = function_kind};        \
    return Serve<Returned, CInterface<Returned>, function_kind, &__VA_ARGS__>(     \
        entry, extent_of, LIST_##count(C_ARGUMENT, function));                     \
  }
