#include "platform/library.hpp"

#include <string_view>

#ifdef _WIN32
#include <array>
#include <memory>
#include <new>

#include "platform/windows_text.hpp"
#else
#include <dlfcn.h>

#include "platform/elf.hpp"
#endif

namespace clblast::platform {

#ifdef _WIN32

namespace {

const char* LastErrorText() {
  constexpr int kLongestText = 512;
  std::array<wchar_t, kLongestText> wide{};
  // The width mask drops the line breaks.
  DWORD length = FormatMessageW(
      FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS | FORMAT_MESSAGE_MAX_WIDTH_MASK, nullptr,
      GetLastError(), 0, wide.data(), kLongestText, nullptr);
  while (length > 0 && wide[length - 1] == L' ') wide[--length] = L'\0';
  thread_local std::array<char, kLongestText> text;
  const bool is_described = length > 0 && ToUtf8(wide.data(), text.data(), kLongestText) != 0;
  return is_described ? text.data() : "Windows cannot load it";
}

}  // namespace

const char* Library::Load(const char* path) {
  constexpr int kLongestPath = 32768;
  const std::unique_ptr<wchar_t[]> wide(new (std::nothrow) wchar_t[2 * kLongestPath]);
  if (!wide) return "host memory ran out";
  wchar_t* name = wide.get();
  if (ToUtf16(path, name, kLongestPath) == 0) return LastErrorText();
  // A relative path would match any loaded DLL of that name, and not find the DLLs that lie beside this one.
  DWORD flags = 0;
  if (std::string_view(path).find_first_of("/\\") != std::string_view::npos) {
    wchar_t* absolute = name + kLongestPath;
    if (GetFullPathNameW(name, kLongestPath, absolute, nullptr) == 0) return LastErrorText();
    name = absolute;
    flags = LOAD_WITH_ALTERED_SEARCH_PATH;
  }
  // Otherwise a damaged file opens a dialog box.
  DWORD old_mode = 0;
  SetThreadErrorMode(SEM_FAILCRITICALERRORS, &old_mode);
  handle_ = LoadLibraryExW(name, nullptr, flags);
  const char* problem = is_loaded() ? nullptr : LastErrorText();
  SetThreadErrorMode(old_mode, nullptr);
  return problem;
}

void Library::Unload() {
  if (is_loaded()) FreeLibrary(static_cast<HMODULE>(handle_));
  handle_ = nullptr;
}

void* Library::Find(const char* symbol) const {
  return is_loaded() ? reinterpret_cast<void*>(GetProcAddress(static_cast<HMODULE>(handle_), symbol))
                     : nullptr;
}

void* FindOptionalImport(const char* symbol, const void* /*neighbour*/, const char* dll_name) {
  const HMODULE dll = GetModuleHandleA(dll_name);
  return dll != nullptr ? reinterpret_cast<void*>(GetProcAddress(dll, symbol)) : nullptr;
}

#else

const char* Library::Load(const char* path) {
  handle_ = dlopen(path, RTLD_NOW | RTLD_LOCAL);
  return is_loaded() ? nullptr : dlerror();
}

void Library::Unload() {
  if (is_loaded()) dlclose(handle_);
  handle_ = nullptr;
}

void* Library::Find(const char* symbol) const { return is_loaded() ? dlsym(handle_, symbol) : nullptr; }

void* FindOptionalImport(const char* symbol, const void* neighbour, const char* /*dll_name*/) {
  // As the linker would bind it, so that a tracing layer gets this call with the others.
  void* found = kSymbolsAreInterposed ? dlsym(RTLD_DEFAULT, symbol) : nullptr;
  Dl_info file{};
  if (found != nullptr || dladdr(neighbour, &file) == 0) return found;
  void* const handle = dlopen(file.dli_fname, RTLD_LAZY | RTLD_NOLOAD);
  if (handle == nullptr) return nullptr;
  found = dlsym(handle, symbol);
  dlclose(handle);
  return found;
}

#endif

#ifdef __ELF__

std::string_view Library::SymbolNames(const char* known_symbol) const {
  const auto address = reinterpret_cast<std::uintptr_t>(Find(known_symbol));
  std::string_view names;
  VisitLoadedFiles([&](size_t /*number*/, const dl_phdr_info& file) {
    if (Holds(file, address)) names = {DynamicTable<char>(file, DT_STRTAB), DynamicValue(file, DT_STRSZ)};
  });
  return names;
}

bool Library::IsShadowed(const char* symbol) const {
  const void* first = dlsym(RTLD_DEFAULT, symbol);
  return first != nullptr && first != Find(symbol);
}

#else

std::string_view Library::SymbolNames(const char* /*known_symbol*/) const { return {}; }

bool Library::IsShadowed(const char* /*symbol*/) const { return false; }

#endif

}  // namespace clblast::platform
