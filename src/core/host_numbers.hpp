// The real numbers in a host copy of a buffer. A complex element is two of them.
#pragma once

#include <cstring>

#include "core/precision.hpp"

namespace clblast {

inline double ReadReal(Precision precision, const char* bytes, size_t position) {
  const auto read = [&](auto number) {
    std::memcpy(&number, bytes + position * sizeof number, sizeof number);
    return ToScalar(number).real();
  };
  if (precision == Precision::kHalf) return read(half{});
  return IsDouble(precision) ? read(double{}) : read(float{});
}

inline void WriteReal(Precision precision, char* bytes, size_t position, double value) {
  const auto write = [&](auto number) {
    std::memcpy(bytes + position * sizeof number, &number, sizeof number);
  };
  if (precision == Precision::kHalf) return write(FloatToHalf(static_cast<float>(value)));
  return IsDouble(precision) ? write(value) : write(static_cast<float>(value));
}

}  // namespace clblast
