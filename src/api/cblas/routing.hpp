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

constexpr bool IsLevel3(Kind kind) { return kind == Kind::kLevel3 || kind == Kind::kFortran; }
constexpr bool HasChecks(Kind kind) { return kind != Kind::kLevel1 && kind != Kind::kHomonym; }

struct Binding {
  void* host = nullptr;
  Threshold threshold;
  // A program that was built for the host's BLAS gets that one's verdict, since it may allow more.
  bool host_judges_arguments = false;
  // Whether a call below the threshold may go to the host without Route: at once, or if its arguments are
  // good.
  bool skips_route = false;
  bool skips_route_if_good = false;
};

// What is known about one exported function.
struct Entry {
  const char* name;
  Kind kind;
  Remembered<Binding> binding{};
  std::atomic<bool> lacks_precision = false;
  std::atomic<bool> has_used_device = false;
};

// Returns when the call has been served, or its bad argument reported. BLAS cannot return a failure, and
// going on would leave a wrong result in the program's hands, so if nobody can serve it this ends the
// process.
void Route(Entry& entry, const Extent& extent, Callback<Status(Request&)> on_device,
           Callback<void(void* function)> on_host);

}  // namespace clblast::cblas
