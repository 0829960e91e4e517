#include "platform/process.hpp"

#include <algorithm>  // IWYU pragma: keep
#include <array>
#include <atomic>
#include <cstdint>
#include <cstdlib>
#include <span>
#include <string_view>

#include "platform/library.hpp"

#ifdef _WIN32
#include "platform/windows_text.hpp"
// This needs the declarations of the one above.
#include <psapi.h>
#else
#include <dlfcn.h>
#include <pthread.h>
#include <unistd.h>
#ifdef __APPLE__
#include <mach-o/dyld.h>
#else
#include <sys/syscall.h>

#include "platform/elf.hpp"
#endif
#endif

#ifdef __ELF__
extern "C" __attribute__((weak, visibility("default"))) void xerbla_(const char*, const int*, size_t);
#endif

namespace clblast::platform {
namespace {

std::atomic<int> fork_depth = 0;
std::atomic<size_t> inherited_files = 0;
std::atomic<bool> is_exiting = false;

}  // namespace

int ForkDepth() { return fork_depth; }
size_t CountInheritedFiles() { return inherited_files; }

FileName AsFileName(const char* text) {
  FileName name{};
  if (text != nullptr) std::string_view(text).copy(name.data(), name.size() - 1);
  return name;
}

void WatchForExit() {
  std::atexit([] { is_exiting = true; });
}

#ifdef _WIN32

namespace {

constexpr size_t kMostModules = 1024;

size_t ListModules(std::array<HMODULE, kMostModules>& modules) {
  DWORD bytes = 0;
  if (K32EnumProcessModules(GetCurrentProcess(), modules.data(), sizeof modules, &bytes) == 0) return 0;
  return std::min<size_t>(bytes / sizeof(HMODULE), kMostModules);
}

FileName FileOf(HMODULE module) {
  FileName name{};
  std::array<wchar_t, std::tuple_size_v<FileName>> wide{};
  const bool is_named = GetModuleFileNameW(module, wide.data(), static_cast<DWORD>(wide.size())) != 0 &&
                        ToUtf8(wide.data(), name.data(), static_cast<int>(name.size())) != 0;
  return is_named ? name : FileName{};
}

void* FindIn(const wchar_t* module, const char* symbol) {
  return reinterpret_cast<void*>(GetProcAddress(GetModuleHandleW(module), symbol));
}

}  // namespace

// A DLL's destructors run after every other thread, the driver's too, has been ended.
bool IsExiting() {
  using Question = BOOLEAN NTAPI();
  auto* const unloads_dlls = reinterpret_cast<Question*>(FindIn(L"ntdll.dll", "RtlDllShutdownInProgress"));
  return is_exiting || (unloads_dlls != nullptr && unloads_dlls() != FALSE);
}

size_t CountLoadedFiles() {
  std::array<HMODULE, kMostModules> modules{};
  return ListModules(modules);
}

FileName LoadedFile(size_t number) {
  std::array<HMODULE, kMostModules> modules{};
  return number < ListModules(modules) ? FileOf(modules[number]) : FileName{};
}

FileName FileHolding(const void* address) {
  constexpr DWORD kFlags =
      GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT;
  HMODULE module = nullptr;
  if (GetModuleHandleExW(kFlags, static_cast<const wchar_t*>(address), &module) == 0) return {};
  return FileOf(module);
}

void* FindInProgram(const char* symbol) { return FindIn(nullptr, symbol); }

#else

namespace {

#ifdef __APPLE__
bool IsMainThread() { return pthread_main_np() != 0; }
#else
bool IsMainThread() { return syscall(SYS_gettid) == getpid(); }
#endif

// `exit` destroys its thread's own objects first, so one of those learns of it before any handler could.
struct ExitNotice {
  ~ExitNotice() { is_exiting = true; }
};

bool StartWatching() {
  // They are counted in the parent, since the child may inherit the loader's lock from another thread.
  static std::atomic<size_t> files_at_fork = 0;
  const auto before_fork = [] { files_at_fork = CountLoadedFiles(); };
  const auto in_child = [] {
    ++fork_depth;
    inherited_files = files_at_fork.load();
  };
  pthread_atfork(before_fork, nullptr, in_child);
  if (IsMainThread()) {
    [[maybe_unused]] thread_local const ExitNotice notice{};
  }
  return true;
}

[[maybe_unused]] const bool kIsWatching = StartWatching();

}  // namespace

bool IsExiting() { return is_exiting; }

FileName FileHolding(const void* address) {
  Dl_info found{};
  return AsFileName(dladdr(address, &found) != 0 ? found.dli_fname : nullptr);
}

void* FindInProgram(const char* symbol) { return dlsym(RTLD_DEFAULT, symbol); }

#ifdef __APPLE__

size_t CountLoadedFiles() { return _dyld_image_count(); }
FileName LoadedFile(size_t number) { return AsFileName(_dyld_get_image_name(static_cast<uint32_t>(number))); }

#else

size_t CountLoadedFiles() {
  return VisitLoadedFiles([](size_t /*number*/, const dl_phdr_info& /*file*/) {});
}

FileName LoadedFile(size_t number) {
  FileName name{};
  VisitLoadedFiles([&](size_t visited, const dl_phdr_info& file) {
    if (visited == number) name = AsFileName(file.dlpi_name);
  });
  return name;
}

bool LoadedFileDefines(size_t number, const char* symbol) {
  bool defines = false;
  VisitLoadedFiles([&](size_t visited, const dl_phdr_info& file) {
    if (visited == number) defines = UseOf(file, symbol) == SymbolUse::kDefines;
  });
  return defines;
}

#endif
#endif

#ifdef __ELF__
void* ProgramsXerbla() { return reinterpret_cast<void*>(&xerbla_); }
#else
void* ProgramsXerbla() { return FindInProgram("xerbla_"); }

bool LoadedFileDefines(size_t number, const char* symbol) {
  const FileName file = LoadedFile(number);
  Library library;
  library.Load(file.data());
  const void* address = library.Find(symbol);
  const bool defines = address != nullptr && FileHolding(address) == file;
  library.Unload();
  return defines;
}
#endif

std::span<const char* const> SystemBlasFiles() {
#if defined(_WIN32)
  static constexpr std::array kFiles{"libopenblas.dll", "openblas.dll", "libblas.dll", "libcblas.dll"};
#elif defined(__APPLE__)
  static constexpr std::array kFiles{"/System/Library/Frameworks/Accelerate.framework/Accelerate"};
#elif defined(__ANDROID__)
  static constexpr std::array kFiles{"libopenblas.so"};
#else
  static constexpr std::array kFiles{"libblas.so.3", "libflexiblas.so.3", "libopenblas.so.0",
                                     "libcblas.so.3"};
#endif
  return kFiles;
}

}  // namespace clblast::platform
