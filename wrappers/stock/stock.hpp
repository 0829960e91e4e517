// Stock CLBlast, loaded at run time. symbols.txt lists what it exports on x86-64 Linux.
//
// Its C functions are called, since they have the same names everywhere. ELF is the exception: there they
// would call back into this library's C++ functions, and RTLD_DEEPBIND is refused by the sanitizers and
// missing from musl and Android. So there its C++ functions are called, found by the part of the name that no
// ABI changes.
#pragma once

#include <complex>
#include <string>
#include <string_view>
#include <type_traits>
#include <unordered_map>

#include "clblast.h"
#include "platform/library.hpp"

namespace clblast::stock {

// Whether this is the name of a routine, in any letter case.
bool IsRoutineName(std::string_view name);

class Library {
 public:
  // Null on success, or else why not. A library that was loaded stays loaded.
  const char* Load(const char* path);

  // For Call. `name` is the C++ one, and `element` the type in the buffers. Null if there is none.
  [[nodiscard]] void* Routine(std::string_view name, Precision element) const;

  [[nodiscard]] StatusCode ClearCache() const;
  [[nodiscard]] StatusCode FillCache(cl_device_id device) const;
  [[nodiscard]] StatusCode OverrideParameters(
      cl_device_id device, const std::string& kernel, Precision precision,
      const std::unordered_map<std::string, size_t>& parameters) const;

 private:
  [[nodiscard]] void* FindFunction(const char* c_name) const;

  platform::Library library_;
  std::string_view symbol_names_;
};

// An argument as Routine's functions take it. Some ABIs pass cl_float2 and std::complex differently.
template <typename T>
T Passed(T argument) {
  return argument;
}
template <typename Real>
auto Passed(std::complex<Real> number) {
  if constexpr (platform::kSymbolsAreInterposed) {
    return number;
  } else {
    using Pair = std::conditional_t<std::is_same_v<Real, float>, cl_float2, cl_double2>;
    return Pair{{number.real(), number.imag()}};
  }
}

// Takes every argument of the routine's C++ declaration, in exactly those types; Gemm's end with temp_buffer.
template <typename... Arguments>
StatusCode Call(void* routine, Arguments... arguments) {
  return reinterpret_cast<StatusCode (*)(decltype(Passed(arguments))...)>(routine)(Passed(arguments)...);
}

}  // namespace clblast::stock
