// From the structs of clblast_expected_c.h to views.
#pragma once

#include "clblast_expected_c.h"
#include "routines/checks.hpp"

namespace clblast::expected {

using routines::Request;
using routines::Role;

// An operand has the statuses that it has in the classic routines, under the name that it has here.
constexpr Role Named(Role role, const char* name, const char* step_name = "") {
  role.buffer_name = name;
  role.step_name = step_name;
  return role;
}
constexpr Role AsOperand(Role role, Culprit operand) {
  role.operand = operand;
  return role;
}

inline constexpr Role kX = Named(routines::kX, "x", "x's stride");
inline constexpr Role kY = Named(routines::kY, "y", "y's stride");
inline constexpr Role kZ = Named(routines::kZ, "z", "z's stride");
inline constexpr Role kA = Named(routines::kA, "a", "a's ld");
inline constexpr Role kB = Named(routines::kB, "b", "b's ld");
inline constexpr Role kC = Named(routines::kC, "c", "c's ld");
inline constexpr Role kResult = Named(routines::kResult, "the result");
inline constexpr Role kImage = AsOperand(Named(routines::kA, "the image"), Culprit::kImage);
inline constexpr Role kColumns = AsOperand(Named(routines::kB, "the columns' buffer"), Culprit::kColumns);
inline constexpr Role kWeights = AsOperand(Named(routines::kB, "the weights' buffer"), Culprit::kWeights);
inline constexpr Role kConvolved = AsOperand(Named(routines::kC, "the result"), Culprit::kResult);

// Sets of element types, structures and storages that an operation takes.
enum class Types { kAll, kNotHalf, kNotComplex, kFloatAndDouble };

enum Shapes : unsigned {
  kGeneral = 1U << 0,
  kTriangular = 1U << 1,
  kMirrored = 1U << 2,
  kBanded = 1U << 3,
  kPacked = 1U << 4,
  kAnyStorage = kBanded | kPacked,
  kAnyStructure = kGeneral | kTriangular | kMirrored,
};

// Fills in the request. Its type is that of `leader`, one of its operands.
Status CheckExecution(const clblast_expected_execution* on, const Role& role,
                      const clblast_expected_pointer* leader, Types types, Request& request);

[[gnu::always_inline]] inline Result<Scalar> CheckScalar(const Request& request, const char* name,
                                                         clblast_expected_scalar scalar) {
  if (scalar.im != 0 && !IsComplex(request.element))
    return Fail(Error{.status = StatusCode::kInvalidValue,
                      .operand = Culprit::kScalars,
                      .subject = name,
                      .problem = "has an imaginary part, but must be real"});
  if (IsDouble(request.element)) return Scalar(scalar.re, scalar.im);
  // Whether it is 0 or 1 decides what is read, so it is rounded first, as the kernel will have it.
  return Scalar(static_cast<float>(scalar.re), static_cast<float>(scalar.im));
}

Result<routines::Scalars> CheckScalars(const Request& request, const char* name,
                                       const clblast_expected_scalars& scalars);

// In the functions below, a size of kAnySize takes whatever the operand has.
inline constexpr Index kAnySize = -1;

struct MatrixNeeds {
  Index rows = kAnySize, cols = kAnySize;
  unsigned shapes = kGeneral;  // Dense storage is always taken.
};

Result<VectorView> CheckInput(const Request& request, const Role& role, const clblast_expected_vector* vector,
                              Index length = kAnySize);
Result<VectorView> CheckOutput(const Request& request, const Role& role,
                               const clblast_expected_vector* vector, Index length = kAnySize);
Result<MatrixView> CheckInput(const Request& request, const Role& role, const clblast_expected_matrix* matrix,
                              const MatrixNeeds& needs);
Result<MatrixView> CheckOutput(const Request& request, const Role& role,
                               const clblast_expected_matrix* matrix, const MatrixNeeds& needs);

Result<VectorView> CheckElements(const Request& request, const Role& role,
                                 const clblast_expected_pointer* first, Saturating count);
// `public_type` is what the pointer must say, and `type` what the operation writes.
Result<VectorView> CheckResult(const Request& request, const clblast_expected_pointer* result,
                               int public_type, Precision type);

struct SpacedMatrix {
  const clblast_expected_matrix* matrix;
  clblast_expected_spacing spacing;
};
struct SpacedVector {
  const clblast_expected_vector* vector;
  clblast_expected_spacing spacing;
};

Result<routines::Items<MatrixView>> CheckInputs(const Request& request, const Role& role,
                                                const SpacedMatrix& items, size_t count,
                                                const MatrixNeeds& needs);
Result<routines::Items<MatrixView>> CheckOutputs(const Request& request, const Role& role,
                                                 const SpacedMatrix& items, size_t count,
                                                 const MatrixNeeds& needs);
Result<std::array<routines::Items<VectorView>, 2>> CheckPair(const Request& request, const SpacedVector& x,
                                                             const SpacedVector& y, size_t count);

Result<routines::Geometry> CheckImage(const clblast_expected_image& image);

}  // namespace clblast::expected
