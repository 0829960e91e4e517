// The checks of clblast_expected_c.h that come before those of any one operand.
#pragma once

#include "api/checks/items.hpp"
#include "clblast_expected_c.h"
#include "runtime/memory/host_array.hpp"

namespace clblast::expected {

using checks::Renamed;
using checks::Request;
using checks::Role;

// An operand has the statuses that it has in the classic routines, under the name that it has here.
constexpr Role AsOperand(Role role, Culprit operand) {
  role.operand = operand;
  return role;
}

inline constexpr Role kX = Renamed(checks::kX, "x", "x's stride");
inline constexpr Role kY = Renamed(checks::kY, "y", "y's stride");
inline constexpr Role kZ = Renamed(checks::kZ, "z", "z's stride");
inline constexpr Role kA = Renamed(checks::kA, "a", "a's ld");
inline constexpr Role kB = Renamed(checks::kB, "b", "b's ld");
inline constexpr Role kC = Renamed(checks::kC, "c", "c's ld");
inline constexpr Role kResult = Renamed(checks::kResult, "the result");
inline constexpr Role kImage = AsOperand(Renamed(checks::kA, "the image"), Culprit::kImage);
inline constexpr Role kColumns = AsOperand(Renamed(checks::kB, "the columns' buffer"), Culprit::kColumns);
inline constexpr Role kWeights = AsOperand(Renamed(checks::kB, "the weights' buffer"), Culprit::kWeights);
inline constexpr Role kConvolved = AsOperand(Renamed(checks::kC, "the result"), Culprit::kResult);

// The element types that an operation takes.
struct Types {
  bool takes_half, takes_complex;
  bool mixes;  // It takes bfloat16 too, and any mix of that, half and float.
  const char* demand;
};
inline constexpr Types kMixedTypes{true, true, true, "must have a floating-point element type"};
inline constexpr Types kClassicTypes{true, true, false, "must be of half, float, double or a complex type"};
inline constexpr Types kNotHalf{false, true, false, "must be of float, double or a complex type"};
inline constexpr Types kNotComplex{true, false, false, "must be of half, float or double"};
inline constexpr Types kFloatOrDouble{false, false, false, "must be of float or double"};

inline bool Mixes(Precision element) { return IsNarrow(element) || element == Precision::kSingle; }

inline const clblast_expected_pointer* PointerOf(const clblast_expected_pointer* first) { return first; }
template <typename View>
const clblast_expected_pointer* PointerOf(const View* view) {
  return view != nullptr ? &view->first : nullptr;
}

// What must be known of all of a function's operands before any is checked. Any may be null.
struct Survey {
  // The leader, which has this role, gives the request its type.
  template <typename Leader, typename... Others>
  Survey(const Role& role, const Leader* leader, const Others*... others)
      : role(role),
        leader(PointerOf(leader)),
        has_pointers((IsShared(PointerOf(leader)) || ... || IsShared(PointerOf(others)))) {}

  static bool IsShared(const clblast_expected_pointer* first) {
    return first != nullptr && first->kind != CLBLAST_EXPECTED_IN_BUFFER;
  }

  const Role& role;
  const clblast_expected_pointer* leader;
  bool has_pointers;
};

// Holds a wait list from which null events have been taken out.
using WaitList = HostArray<cl_event>;

Result<Request> CheckRequest(const clblast_expected_execution* on, const Survey& operands, const Types& types,
                             WaitList& waits);

}  // namespace clblast::expected
