// The real numbers in a host copy of a buffer. A complex element is two of them.
#pragma once

#include <cstring>

#include "clblast_expected_c.h"
#include "core/precision.hpp"

namespace clblast {

inline double ReadReal(Precision precision, const char* bytes, size_t position) {
  const auto read = [&](auto number) {
    std::memcpy(&number, bytes + position * sizeof number, sizeof number);
    return number;
  };
  if (precision == Precision::kHalf) return HalfToFloat(read(half{}));
  if (precision == kBfloat16) return clblast_expected_bfloat16_to_float(read(std::uint16_t{}));
  return IsDouble(precision) ? read(double{}) : read(float{});
}

inline void WriteReal(Precision precision, char* bytes, size_t position, double value) {
  const auto write = [&](auto number) {
    std::memcpy(bytes + position * sizeof number, &number, sizeof number);
  };
  if (precision == Precision::kHalf) return write(FloatToHalf(static_cast<float>(value)));
  if (precision == kBfloat16) return write(clblast_expected_float_to_bfloat16(static_cast<float>(value)));
  return IsDouble(precision) ? write(value) : write(static_cast<float>(value));
}

}  // namespace clblast
