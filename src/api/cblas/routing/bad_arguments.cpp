#include "api/cblas/routing/bad_arguments.hpp"

#include <algorithm>
#include <array>
#include <string_view>

#include "clblast_netlib_c.h"
#include "host_blas/host_blas.hpp"
#include "platform/callers.hpp"
#include "runtime/log.hpp"

namespace clblast::cblas {

const char kOwnFormat[] = "";

void ReportToCblasHandler(const char* routine, int position) {
  // Netlib's CBLAS reports some row-major positions exchanged, and sets this flag so that handlers exchange
  // them back. If it is in the process, so may such a handler be.
  if (void* is_exchanged = platform::FindInProgram("RowMajorStrg")) *static_cast<int*>(is_exchanged) = 0;
  auto* handler = &cblas_xerbla;
  void* const programs = platform::kSymbolsAreInterposed ? nullptr : platform::FindInProgram("cblas_xerbla");
  if (programs != nullptr) handler = reinterpret_cast<decltype(handler)>(programs);
  handler(position, routine, kOwnFormat);
}

void* FindHostsHandler(const void* return_address) {
  constexpr const char* kName = "cblas_xerbla";
  const platform::Caller caller = platform::IdentifyCaller(return_address, kName, host_blas::kMarkOfCLBlast);
  return caller.provider[0] == '\0' ? nullptr : host_blas::FindInFile(kName, caller.provider.data()).address;
}

// This library has no xerbla_ of its own: preloaded, that would displace Octave's and NumPy's.
void ReportToFortranHandler(const char* routine, int position) {
  constexpr size_t kNameLength = 6;
  std::array<char, kNameLength + 1> name{"      "};
  std::string_view letters = routine;
  letters.remove_suffix(1);
  std::ranges::transform(letters, name.begin(), [](char letter) {
    return letter >= 'a' ? static_cast<char>(letter - 'a' + 'A') : letter;
  });
  const int position_without_layout = position - 1;
  if (host_blas::Xerbla* handler = host_blas::FindXerbla())
    return handler(name.data(), &position_without_layout, kNameLength);
  Say("parameter %d to routine %s was incorrect", position_without_layout, routine);
}

}  // namespace clblast::cblas
