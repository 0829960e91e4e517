// Integer arithmetic for sizes.
#pragma once

#include <cstddef>
#include <cstdint>

namespace clblast {

// A size or position that has passed its checks. Signed, since increments and diagonals are.
using Index = std::int64_t;

// A caller's size. Sums and products stick at the largest value, which no buffer reaches, so they never wrap.
class Saturating {
 public:
  constexpr Saturating(size_t value) : value_(value) {}

  [[nodiscard]] constexpr size_t value() const { return value_; }

  friend constexpr Saturating operator+(Saturating a, Saturating b) {
    size_t sum = 0;
    return __builtin_add_overflow(a.value_, b.value_, &sum) ? SIZE_MAX : sum;
  }

  friend constexpr Saturating operator*(Saturating a, Saturating b) {
    size_t product = 0;
    return __builtin_mul_overflow(a.value_, b.value_, &product) ? SIZE_MAX : product;
  }

 private:
  size_t value_;
};

constexpr Index CeilDiv(Index value, Index divisor) { return (value + divisor - 1) / divisor; }
constexpr Index RoundUp(Index value, Index multiple) { return CeilDiv(value, multiple) * multiple; }
constexpr Index RoundDown(Index value, Index multiple) { return value / multiple * multiple; }

}  // namespace clblast
