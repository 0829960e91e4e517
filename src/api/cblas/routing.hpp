// Decides whether the device or the host's BLAS serves a call, and what happens if that one cannot.
#pragma once

#include "api/cblas/callback.hpp"
#include "api/cblas/offload.hpp"
#include "api/cblas/remembered.hpp"
#include "api/cblas/request.hpp"
#include "expected/result.hpp"

namespace clblast::cblas {

enum class Kind {
  kLevel1,   // It has no checks.
  kHomonym,  // As level 1, but OpenBLAS has a function of that name which means something else.
  kChecked,  // Levels 2 and X.
  kLevel3,
  kFortran,  // Of level 3.
};

struct Binding {
  void* host = nullptr;
  void* shortcut = nullptr;  // `host`, unless its calls are logged or it is only a last resort.
  Threshold threshold;
};

// What is known about one exported function.
struct Entry {
  const char* name;
  Kind kind;
  Remembered<Binding> binding{};
  std::atomic<bool> lacks_precision = false;
  std::atomic<bool> has_used_device = false;

  // The function to which a call with good arguments can go straight, or null.
  [[nodiscard]] void* Shortcut() const {
    const Binding* known = binding.IfKnown();
    return known != nullptr ? known->shortcut : nullptr;
  }
  [[nodiscard]] void* Shortcut(const Extent& extent) const {
    const Binding* known = binding.IfKnown();
    return known != nullptr && !known->threshold.IsReachedBy(extent) ? known->shortcut : nullptr;
  }
};

// Returns when the call has been served, or its bad argument reported. BLAS cannot return a failure, and
// going on would leave a wrong result in the program's hands, so if nobody can serve it this ends the
// process.
void Route(Entry& entry, const Extent& extent, Callback<Status(Request&)> on_device,
           Callback<void(void* function)> on_host);

}  // namespace clblast::cblas
