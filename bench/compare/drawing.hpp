// Writes problems as text, with their choices and sizes drawn from a seed.
#pragma once

#include "harness/problem.hpp"

namespace bench {

// The precisions that host BLAS libraries have, as has stock on a CPU.
inline constexpr std::array kBlasPrecisions{clblast::Precision::kSingle, clblast::Precision::kDouble,
                                            clblast::Precision::kComplexSingle,
                                            clblast::Precision::kComplexDouble};

struct Range {
  size_t least, most;

  // One of `count` parts with equal ratios, so that few draws cover it all.
  [[nodiscard]] Range Part(size_t index, size_t count) const;
};

// Evenly on a logarithmic scale.
size_t Draw(Range range, harness::Random& random);

// Such as " m=17".
std::string Setting(const std::string& key, size_t value);

// The routine's name, and a letter for each of its enums.
std::string DrawChoices(const harness::Routine& routine, clblast::Precision precision,
                        harness::Random& random);

// Those of m, n and k that the routine has.
std::string DrawSides(const harness::Routine& routine, Range range, harness::Random& random);

// Of all its operands.
size_t BytesOf(const std::string& problem);

}  // namespace bench
