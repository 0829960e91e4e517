// Defines a C function as a call of its C++ twin, taking the parameter types from the C prototype.
#pragma once

#include <tuple>
#include <type_traits>

#include "clblast_c.h"
#include "core/precision.hpp"

namespace clblast::c {

template <typename Function>
struct Signature;

template <typename Return, typename... Parameters>
struct Signature<Return(Parameters...)> {
  using Returned = Return;
  template <size_t kPosition>
  using Parameter = std::tuple_element_t<kPosition, std::tuple<Parameters...>>;
};

template <typename To, typename From>
To Convert(const From& from) {
  if constexpr (std::is_enum_v<From>) {
    // C callers may pass any int, which C++ would not let us read as the C enum.
    return static_cast<To>(__builtin_bit_cast(int, from));
  } else if constexpr (std::is_union_v<From>) {
    return To(from.s[0], from.s[1]);
  } else if constexpr (std::is_pointer_v<From> && !std::is_pointer_v<To>) {
    return *static_cast<const To*>(from);  // CBLAS passes complex scalars by address.
  } else if constexpr (std::is_pointer_v<From> && !std::is_same_v<To, From>) {
    return reinterpret_cast<To>(from);  // Arrays of cl_float2 and of std::complex<float> are laid out alike.
  } else {
    return from;
  }
}

template <typename Return, typename... Parameters, typename... Arguments>
Return Call(Return (*twin)(Parameters...), const Arguments&... arguments) {
  return twin(Convert<Parameters>(arguments)...);
}

}  // namespace clblast::c

// LIST_n(F, name) is F(name, 0), ..., F(name, n - 1).
#define LIST_1(F, name) F(name, 0)
#define LIST_2(F, name) LIST_1(F, name), F(name, 1)
#define LIST_3(F, name) LIST_2(F, name), F(name, 2)
#define LIST_4(F, name) LIST_3(F, name), F(name, 3)
#define LIST_5(F, name) LIST_4(F, name), F(name, 4)
#define LIST_6(F, name) LIST_5(F, name), F(name, 5)
#define LIST_7(F, name) LIST_6(F, name), F(name, 6)
#define LIST_8(F, name) LIST_7(F, name), F(name, 7)
#define LIST_9(F, name) LIST_8(F, name), F(name, 8)
#define LIST_10(F, name) LIST_9(F, name), F(name, 9)
#define LIST_11(F, name) LIST_10(F, name), F(name, 10)
#define LIST_12(F, name) LIST_11(F, name), F(name, 11)
#define LIST_13(F, name) LIST_12(F, name), F(name, 12)
#define LIST_14(F, name) LIST_13(F, name), F(name, 13)
#define LIST_15(F, name) LIST_14(F, name), F(name, 14)
#define LIST_16(F, name) LIST_15(F, name), F(name, 15)
#define LIST_17(F, name) LIST_16(F, name), F(name, 16)
#define LIST_18(F, name) LIST_17(F, name), F(name, 17)
#define LIST_19(F, name) LIST_18(F, name), F(name, 18)
#define LIST_20(F, name) LIST_19(F, name), F(name, 19)
#define LIST_21(F, name) LIST_20(F, name), F(name, 20)
#define LIST_22(F, name) LIST_21(F, name), F(name, 21)
#define LIST_23(F, name) LIST_22(F, name), F(name, 22)

#define C_PARAMETER(name, position) \
  ::clblast::c::Signature<decltype(name)>::Parameter<position> argument##position
#define C_ARGUMENT(name, position) argument##position

// A wrong count does not compile: it conflicts with the prototype.
#define C_FUNCTION(name, count, ...)                                                                        \
  extern "C" CLBLAST_API CLBlastStatusCode name(LIST_##count(C_PARAMETER, name)) {                          \
    return static_cast<CLBlastStatusCode>(::clblast::c::Call(__VA_ARGS__, LIST_##count(C_ARGUMENT, name))); \
  }
