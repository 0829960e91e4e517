// Decides whether the device or the host's BLAS serves a call, and what happens if that one cannot.
#pragma once

#include "api/cblas/callback.hpp"
#include "api/cblas/routing/bindings.hpp"

namespace clblast::cblas {

// One call of an exported function. A double holds whatever any of them returns.
struct Invocation {
  int bad_position;  // Of the first argument that is refused, from 1; or 0.
  Extent extent;
  Callback<Job()> make_job;
  Callback<double(const host_blas::Function&)> on_host;
};

// Returns when the call has been served, or its bad argument reported. BLAS cannot return a failure, and
// going on would leave a wrong result in the program's hands, so if nobody can serve it this ends the
// process.
double Route(Entry& entry, Binding binding, const Invocation& call);

// Such a call is not routed, since its arguments cannot be read.
void LogForeignCall(const Entry& entry, const host_blas::Function& host);

}  // namespace clblast::cblas
