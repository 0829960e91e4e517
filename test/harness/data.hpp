// The contents of a problem's buffers, on the host.
#pragma once

#include <optional>

#include "harness/problem.hpp"

namespace harness {

class Array {
 public:
  Array() = default;
  // Filled with signalling NaNs: any use of one spoils a result, and any arithmetic on one changes its bits.
  Array(Precision precision, size_t bytes);

  [[nodiscard]] Scalar Get(size_t position) const;
  void Set(size_t position, Scalar value);
  [[nodiscard]] cl_uint Word(size_t position) const;
  void SetWord(size_t position, cl_uint word);

  // The same bytes, read as another type.
  [[nodiscard]] Array As(Precision type) const;
  // The same numbers in double precision.
  [[nodiscard]] Array Widened() const;

  [[nodiscard]] char* At(size_t position) { return bytes.data() + position * StoredBytes(precision_); }

  std::vector<char> bytes;

 private:
  Precision precision_ = Precision::kSingle;
};

using Data = std::array<Array, kSlotCount>;

// Random numbers in what the call may read, and NaN in everything else, guards after each operand included.
// `is_steady` keeps a triangular A so near the identity that repeating the call leaves numbers in range.
// It also sets no traps: no ties for a search, and no NaN as the imaginary part of a Hermitian diagonal.
Data MakeData(const Problem& problem, Random& random, bool is_steady = false);

// Nothing, or the first way in which `after` is wrong: an output too far from `expected` (which is widened),
// or any other byte changed from `before`.
std::optional<std::string> FindMistake(const Problem& problem, const Data& before, const Data& after,
                                       const Data& expected);

}  // namespace harness
