// When pooled memory that one huge call asked for is given up.
#pragma once

#include <cstddef>

namespace clblast {

// Memory beyond a pool's usual size is kept while calls need it, and goes after a run of calls that do not.
class OversizeUse {
 public:
  void Record(size_t capacity, size_t wanted, size_t usual_limit) {
    const bool is_wasted = capacity > usual_limit && wanted < capacity / kWasteFactor;
    wasted_in_a_row_ = is_wasted ? wasted_in_a_row_ + 1 : 0;
  }

  [[nodiscard]] bool is_worth_keeping() const { return wasted_in_a_row_ < kMostWastedInARow; }

 private:
  static constexpr size_t kWasteFactor = 4;
  // More than one call's requests, so that a huge call's own small ones do not count it out.
  static constexpr size_t kMostWastedInARow = 8;

  size_t wasted_in_a_row_ = 0;
};

}  // namespace clblast
