// Netlib's argument checks.
#pragma once

#include <algorithm>

#include "api/cblas/request.hpp"
#include "core/arithmetic.hpp"
#include "expected/result.hpp"

namespace clblast::cblas {

struct Requirement {
  int position;
  bool holds;
};
using Requirements = std::initializer_list<Requirement>;

// Takes all of a routine's requirements: those that it shares with its family, then the rest.
inline Status Require(Request& request, Requirements first, Requirements rest = {}) {
  for (const Requirements& requirements : {first, rest}) {
    for (const Requirement& requirement : requirements) {
      if (requirement.holds) continue;
      request.bad_position = requirement.position;
      return Fail(StatusCode::kInvalidValue, "an argument", "is incorrect");
    }
  }
  if (request.only_checks) return Fail(StatusCode::kNotImplemented, "the call", "is not for the device");
  return {};
}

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

}  // namespace clblast::cblas
