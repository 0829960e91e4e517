// Netlib's argument checks, and what a routine that has them makes of its arguments.
#pragma once

#include <algorithm>
#include <initializer_list>

#include "api/cblas/routing/offload.hpp"

namespace clblast::cblas {

struct Requirement {
  int position;
  bool holds;
};
using Requirements = std::initializer_list<Requirement>;

// Takes those that a routine shares with its family, then the rest. 0 if all hold.
inline int FirstBad(Requirements first, Requirements rest = {}) {
  for (const Requirements& requirements : {first, rest}) {
    for (const Requirement& requirement : requirements) {
      if (!requirement.holds) return requirement.position;
    }
  }
  return 0;
}

// Most calls go to the host and need no job, so that is made on demand, and only if no argument is bad.
template <typename MakeJob>
struct Checked {
  int bad_position;
  MakeJob make_job;
  Extent extent = {};  // Of level 3 alone.
};
template <typename MakeJob, typename... Rest>
Checked(int, MakeJob, Rest...) -> Checked<MakeJob>;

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
