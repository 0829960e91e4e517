// In a file of its own, so that a program's definition takes its place however the two are linked.
#include <array>
#include <cstdarg>
#include <cstdint>

#include "api/cblas/routing/bad_arguments.hpp"
#include "clblast_export.h"
#include "platform/callers.hpp"
#include "runtime/log.hpp"

namespace clblast::cblas {

// A host BLAS that reports a bad argument may get here in place of its own handler, which then gets all that
// was passed. Netlib's takes a position, a name, a format and up to three integers; MKL's a name and a
// position.
extern "C" CLBLAST_REPLACEABLE CLBLAST_NETLIB_API void cblas_xerbla(std::intptr_t position,
                                                                    const char* routine, const char* format,
                                                                    ...) {
  void* const hosts = format == kOwnFormat ? nullptr : FindHostsHandler(CLBLAST_RETURN_ADDRESS());
  if (hosts == nullptr)
    return Say("parameter %d to routine %s was incorrect", static_cast<int>(position), routine);
  std::va_list rest;
  va_start(rest, format);
  const std::array numbers{va_arg(rest, std::intptr_t), va_arg(rest, std::intptr_t),
                           va_arg(rest, std::intptr_t)};
  va_end(rest);
  reinterpret_cast<decltype(&cblas_xerbla)>(hosts)(position, routine, format, numbers[0], numbers[1],
                                                   numbers[2]);
}

}  // namespace clblast::cblas
