#include "api/cblas/checks.hpp"

#include "clblast_netlib_c.h"

// Netlib's CBLAS reports some row-major positions exchanged, and sets this flag so that handlers exchange
// them back. If it is in the process, so may such a handler be.
extern "C" [[gnu::weak]] int RowMajorStrg;  // NOLINT(readability-identifier-naming)

namespace clblast::cblas {

bool Accepts(const char* routine, std::initializer_list<Requirement> requirements) {
  const auto* failed = std::ranges::find(requirements, false, &Requirement::holds);
  if (failed == requirements.end()) return true;
  if (&RowMajorStrg != nullptr) RowMajorStrg = 0;
  cblas_xerbla(failed->position, routine, "");
  return false;
}

}  // namespace clblast::cblas
