// Below the API an element type is only a Precision value, so that host logic compiles once.
#pragma once

#include <complex>
#include <cstddef>
#include <cstring>
#include <iterator>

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

// The upper 16 bits of a float. Operands may be stored so, but no kernel is built for it.
inline constexpr auto kBfloat16 = static_cast<Precision>(17);

struct ElementType {
  char letter;            // As in BLAS names.
  int parts;              // Real numbers in one element.
  int stored_real_bytes;  // Of one real number in memory,
  int real_bytes;         // and as kernels compute with it.
};

constexpr ElementType TypeOf(Precision precision) {
  if (precision == kBfloat16) return {.letter = 'B', .parts = 1, .stored_real_bytes = 2, .real_bytes = 4};
  switch (precision) {
    case Precision::kHalf: return {.letter = 'H', .parts = 1, .stored_real_bytes = 2, .real_bytes = 4};
    case Precision::kDouble: return {.letter = 'D', .parts = 1, .stored_real_bytes = 8, .real_bytes = 8};
    case Precision::kComplexSingle:
      return {.letter = 'C', .parts = 2, .stored_real_bytes = 4, .real_bytes = 4};
    case Precision::kComplexDouble:
      return {.letter = 'Z', .parts = 2, .stored_real_bytes = 8, .real_bytes = 8};
    default: return {.letter = 'S', .parts = 1, .stored_real_bytes = 4, .real_bytes = 4};
  }
}

constexpr int Parts(Precision precision) { return TypeOf(precision).parts; }
constexpr int RealBytes(Precision precision) { return TypeOf(precision).real_bytes; }
constexpr bool IsComplex(Precision precision) { return Parts(precision) == 2; }
constexpr bool IsDouble(Precision precision) { return RealBytes(precision) == sizeof(double); }
constexpr int ComputedBytes(Precision precision) { return Parts(precision) * RealBytes(precision); }
constexpr int StoredBytes(Precision precision) {
  return Parts(precision) * TypeOf(precision).stored_real_bytes;
}

// Stored in fewer bits than it is computed in.
constexpr bool IsNarrow(Precision element) { return element == Precision::kHalf || element == kBfloat16; }

// The precision of the kernels for operands of these types. Those for half also take floats and bfloat16s.
template <typename... Others>
constexpr Precision KernelPrecision(Precision element, Others... others) {
  return (IsNarrow(element) || ... || IsNarrow(others)) ? Precision::kHalf : element;
}

// In kPrecisions; its size for any other value.
constexpr size_t PositionOf(Precision precision) {
  size_t position = 0;
  while (position < std::size(kPrecisions) && kPrecisions[position] != precision) ++position;
  return position;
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

// Whether a scalar is 0 or 1 decides what is read, so it is rounded first, as the kernel will have it.
inline Scalar Rounded(Scalar scalar, Precision element) {
  if (IsDouble(element)) return scalar;
  return {static_cast<float>(scalar.real()), static_cast<float>(scalar.imag())};
}

// A caller's array of scalars.
class ScalarArray {
 public:
  template <typename T>
  explicit ScalarArray(const T* values)
      : values_(values),
        bytes_(sizeof(T)),
        read_([](const void* all, size_t i) { return ToScalar(static_cast<const T*>(all)[i]); }) {}

  [[nodiscard]] const void* data() const { return values_; }
  Scalar operator[](size_t i) const { return read_(values_, i); }

  // Whether the first `count`, of which there is at least one, have the same bits.
  [[nodiscard]] bool AreAlike(size_t count) const {
    return std::memcmp(values_, static_cast<const char*>(values_) + bytes_, (count - 1) * bytes_) == 0;
  }

 private:
  const void* values_;
  size_t bytes_;
  Scalar (*read_)(const void*, size_t);
};

}  // namespace clblast
