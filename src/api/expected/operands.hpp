// From the structs of clblast_expected_c.h to views.
#pragma once

#include <array>

#include "api/expected/request.hpp"

namespace clblast::expected {

using operations::Items;

// ---- Scalars and enums

inline Result<Scalar> CheckScalar(const Request& request, const char* name, clblast_expected_scalar scalar) {
  if (scalar.im != 0 && !IsComplex(request.element))
    return Fail(StatusCode::kInvalidValue, {name, Culprit::kScalars}, Reason::kNotReal);
  return Rounded({scalar.re, scalar.im}, request.element);
}

// Those of a batch of `count` items. An array holds scalars of type `each`.
Result<operations::Scalars> CheckScalars(const Request& request, const char* name,
                                         const clblast_expected_scalars& scalars, size_t count,
                                         Precision each);

inline Result<bool> IsRight(int side) {
  TRY(checks::RequireBetween<int>("side", side, CLBLAST_EXPECTED_LEFT, CLBLAST_EXPECTED_RIGHT));
  return side == CLBLAST_EXPECTED_RIGHT;
}

inline Layout LayoutOf(int layout) {
  return layout == CLBLAST_EXPECTED_ROW_MAJOR ? Layout::kRowMajor : Layout::kColMajor;
}

// ---- What an operation asks of an operand

enum class Use { kInput, kOutput };

// The structures and storages that it takes. Dense storage always is.
struct Shapes {
  enum : unsigned { kGeneral = 1, kTriangular = 2, kMirrored = 4, kBanded = 8, kPacked = 16 };

  unsigned taken;
  const char* demand;
};
inline constexpr Shapes kGeneralDense{Shapes::kGeneral, "must be general and dense"};
inline constexpr Shapes kTriangularDense{Shapes::kTriangular, "must be triangular and dense"};

// A size of kAnySize takes whatever the operand has.
inline constexpr Index kAnySize = -1;

struct MatrixNeeds {
  Index rows = kAnySize, cols = kAnySize;
  Shapes shapes = kGeneralDense;
  bool allows_small_ld = false;  // Only for the inputs of a batch.
};

// Of the matrix that a triangle multiplies or is solved for.
inline MatrixNeeds BesideTriangle(const MatrixView& triangle, bool is_right) {
  return {.rows = is_right ? kAnySize : triangle.rows(), .cols = is_right ? triangle.rows() : kAnySize};
}

// ---- Operands

// All of a pointer but its memory.
Result<checks::Operand> CheckPointer(const Request& request, const Role& role,
                                     const clblast_expected_pointer* first, Use use);

Result<VectorView> Check(const Request& request, const Role& role, const clblast_expected_vector* vector,
                         Use use, Index length = kAnySize);
Result<MatrixView> Check(const Request& request, const Role& role, const clblast_expected_matrix* matrix,
                         Use use, const MatrixNeeds& needs = {});
// So many elements in a row.
Result<VectorView> Check(const Request& request, const Role& role, const clblast_expected_pointer* first,
                         Use use, Saturating count);

// One number of a clblast_expected_type, which need not be the request's.
Result<VectorView> CheckResult(const Request& request, const clblast_expected_pointer* result, int type);

// ---- The operands of a batch

inline Result<Index> CheckCount(size_t count) {
  if (count > kLargestSize)
    return Fail(StatusCode::kInvalidBatchCount, "count", Reason::kTooLarge, count, kLargestSize);
  return static_cast<Index>(count);
}

template <typename View>
struct Spaced {
  const View* first;
  clblast_expected_spacing spacing;
  size_t count;
};
using SpacedVector = Spaced<clblast_expected_vector>;
using SpacedMatrix = Spaced<clblast_expected_matrix>;

Result<Items<VectorView>> CheckItems(const Request& request, const Role& role, const SpacedVector& items,
                                     Use use, Index length);
Result<Items<MatrixView>> CheckItems(const Request& request, const Role& role, const SpacedMatrix& items,
                                     Use use, const MatrixNeeds& needs = {});
// An input x and an output y, whose items are taken in turn.
Result<std::array<Items<VectorView>, 2>> CheckPair(const Request& request, const SpacedVector& x,
                                                   const SpacedVector& y);

}  // namespace clblast::expected
