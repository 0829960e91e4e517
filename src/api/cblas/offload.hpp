// What CLBLAST_OFFLOAD and CLBLAST_HOST_BLAS ask for, and which calls are large enough for the device.
#pragma once

#include <algorithm>

#include "core/arithmetic.hpp"
#include "host_blas/host_blas.hpp"

namespace clblast::cblas {

// The three dimensions of a level 3 call. A triangle's order stands for two of them.
struct Extent {
  Index m = 0, n = 0, k = 0;
};

struct Threshold {
  double volume = 0;  // Of m, n and k.
  Index side = 0;     // A thinner product is bound by moving its operands, however large it is.

  [[nodiscard]] bool IsReachedBy(const Extent& extent) const {
    return static_cast<double>(extent.m * extent.n) * static_cast<double>(extent.k) >= volume &&
           std::min({extent.m, extent.n, extent.k}) >= side;
  }
};

enum class Offload { kByDefaultSize, kByGivenSize, kAlways, kNever };

Offload ChosenOffload();
Threshold ThresholdAgainst(const host_blas::Function& host);

// Its address is null if there is none.
host_blas::Function FindHostFunction(const char* name);

}  // namespace clblast::cblas
