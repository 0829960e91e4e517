// What CLBLAST_OFFLOAD asks for, and which calls can repay the way to the device.
#pragma once

#include "api/cblas/job.hpp"
#include "host_blas/host_blas.hpp"

namespace clblast::cblas {

// The three dimensions of a level 3 call. A triangle's order stands for two of them.
struct Extent {
  Index m = 0, n = 0, k = 0;

  [[nodiscard]] double volume() const { return static_cast<double>(m * n) * static_cast<double>(k); }
};

// The least that a call must have of both.
struct Threshold {
  double volume = 0;
  double flops_per_byte = 0;
};

enum class Offload { kByDefault, kByGivenSize, kAlways, kNever };

Offload ChosenOffload();
Threshold ThresholdAgainst(const host_blas::Function& host);
Leeway LeewayWith(const host_blas::Function& host);

// Of a job of level 3. The inputs go to the device, and the output goes both ways.
double FlopsPerByte(const Job& job, const Extent& extent);

}  // namespace clblast::cblas
