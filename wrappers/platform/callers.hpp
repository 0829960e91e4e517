// What a caller's name for a function would have been bound to, had this library not come first. Only ELF
// lets a library come between two others, so elsewhere every caller meant us.
#pragma once

#include <cstdint>

#include "platform/process.hpp"

#ifdef _MSC_VER
#include <intrin.h>
#define CLBLAST_RETURN_ADDRESS() _ReturnAddress()
#else
#define CLBLAST_RETURN_ADDRESS() __builtin_return_address(0)
#endif

namespace clblast::platform {

// For how long an answer holds.
enum class Lifetime { kForGood, kWhileCallerIsLoaded, kUntilFilesChange };

struct Caller {
  // The return addresses that get the same answer.
  std::uintptr_t begin = 0;
  std::uintptr_t end = UINTPTR_MAX;
  Lifetime lifetime = Lifetime::kForGood;
  std::uint64_t file_changes = 0;  // What CountFileChanges gave.
  FileName file{};
  bool links_us = true;  // If not, it was built for `provider`, and we were preloaded.
  FileName provider{};   // Empty if nobody else would have served it.
};

// Files that define `our_mark` are copies of this library, and so no providers.
Caller IdentifyCaller(const void* return_address, const char* symbol, const char* our_mark);

// Rises whenever a library is loaded or unloaded. It takes the loader's lock.
std::uint64_t CountFileChanges();

// For kWhileCallerIsLoaded. It takes no lock.
bool IsStillLoaded(const void* return_address, std::uintptr_t begin, const char* file);

}  // namespace clblast::platform
