// Finds the functions of the host's own BLAS, and what kind of BLAS each belongs to.
#pragma once

#include "platform/library.hpp"

namespace clblast::host_blas {

// Every CBLAS of CLBlast's has this name, and no other BLAS does.
inline constexpr const char* kMarkOfCLBlast = "cblas_shad";

enum class Kind {
  kReference,  // Tens of times slower than a tuned one.
  kTuned,
  kWide,     // Its integers have 64 bits.
  kPrivate,  // A function of that name in a library that is no BLAS. It might take anything.
};

struct Function {
  void* address = nullptr;
  Kind kind = Kind::kReference;

  // If so, we cannot read its callers' arguments, and it cannot serve ours.
  [[nodiscard]] bool is_foreign() const { return kind == Kind::kWide || kind == Kind::kPrivate; }
  bool operator==(const Function&) const = default;
};

// From a file that is loaded. It then stays loaded for good, unless the function is private.
Function FindInFile(const char* name, const char* file);

// Null on success, or else why that file cannot serve.
const char* Load(const char* path, platform::Library& library);

// The rest find only functions that are not foreign. The address is null if there is none.
Function FindIn(const platform::Library& library, const char* name);

// For a caller that has no BLAS of its own: from any in the process, or else from the system's.
Function FindSubstitute(const char* name);

// The handler of bad arguments to Fortran's BLAS, if the process has one.
using Xerbla = void(const char* routine, const int* position, size_t routine_length);
Xerbla* FindXerbla();

}  // namespace clblast::host_blas
