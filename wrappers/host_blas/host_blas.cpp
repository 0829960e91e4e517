#include "host_blas/host_blas.hpp"

#include <algorithm>

#include "platform/process.hpp"

namespace clblast::host_blas {
namespace {

using platform::FileName;
using platform::Library;

constexpr const char* kInEveryCblas = "cblas_dgemm";
constexpr const char* kInEveryFortranBlas = "dgemm_";

// Reference BLAS has none of these, and nothing of its own to be known by.
constexpr std::array kMarksOfTuning{"openblas_get_config",      "zgemm3m_",      "flexiblas_get_version",
                                    "bli_info_get_version_str", "ATL_buildinfo", "appleblas_sgeadd"};

// Another copy of this library would hand the call straight back.
Function FindIn(const Library& library, const char* name) {
  void* const address = library.Find(name);
  if (address == nullptr || library.Find("CLBlastSgemm") != nullptr) return {};
  if (platform::FileHolding(address) == platform::OwnFile()) return {};
  const auto is_there = [&](const char* mark) { return library.Find(mark) != nullptr; };
  return {.address = address, .is_tuned = std::ranges::any_of(kMarksOfTuning, is_there)};
}

size_t OwnNumber(size_t count) {
  const FileName own = platform::OwnFile();
  for (size_t number = 0; number < count; ++number) {
    if (platform::LoadedFile(number) == own) return number;
  }
  return 0;
}

// Each library is asked by itself, since Python's modules keep their BLAS out of the global scope. Those
// after ours come first: one before it may be a wrapper that calls us.
Function FindLoaded(const char* name) {
  const size_t count = platform::CountLoadedFiles();
  const size_t own = OwnNumber(count);
  for (size_t distance = 1; distance < count; ++distance) {
    const size_t number = (own + distance) % count;
    if (number == 0 || !platform::LoadedFileDefines(number, name)) continue;
    Library library;
    library.Load(platform::LoadedFile(number).data());
    if (const Function function = FindIn(library, name); function.address != nullptr) return function;
    library.Unload();
  }
  return {};
}

Function FindInSystem(const char* name) {
  // A process that has a BLAS is not given a second one for the sake of an extension.
  const char* standard = std::string_view(name).starts_with("cblas_") ? kInEveryCblas : kInEveryFortranBlas;
  if (FindLoaded(standard).address != nullptr) return FindLoaded(name);
  for (const char* file : platform::SystemBlasFiles()) {
    Library library;
    if (library.Load(file) == nullptr && FindIn(library, standard).address != nullptr)
      return FindIn(library, name);
    library.Unload();
  }
  return {};
}

}  // namespace

const char* Load(const char* path, Library& library) {
  if (const char* problem = library.Load(path)) return problem;
  for (const char* standard : {kInEveryCblas, kInEveryFortranBlas}) {
    if (FindIn(library, standard).address != nullptr) return nullptr;
  }
  library.Unload();
  return "it has no cblas_dgemm or dgemm_, other than CLBlast's";
}

Function Find(const char* name, const Library& preferred) {
  Function function = FindIn(preferred, name);
  if (function.address == nullptr) function = FindLoaded(name);
  return function.address != nullptr ? function : FindInSystem(name);
}

Xerbla* FindXerbla() {
  void* const programs = platform::ProgramsXerbla();
  return reinterpret_cast<Xerbla*>(programs != nullptr ? programs : FindLoaded("xerbla_").address);
}

}  // namespace clblast::host_blas
