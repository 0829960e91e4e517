// Which host function stands behind one of ours. That depends on who calls: a process may hold several BLAS.
#pragma once

#include <atomic>
#include <cstdint>
#include <string_view>

#include "api/cblas/routing/offload.hpp"
#include "platform/callers.hpp"

namespace clblast::cblas {

// When a small call may go to the host without Route.
enum class Shortcut { kNever, kIfValid, kAlways };

struct Binding {
  host_blas::Function host;
  // A program that was built for the host's BLAS gets that one's verdict, since it may allow more.
  bool host_judges_arguments = false;
  Shortcut shortcut = Shortcut::kNever;
  Threshold threshold;
};

// One function's bindings. They are never freed, and nothing waits: see Remembered.
class Bindings {
 public:
  // Null if this caller is new.
  [[nodiscard]] const Binding* Find(const void* return_address) const {
    const auto address = reinterpret_cast<std::uintptr_t>(return_address);
    for (const Known* known = latest_.load(std::memory_order_acquire); known != nullptr;
         known = known->earlier) {
      if (address < known->begin || address >= known->end) continue;
      if (known->lifetime == platform::Lifetime::kForGood || known->StillHolds(return_address))
        return &known->binding;
    }
    return nullptr;
  }

  // False if that was known already, and has only been confirmed.
  bool Add(const platform::Caller& caller, const Binding& binding);

 private:
  struct Known {
    std::uintptr_t begin, end;
    platform::Lifetime lifetime;
    Binding binding;
    std::atomic<std::uint64_t> file_changes;
    const char* file;
    Known* earlier;

    [[nodiscard]] bool StillHolds(const void* return_address) const;
  };

  std::atomic<Known*> latest_ = nullptr;
};

// Level X counts as 2.
enum class Level { k1, k2, k3 };

// What is known about one exported function.
struct Entry {
  const char* name;
  Level level;
  Bindings bindings{};
  std::atomic<bool> lacks_precision = false;
  std::atomic<bool> has_used_device = false;

  [[nodiscard]] bool is_fortran() const { return std::string_view(name).ends_with('_'); }
};

// Works out a new caller's binding, and adds it to the entry's.
Binding Bind(Entry& entry, const void* return_address);

// For `always`, which looks for one only when it must. Its address is null if there is none.
host_blas::Function FindSubstitute(const char* name);

}  // namespace clblast::cblas
