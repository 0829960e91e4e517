#include "platform/environment.hpp"

#include <cstdlib>
#include <string>
#include <vector>

#ifdef _WIN32
#include <array>
#include <cstring>
#include <memory>
#include <mutex>
#include <new>

#include "platform/windows_text.hpp"
#elif defined(__linux__) && !defined(__ANDROID__)
#include <sys/auxv.h>
#else
#include <unistd.h>
#endif

namespace clblast::platform {
namespace {

#ifdef _WIN32

// Converted values are never freed, since callers keep pointers to them. Equal ones share their storage.
const char* Keep(std::unique_ptr<char[]> text) {
  struct Kept {
    const char* text;
    const Kept* next;
  };
  static std::mutex mutex;
  static const Kept* first = nullptr;
  const std::lock_guard lock(mutex);
  for (const Kept* kept = first; kept != nullptr; kept = kept->next) {
    if (std::strcmp(kept->text, text.get()) == 0) return kept->text;
  }
  const Kept* added = new (std::nothrow) Kept{.text = text.get(), .next = first};
  if (added == nullptr) return nullptr;
  first = added;
  return text.release();
}

#elif defined(__ANDROID__)
// Every app has AT_SECURE, though it runs as itself and its environment is its own.
bool IsPrivileged() { return getuid() != geteuid() || getgid() != getegid(); }
#elif defined(__linux__)
bool IsPrivileged() { return getauxval(AT_SECURE) != 0; }
#else
bool IsPrivileged() { return issetugid() != 0; }
#endif

// The variable's value with `suffix`, or "" if it has none.
std::string FolderIn(const char* variable, const char* suffix = "") {
  const char* folder = RawEnvironmentVariable(variable);
  return folder != nullptr && *folder != '\0' ? std::string(folder) + suffix : "";
}

}  // namespace

#ifdef _WIN32

const char* RawEnvironmentVariable(const char* name) {
  constexpr int kLongestName = 128;
  std::array<wchar_t, kLongestName> wide_name{};
  if (ToUtf16(name, wide_name.data(), kLongestName) == 0) return nullptr;
  SetLastError(ERROR_SUCCESS);
  const DWORD wide_size = GetEnvironmentVariableW(wide_name.data(), nullptr, 0);
  if (wide_size == 0) return GetLastError() == ERROR_ENVVAR_NOT_FOUND ? nullptr : "";
  const std::unique_ptr<wchar_t[]> wide(new (std::nothrow) wchar_t[wide_size]());
  if (!wide) return nullptr;
  GetEnvironmentVariableW(wide_name.data(), wide.get(), wide_size);

  const int size = ToUtf8(wide.get(), nullptr, 0);
  std::unique_ptr<char[]> text(new (std::nothrow) char[size]);
  if (!text || ToUtf8(wide.get(), text.get(), size) == 0) return nullptr;
  return Keep(std::move(text));
}

std::string ConfigurationFolder() { return FolderIn("APPDATA"); }

std::vector<std::string> ProgramArguments(int count, const char* const* arguments) {
  int wide_count = 0;
  const std::unique_ptr<wchar_t*, decltype(&LocalFree)> wide(
      CommandLineToArgvW(GetCommandLineW(), &wide_count), &LocalFree);
  if (!wide) return {arguments, arguments + count};
  std::vector<std::string> converted;
  for (int i = 0; i < wide_count; ++i) converted.push_back(ToUtf8(wide.get()[i]));
  return converted;
}

#else

const char* RawEnvironmentVariable(const char* name) { return IsPrivileged() ? nullptr : std::getenv(name); }

std::string ConfigurationFolder() {
#ifdef __APPLE__
  constexpr const char* kBelowHome = "/Library/Application Support";
#else
  constexpr const char* kBelowHome = "/.config";
#endif
  const std::string chosen = FolderIn("XDG_CONFIG_HOME");
  return chosen.empty() ? FolderIn("HOME", kBelowHome) : chosen;
}

std::vector<std::string> ProgramArguments(int count, const char* const* arguments) {
  return {arguments, arguments + count};
}

#endif

}  // namespace clblast::platform
