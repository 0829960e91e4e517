#include "host_blas/host_blas.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>

#include "platform/process.hpp"

namespace clblast::host_blas {
namespace {

using platform::Library;

// Reference BLAS has none of these, and nothing of its own to be known by.
constexpr std::array kMarksOfTuning{"openblas_get_config",      "zgemm3m_",      "flexiblas_get_version",
                                    "bli_info_get_version_str", "ATL_buildinfo", "appleblas_sgeadd"};

bool IsOfCblas(std::string_view name) { return name.starts_with("cblas_"); }

// The function by which a BLAS is known, and its integers are measured.
const char* ProbeFor(const char* name) { return IsOfCblas(name) ? "cblas_dasum" : "dasum_"; }

// Nothing but a call tells: MKL chooses as it starts. This count is 1 in its low 32 bits, and negative in
// all 64.
bool HasWideIntegers(const char* name, void* probe) {
  const auto count = static_cast<std::intptr_t>(0xFFFFFFFF00000001U);
  const std::intptr_t increment = 1;
  const double one = 1;
  using CSum = double(std::intptr_t, const double*, std::intptr_t);
  using FortranSum = double(const std::intptr_t*, const double*, const std::intptr_t*);
  return one != (IsOfCblas(name) ? reinterpret_cast<CSum*>(probe)(count, &one, increment)
                                 : reinterpret_cast<FortranSum*>(probe)(&count, &one, &increment));
}

Function Inspect(const Library& library, const char* name) {
  void* const address = library.Find(name);
  if (address == nullptr) return {};
  void* const probe = library.Find(ProbeFor(name));
  if (probe == nullptr || platform::FileHolding(probe) != platform::FileHolding(address))
    return {.address = address, .kind = Kind::kPrivate};
  if (HasWideIntegers(name, probe)) return {.address = address, .kind = Kind::kWide};
  const auto is_there = [&](const char* mark) { return library.Find(mark) != nullptr; };
  return {.address = address,
          .kind = std::ranges::any_of(kMarksOfTuning, is_there) ? Kind::kTuned : Kind::kReference};
}

// Each library is asked by itself, since Python's modules keep their BLAS out of the global scope.
Function FindLoaded(const char* name) {
  for (size_t number = 1; number < platform::CountLoadedFiles(); ++number) {
    if (!platform::LoadedFileDefines(number, name)) continue;
    Library library;
    library.Load(platform::LoadedFile(number).data());
    if (const Function function = FindIn(library, name); function.address != nullptr) return function;
    library.Unload();
  }
  return {};
}

}  // namespace

Function FindInFile(const char* name, const char* file) {
  Library library;
  library.Load(file);
  const Function function = Inspect(library, name);
  if (function.kind == Kind::kPrivate) library.Unload();
  return function;
}

const char* Load(const char* path, Library& library) {
  if (const char* problem = library.Load(path)) return problem;
  for (const char* standard : {"cblas_dgemm", "dgemm_"}) {
    if (FindIn(library, standard).address != nullptr) return nullptr;
  }
  library.Unload();
  return "it is not a BLAS with 32-bit integers, or is CLBlast's";
}

Function FindIn(const Library& library, const char* name) {
  // Another copy of this library would hand the call straight back.
  if (library.Find(kMarkOfCLBlast) != nullptr) return {};
  const Function function = Inspect(library, name);
  return function.is_foreign() ? Function{} : function;
}

Function FindSubstitute(const char* name) {
  // A process that has a BLAS is not given a second one for the sake of an extension.
  if (FindLoaded(ProbeFor(name)).address != nullptr) return FindLoaded(name);
  for (const char* file : platform::SystemBlasFiles()) {
    Library library;
    if (library.Load(file) == nullptr && FindIn(library, ProbeFor(name)).address != nullptr)
      return FindIn(library, name);
    library.Unload();
  }
  return {};
}

Xerbla* FindXerbla() {
  void* const programs = platform::ProgramsXerbla();
  return reinterpret_cast<Xerbla*>(programs != nullptr ? programs : FindLoaded("xerbla_").address);
}

}  // namespace clblast::host_blas
