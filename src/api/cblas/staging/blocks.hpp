// Cuts operands into blocks that fit the device's buffers. A call that fits stays whole. Every input is read
// as it was at the start, even where an output overlaps it.
#pragma once

#include <array>
#include <memory>

#include "api/cblas/staging/staging.hpp"

namespace clblast::cblas {

// Consecutive rows or columns.
struct Interval {
  Index first, count;
};

inline Interval Whole(Index count) { return {.first = 0, .count = count}; }

// A dimension is halved if none is longer, and otherwise stays whole. So a square is cut alike both ways, and
// its blocks lie either on its diagonal or clear of it.
class Cut {
 public:
  Cut(Index count, Index longest) : intervals_{Whole(count)} {
    if (count < longest) return;
    intervals_ = {Whole(count / 2), Interval{.first = count / 2, .count = count - count / 2}};
    size_ = 2;
  }

  [[nodiscard]] const Interval* begin() const { return intervals_.data(); }
  [[nodiscard]] const Interval* end() const { return begin() + size_; }
  const Interval& operator[](size_t i) const { return intervals_[i]; }

 private:
  std::array<Interval, 2> intervals_;
  size_t size_ = 1;
};

// Whether the block lies in the triangle that is not stored.
bool IsMirrorImage(const HostOperand& whole, Interval rows, Interval cols);
HostOperand BlockOf(const HostOperand& whole, Interval rows, Interval cols);

// Owns the copies of inputs that the first blocks of an output would overwrite.
class SavedInputs {
 public:
  Status SaveIfOverwritten(HostOperand& input, const HostOperand& output);

 private:
  std::array<std::unique_ptr<char[]>, kMostOperands> copies_;
  size_t count_ = 0;
};

// For operands of one shape whose elements pair off. Vectors are visited from their first element on.
Status ForEachBlock(const Staging& staging, HostOperands operands, Callback<Status(HostOperands)> run);

}  // namespace clblast::cblas
