// Netlib's argument checks, reported through cblas_xerbla.
#pragma once

#include <algorithm>
#include <complex>

#include "api/cblas/staging.hpp"
#include "core/precision.hpp"

namespace clblast::cblas {

struct Requirement {
  int position;
  bool holds;
};

// Reports the first that does not hold.
bool Accepts(const char* routine, std::initializer_list<Requirement> requirements);

inline bool IsValid(Layout value) { return value == Layout::kRowMajor || value == Layout::kColMajor; }
inline bool IsValid(Transpose value) { return value >= Transpose::kNo && value <= Transpose::kConjugate; }
inline bool IsValid(Triangle value) { return value == Triangle::kUpper || value == Triangle::kLower; }
inline bool IsValid(Diagonal value) { return value == Diagonal::kNonUnit || value == Diagonal::kUnit; }
inline bool IsValid(Side value) { return value == Side::kLeft || value == Side::kRight; }

// Whether `ld` is enough for op(matrix) to have these rows and columns.
inline bool Spans(Index ld, Layout layout, Index rows, Index cols, Transpose operation = Transpose::kNo) {
  return ld >=
         std::max<Index>(1, (layout == Layout::kRowMajor) != (operation != Transpose::kNo) ? cols : rows);
}

template <typename T>
using RealOf = decltype(std::real(T{}));

template <typename T>
inline constexpr bool kIsComplex = IsComplex(kPrecisionOf<T>);

}  // namespace clblast::cblas
