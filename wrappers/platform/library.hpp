// Shared libraries, loaded at run time. Nothing here throws.
#pragma once

#include <string_view>

namespace clblast::platform {

// Whether a library's calls of its own exported functions go to the first library in the process that has the
// name. That is ELF's rule; a DLL or a dylib keeps such calls to itself.
#ifdef __ELF__
inline constexpr bool kSymbolsAreInterposed = true;
#else
inline constexpr bool kSymbolsAreInterposed = false;
#endif

// A handle, which does not unload when it is destroyed: its functions may be called until the process ends.
class Library {
 public:
  // Null on success, or else why not, in text that lasts until this thread's next call here. A bare file name
  // is searched for as the system does. The library's symbols stay out of the rest of the process.
  const char* Load(const char* path);
  void Unload();
  [[nodiscard]] bool is_loaded() const { return handle_ != nullptr; }

  // Null if there is none, or nothing is loaded.
  [[nodiscard]] void* Find(const char* symbol) const;

  // The names that it exports and imports, each ending in '\0', given one that it exports. Empty except on
  // ELF.
  [[nodiscard]] std::string_view SymbolNames(const char* known_symbol) const;

  // Whether the library's own calls of this function would reach another's function of the same name.
  [[nodiscard]] bool IsShadowed(const char* symbol) const;

 private:
  void* handle_ = nullptr;
};

// A function that the library which gives us `neighbour` may lack, and so cannot be linked to. Null if it
// does lack it. On Windows that library is found by `dll_name` instead.
void* FindOptionalImport(const char* symbol, const void* neighbour, const char* dll_name);

}  // namespace clblast::platform
