#include "platform/callers.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <vector>

#if defined(__ELF__) && !defined(__ANDROID__)

#include <dlfcn.h>

#include <atomic>
#include <new>
#include <tuple>

#include "platform/jumps.hpp"
#include "platform/scopes.hpp"

namespace clblast::platform {
namespace {

constexpr size_t kNone = LoadedFiles::kNone;

// The loader's list stays as it is while `step` runs, which gets the first file.
template <typename Step>
void WithLoaderLocked(const Step& step) {
  const auto run_once = [](dl_phdr_info* first, size_t /*size*/, void* erased) {
    (*static_cast<const Step*>(erased))(*first);
    return 1;
  };
  dl_iterate_phdr(run_once, const_cast<Step*>(&step));
}

// glibc's _dl_find_object, since 2.35. It is looked up, so that a build runs on older ones too.
struct FoundObject {
  unsigned long long flags;
  void* begin;
  void* end;
  const link_map* map;
  std::array<std::uint64_t, 12> unused;
};
using FindObject = int(const void* address, FoundObject* found);
std::atomic<FindObject*> find_object = nullptr;

// Answers for one symbol.
class Search {
 public:
  Search(const char* symbol, const char* our_mark, const void* next_global)
      : symbol_(symbol), our_mark_(our_mark), own_(files_.Holding(&find_object)) {
    const size_t next = files_.Holding(next_global);
    if (next != kNone && Provides(next)) global_ = next;
  }

  void Identify(const void* return_address, bool interposes, Caller& caller) const {
    const size_t number = files_.Holding(return_address);
    const bool has_name = number != kNone && number != own_ && Use(number) != SymbolUse::kNone;
    const bool is_settled = has_name || files_.CameWithProgram(global_) || !interposes;
    // A file that lacks the name was handed the function, or called one that ended by jumping to it.
    const size_t user = is_settled ? number : LenderTo(number);
    const size_t provider = ProviderOf(user);

    Locate(return_address, number, caller);
    caller.links_us = !interposes || LinksUs(user);
    if (provider != kNone) caller.provider = AsFileName(files_[provider].dlpi_name);
    if (is_settled && files_.StaysLoaded(number)) return;
    const bool can_tell = is_settled && number != kNone && find_object != nullptr;
    caller.lifetime = can_tell ? Lifetime::kWhileCallerIsLoaded : Lifetime::kUntilFilesChange;
  }

 private:
  [[nodiscard]] SymbolUse Use(size_t number) const { return UseOf(files_[number], symbol_); }

  [[nodiscard]] bool IsCopyOfUs(size_t number) const {
    return number == own_ || UseOf(files_[number], our_mark_) == SymbolUse::kDefines;
  }

  [[nodiscard]] bool Provides(size_t number) const {
    return number != LoadedFiles::kProgram && Use(number) == SymbolUse::kDefines && !IsCopyOfUs(number);
  }

  [[nodiscard]] bool LinksUs(size_t number) const {
    return std::ranges::count(files_.ScopeOf(files_.RootOf(number)), own_) > 0;
  }

  // The global scope comes first, as it was when the file was loaded and bound.
  [[nodiscard]] size_t ProviderOf(size_t number) const {
    const size_t root = files_.RootOf(number);
    if (files_.CameWithProgram(global_) || global_ < root) return global_;
    for (const size_t candidate : files_.ScopeOf(root)) {
      if (Provides(candidate)) return candidate;
    }
    return global_;
  }

  // The file whose name for the function was most likely used: one that jumps to it, then one that
  // imports it, then one that the caller links, then the latest.
  [[nodiscard]] size_t LenderTo(size_t caller) const {
    const std::vector<size_t> scope = files_.ScopeOf(files_.RootOf(caller));
    std::vector<size_t> users;
    for (size_t number = 0; number < files_.size(); ++number) {
      if (Use(number) != SymbolUse::kNone && !IsCopyOfUs(number)) users.push_back(number);
    }
    if (users.empty()) return caller;
    // Reading their code takes long, and mostly there is no choice to make.
    const size_t first_provider = ProviderOf(users.front());
    const bool do_differ =
        std::ranges::any_of(users, [&](size_t user) { return ProviderOf(user) != first_provider; });
    return std::ranges::max(users, {}, [&](size_t user) {
      return std::tuple(do_differ && JumpsTo(files_[user], symbol_), Use(user) == SymbolUse::kImports,
                        std::ranges::count(scope, user), user);
    });
  }

  // Code that was made at run time lies in no file, and is answered for with the whole gap around it.
  void Locate(const void* return_address, size_t number, Caller& caller) const {
    if (number != kNone) {
      std::tie(caller.begin, caller.end) = AddressesOf(files_[number]);
      caller.file = AsFileName(files_[number].dlpi_name);
      return;
    }
    const auto address = reinterpret_cast<std::uintptr_t>(return_address);
    for (size_t other = 0; other < files_.size(); ++other) {
      const auto [begin, end] = AddressesOf(files_[other]);
      if (end <= address) caller.begin = std::max(caller.begin, end);
      if (begin > address) caller.end = std::min(caller.end, begin);
    }
  }

  LoadedFiles files_;
  const char* symbol_;
  const char* our_mark_;
  size_t own_;
  size_t global_ = kNone;  // The next provider in the global scope.
};

// Whether files that do not link this one can reach it.
bool Interposes(const char* our_mark) {
  void* const program = dlopen(nullptr, RTLD_LAZY);
  const void* first = dlsym(program, our_mark);
  dlclose(program);
  return first != nullptr && FileHolding(first) == FileHolding(&find_object);
}

}  // namespace

Caller IdentifyCaller(const void* return_address, const char* symbol, const char* our_mark) {
  // These take another of the loader's locks, which comes first in its order.
  find_object = reinterpret_cast<FindObject*>(dlsym(RTLD_DEFAULT, "_dl_find_object"));
  const void* next_global = dlsym(RTLD_NEXT, symbol);
  const bool interposes = Interposes(our_mark);
  dlerror();  // The program must not find a failure of ours there.

  Caller caller;
  WithLoaderLocked([&](const dl_phdr_info& first) {
    try {
      Search(symbol, our_mark, next_global).Identify(return_address, interposes, caller);
      caller.file_changes = first.dlpi_adds + first.dlpi_subs;
    } catch (const std::bad_alloc&) {
      caller = {.end = 0};  // It covers no address, so the next call asks again.
    }
  });
  return caller;
}

std::uint64_t CountFileChanges() {
  std::uint64_t count = 0;
  WithLoaderLocked([&](const dl_phdr_info& first) { count = first.dlpi_adds + first.dlpi_subs; });
  return count;
}

bool IsStillLoaded(const void* return_address, std::uintptr_t begin, const char* file) {
  FoundObject found;
  return find_object.load(std::memory_order_relaxed)(return_address, &found) == 0 &&
         reinterpret_cast<std::uintptr_t>(found.begin) == begin && std::strcmp(found.map->l_name, file) == 0;
}

}  // namespace clblast::platform

#else

namespace clblast::platform {

Caller IdentifyCaller(const void* /*return_address*/, const char* /*symbol*/, const char* /*our_mark*/) {
  return {};
}
std::uint64_t CountFileChanges() { return 0; }
bool IsStillLoaded(const void* /*return_address*/, std::uintptr_t /*begin*/, const char* /*file*/) {
  return true;
}

}  // namespace clblast::platform

#endif
