#include "platform/resources.hpp"

#ifdef __ELF__

#include <fcntl.h>
#include <pthread.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <climits>
#include <cstdio>
#include <cstdlib>
#include <string_view>
#include <utility>

namespace clblast::platform {
namespace {

template <typename Resource>
std::uint64_t LimitOf(Resource resource) {
  rlimit limit{};
  return getrlimit(resource, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY ? UINT64_MAX : limit.rlim_cur;
}

// The first of the numbers in statm is the whole size, in pages.
std::uint64_t UsedAddressSpace() {
  std::array<char, 32> text{};
  const int file = open("/proc/self/statm", O_RDONLY | O_CLOEXEC);
  if (file < 0) return 0;
  const bool is_read = read(file, text.data(), text.size() - 1) > 0;
  close(file);
  return is_read ? std::strtoull(text.data(), nullptr, 10) * sysconf(_SC_PAGESIZE) : 0;
}

// Its lowest address and its size. For the main thread this reads a file, and where that fails, all is stack.
std::pair<std::uintptr_t, size_t> FindStack() {
  pthread_attr_t attributes;
  if (pthread_getattr_np(pthread_self(), &attributes) != 0) return {0, SIZE_MAX};
  void* lowest = nullptr;
  size_t size = 0;
  pthread_attr_getstack(&attributes, &lowest, &size);
  pthread_attr_destroy(&attributes);
  return {reinterpret_cast<std::uintptr_t>(lowest), size};
}

bool IsOnPath(const char* name, std::string_view folders) {
  while (!folders.empty()) {
    const size_t length = std::min(folders.find(':'), folders.size());
    std::array<char, PATH_MAX> file{};
    std::snprintf(file.data(), file.size(), "%.*s/%s", static_cast<int>(length), folders.data(), name);
    if (access(file.data(), X_OK) == 0) return true;
    folders.remove_prefix(std::min(length + 1, folders.size()));
  }
  return false;
}

}  // namespace

bool HasAddressSpaceFor(std::uint64_t bytes) {
  const std::uint64_t limit = std::min(LimitOf(RLIMIT_AS), LimitOf(RLIMIT_DATA));
  return limit == UINT64_MAX || UsedAddressSpace() + bytes <= limit;
}

bool MayWriteFileOf(std::uint64_t bytes) { return bytes <= LimitOf(RLIMIT_FSIZE); }

// Descriptors are handed out from the lowest, so it is the highest that tell.
bool CanOpenFiles(int count) {
  const auto limit = static_cast<int>(std::min<std::uint64_t>(LimitOf(RLIMIT_NOFILE), INT_MAX));
  return limit > count && fcntl(limit - count, F_GETFD) < 0;
}

bool HasStackFor(std::uint64_t bytes) {
  thread_local const auto kStack = FindStack();
  const std::uintptr_t left = reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0)) - kStack.first;
  return left >= bytes && left <= kStack.second;
}

// A new PATH comes as a new string, so the search need not be repeated for the old one.
bool HasLinker() {
  static std::atomic<const char*> path_with_linker = nullptr;
  const char* path = std::getenv("PATH");
  if (path == nullptr || (path != path_with_linker && !IsOnPath("ld", path))) return false;
  path_with_linker = path;
  return true;
}

}  // namespace clblast::platform

#else

namespace clblast::platform {

bool HasAddressSpaceFor(std::uint64_t /*bytes*/) { return true; }
bool MayWriteFileOf(std::uint64_t /*bytes*/) { return true; }
bool CanOpenFiles(int /*count*/) { return true; }
bool HasStackFor(std::uint64_t /*bytes*/) { return true; }
bool HasLinker() { return true; }

}  // namespace clblast::platform

#endif
