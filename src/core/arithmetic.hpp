// Integer arithmetic for sizes.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <limits>

namespace clblast {

// A size or position that has passed its checks. Signed, since increments and diagonals are.
using Index = std::int64_t;

// Positions and their differences must fit an Index, and a size that has saturated must exceed this.
inline constexpr size_t kLargestSize = std::min<std::uint64_t>(std::uint64_t{1} << 60, SIZE_MAX - 1);

// Callers write a negative increment as size_t(-k), whatever size_t's width.
constexpr Index SignedStep(size_t step) { return static_cast<std::ptrdiff_t>(step); }

// A caller's size. Sums and products stick at the largest value, which no buffer reaches, so they never wrap.
class Saturating {
 public:
  // It takes 64 bits, so that an Index does not wrap on the way in.
  constexpr Saturating(std::uint64_t value) : value_(std::min<std::uint64_t>(value, SIZE_MAX)) {}

  [[nodiscard]] constexpr size_t value() const { return value_; }

  friend constexpr Saturating operator+(Saturating a, Saturating b) {
    const size_t sum = a.value_ + b.value_;
    return sum < a.value_ ? SIZE_MAX : sum;
  }

  friend constexpr Saturating operator*(Saturating a, Saturating b) {
    // Factors of half the width cannot overflow, which spares nearly every product the division.
    constexpr int kHalfWidth = std::numeric_limits<size_t>::digits / 2;
    const bool are_small = (a.value_ | b.value_) >> kHalfWidth == 0;
    if (are_small) [[likely]]
      return a.value_ * b.value_;
    if (b.value_ == 0 || a.value_ <= SIZE_MAX / b.value_) return a.value_ * b.value_;
    return SIZE_MAX;
  }

 private:
  size_t value_;
};

constexpr Index CeilDiv(Index value, Index divisor) { return (value + divisor - 1) / divisor; }
constexpr Index RoundUp(Index value, Index multiple) { return CeilDiv(value, multiple) * multiple; }
constexpr Index RoundDown(Index value, Index multiple) { return value / multiple * multiple; }

}  // namespace clblast
