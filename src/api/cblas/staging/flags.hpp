// The floating-point flags of level 3. A device has none, so they are told from the operands.
#pragma once

#include "api/cblas/job.hpp"

namespace clblast::cblas {

class FlagForecast {
 public:
  // Reads the inputs, before the job runs.
  explicit FlagForecast(const Job& job);

  // Whether the host might raise overflow, invalid or division by zero, or underflow in every element.
  [[nodiscard]] bool has_extreme_values() const { return has_extreme_values_; }

  // Those of <cfenv> that the output shows, once the job has run.
  [[nodiscard]] int RaisedFlags() const;

 private:
  bool has_extreme_values_ = false;
  bool has_zero_divisor_ = false;
  const HostOperand* watched_ = nullptr;  // An output that may overflow, though all inputs are finite.
};

}  // namespace clblast::cblas
