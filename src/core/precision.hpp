// Below the API an element type is only a Precision value, so that host logic compiles once.
#pragma once

#include <complex>
#include <cstddef>

#include "clblast.h"
#include "clblast_half.h"

namespace clblast {

using Complex = std::complex<float>;
using DoubleComplex = std::complex<double>;

template <typename T>
inline constexpr Precision kPrecisionOf = Precision::kAny;
template <>
inline constexpr Precision kPrecisionOf<half> = Precision::kHalf;
template <>
inline constexpr Precision kPrecisionOf<float> = Precision::kSingle;
template <>
inline constexpr Precision kPrecisionOf<double> = Precision::kDouble;
template <>
inline constexpr Precision kPrecisionOf<Complex> = Precision::kComplexSingle;
template <>
inline constexpr Precision kPrecisionOf<DoubleComplex> = Precision::kComplexDouble;

inline constexpr Precision kPrecisions[] = {Precision::kSingle, Precision::kDouble, Precision::kComplexSingle,
                                            Precision::kComplexDouble, Precision::kHalf};

constexpr bool IsComplex(Precision precision) {
  return precision == Precision::kComplexSingle || precision == Precision::kComplexDouble;
}

constexpr bool IsDouble(Precision precision) {
  return precision == Precision::kDouble || precision == Precision::kComplexDouble;
}

// Real numbers in one element.
constexpr int Parts(Precision precision) { return IsComplex(precision) ? 2 : 1; }

// Bytes of one real number as kernels compute with it: half is computed as float.
constexpr int RealBytes(Precision precision) { return IsDouble(precision) ? 8 : 4; }

constexpr int ComputedBytes(Precision precision) { return Parts(precision) * RealBytes(precision); }

constexpr int StoredBytes(Precision precision) {
  return precision == Precision::kHalf ? 2 : ComputedBytes(precision);
}

// Holds a scalar argument of any precision exactly.
using Scalar = DoubleComplex;

template <typename T>
Scalar ToScalar(T value) {
  if constexpr (kPrecisionOf<T> == Precision::kHalf) {
    return HalfToFloat(value);
  } else {
    return Scalar(value);
  }
}

// A caller's array of scalars.
class ScalarArray {
 public:
  template <typename T>
  explicit ScalarArray(const T* values)
      : values_(values),
        read_([](const void* all, size_t i) { return ToScalar(static_cast<const T*>(all)[i]); }) {}

  [[nodiscard]] const void* data() const { return values_; }
  Scalar operator[](size_t i) const { return read_(values_, i); }

 private:
  const void* values_;
  Scalar (*read_)(const void*, size_t);
};

}  // namespace clblast
