#pragma once

#include "harness/library.hpp"

namespace harness {

// The buffers as the call should leave them, computed in double precision: by `cblas` for what BLAS defines,
// and by plain loops for the rest.
Data Expected(Problem problem, const Data& before, const Library& cblas);

}  // namespace harness
