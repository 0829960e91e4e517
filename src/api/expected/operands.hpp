// From the structs of clblast_expected_c.h to views.
#pragma once

#include "api/checks/checks.hpp"
#include "clblast_expected_c.h"

namespace clblast::expected {

using checks::Role;

struct Request : checks::Request {
  bool may_mix = false;  // Operands may differ from `element`, among half, bfloat16 and float.
};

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

inline constexpr Role kX = Named(checks::kX, "x", "x's stride");
inline constexpr Role kY = Named(checks::kY, "y", "y's stride");
inline constexpr Role kZ = Named(checks::kZ, "z", "z's stride");
inline constexpr Role kA = Named(checks::kA, "a", "a's ld");
inline constexpr Role kB = Named(checks::kB, "b", "b's ld");
inline constexpr Role kC = Named(checks::kC, "c", "c's ld");
inline constexpr Role kResult = Named(checks::kResult, "the result");
inline constexpr Role kImage = AsOperand(Named(checks::kA, "the image"), Culprit::kImage);
inline constexpr Role kColumns = AsOperand(Named(checks::kB, "the columns' buffer"), Culprit::kColumns);
inline constexpr Role kWeights = AsOperand(Named(checks::kB, "the weights' buffer"), Culprit::kWeights);
inline constexpr Role kConvolved = AsOperand(Named(checks::kC, "the result"), Culprit::kResult);

// Sets of element types, structures and storages that an operation takes.
enum class Types {
  kMixed,  // Those of kAll and bfloat16, and any mix of half, bfloat16 and float.
  kAll,    // Those of the classic routines.
  kNotHalf,
  kNotComplex,
  kFloatAndDouble
};

enum Shapes : unsigned {
  kGeneral = 1U << 0,
  kTriangular = 1U << 1,
  kMirrored = 1U << 2,
  kBanded = 1U << 3,
  kPacked = 1U << 4,
  kAnyStorage = kBanded | kPacked,
  kAnyStructure = kGeneral | kTriangular | kMirrored,
};

inline const clblast_expected_pointer* PointerOf(const clblast_expected_pointer* first) { return first; }
template <typename View>
const clblast_expected_pointer* PointerOf(const View* view) {
  return view != nullptr ? &view->first : nullptr;
}

// What must be known of all of a function's operands before any is checked. Any may be null.
struct Operands {
  // The leader, which has this role, gives the request its type.
  template <typename Leader, typename... Others>
  Operands(const Role& role, const Leader* leader, const Others*... others)
      : role(role),
        leader(PointerOf(leader)),
        kinds((KindBits(PointerOf(leader)) | ... | KindBits(PointerOf(others)))) {}

  static int KindBits(const clblast_expected_pointer* pointer) {
    return pointer != nullptr ? checks::KindBitsOf(*pointer) : 0;
  }

  const Role& role;
  const clblast_expected_pointer* leader;
  int kinds;
};

// Fills in the request.
Status CheckExecutionInFull(const clblast_expected_execution* on, const Operands& operands, Types types,
                            Request& request);

[[gnu::always_inline]] inline Status CheckExecution(const clblast_expected_execution* on,
                                                    const Operands& operands, Types types, Request& request) {
  // Most calls are on floats in buffers, which every operation takes, and wait for nothing.
  if (on != nullptr && on->wait_count == 0 && operands.kinds == 0 && operands.leader != nullptr &&
      operands.leader->type == CLBLAST_EXPECTED_FLOAT) [[likely]] {
    request.may_mix = types == Types::kMixed;
    return checks::CheckRequest(&on->queue, Precision::kSingle, request);
  }
  return CheckExecutionInFull(on, operands, types, request);
}

// All but its memory.
Status CheckPointer(const Request& request, const Role& role, const clblast_expected_pointer* first);

[[gnu::always_inline]] inline Result<Scalar> CheckScalar(const Request& request, const char* name,
                                                         clblast_expected_scalar scalar) {
  if (scalar.im != 0 && !IsComplex(request.element)) return Propagate(checks::NotReal(name));
  return Rounded({scalar.re, scalar.im}, request.element);
}

// An array holds scalars of type `each`.
Result<operations::Scalars> CheckScalars(const Request& request, const char* name,
                                         const clblast_expected_scalars& scalars, Precision each);

// In the functions below, a size of kAnySize takes whatever the operand has.
inline constexpr Index kAnySize = -1;

struct MatrixNeeds {
  Index rows = kAnySize, cols = kAnySize;
  unsigned shapes = kGeneral;    // Dense storage is always taken.
  bool allows_small_ld = false;  // Only for the inputs of a batch.
};

inline Layout LayoutOf(int layout) {
  return layout == CLBLAST_EXPECTED_ROW_MAJOR ? Layout::kRowMajor : Layout::kColMajor;
}

inline Result<bool> IsRight(int side) {
  TRY(checks::RequireBetween<int>("side", side, CLBLAST_EXPECTED_LEFT, CLBLAST_EXPECTED_RIGHT));
  return side == CLBLAST_EXPECTED_RIGHT;
}

// Of the matrix that a triangle multiplies or is solved for.
inline MatrixNeeds BesideTriangle(const MatrixView& triangle, bool is_right) {
  return {.rows = is_right ? kAnySize : triangle.rows(), .cols = is_right ? triangle.rows() : kAnySize};
}

inline checks::Operand OperandOf(const clblast_expected_vector& vector) {
  return {.buffer = vector.first.buffer,
          .offset = vector.first.offset,
          .step = static_cast<size_t>(vector.stride),
          .pointer = &vector.first};
}
inline checks::Operand OperandOf(const clblast_expected_matrix& matrix) {
  return {.buffer = matrix.first.buffer,
          .offset = matrix.first.offset,
          .step = matrix.ld,
          .pointer = &matrix.first};
}

inline Result<MatrixView> CheckDense(const Request& request, const Role& role,
                                     const clblast_expected_matrix& matrix) {
  return checks::CheckMatrix(request, role, OperandOf(matrix),
                             {.layout = LayoutOf(matrix.layout), .rows = matrix.rows, .cols = matrix.cols});
}

enum class Use { kInput, kOutput };

Result<VectorView> CheckInFull(const Request& request, const Role& role,
                               const clblast_expected_vector* vector, Index length, Use use);
Result<MatrixView> CheckInFull(const Request& request, const Role& role,
                               const clblast_expected_matrix* matrix, const MatrixNeeds& needs, Use use);

// Most operands are plain, of the request's type and in a buffer. Those need only their memory checked.
[[gnu::always_inline]] inline bool IsUsual(const Request& request, const clblast_expected_pointer& first) {
  return first.type == static_cast<int>(request.element) && first.reserved[0] == nullptr &&
         first.reserved[1] == nullptr;
}
[[gnu::always_inline]] inline bool IsWanted(size_t size, Index wanted) {
  return size <= kLargestSize && (wanted == kAnySize || static_cast<Index>(size) == wanted);
}

[[gnu::always_inline]] inline Result<VectorView> CheckInput(const Request& request, const Role& role,
                                                            const clblast_expected_vector* vector,
                                                            Index length = kAnySize, Use use = Use::kInput) {
  if (vector != nullptr && IsUsual(request, vector->first) && vector->conjugated == 0 &&
      IsWanted(vector->length, length)) [[likely]]
    return checks::CheckVector(request, role, OperandOf(*vector), vector->length);
  return CheckInFull(request, role, vector, length, use);
}

[[gnu::always_inline]] inline Result<MatrixView> CheckInput(const Request& request, const Role& role,
                                                            const clblast_expected_matrix* matrix,
                                                            const MatrixNeeds& needs, Use use = Use::kInput) {
  // Layouts and triangles are 0 or 1, and the other fields 0 for a general dense matrix.
  const auto is_plain = [&] {
    return (((matrix->layout | matrix->triangle) & ~1) | matrix->storage | matrix->structure |
            matrix->conjugated) == 0;
  };
  if (matrix != nullptr && (needs.shapes & kGeneral) != 0 && IsUsual(request, matrix->first) && is_plain() &&
      IsWanted(matrix->rows, needs.rows) && IsWanted(matrix->cols, needs.cols)) [[likely]]
    return CheckDense(request, role, *matrix);
  return CheckInFull(request, role, matrix, needs, use);
}

[[gnu::always_inline]] inline Result<VectorView> CheckOutput(const Request& request, const Role& role,
                                                             const clblast_expected_vector* vector,
                                                             Index length = kAnySize) {
  return CheckInput(request, role, vector, length, Use::kOutput);
}
[[gnu::always_inline]] inline Result<MatrixView> CheckOutput(const Request& request, const Role& role,
                                                             const clblast_expected_matrix* matrix,
                                                             const MatrixNeeds& needs) {
  return CheckInput(request, role, matrix, needs, Use::kOutput);
}

Result<VectorView> CheckElements(const Request& request, const Role& role,
                                 const clblast_expected_pointer* first, Saturating count);
// One number, whose pointer must have this type.
Result<VectorView> CheckResult(const Request& request, const clblast_expected_pointer* result,
                               int public_type);

struct SpacedMatrix {
  const clblast_expected_matrix* matrix;
  clblast_expected_spacing spacing;
};
struct SpacedVector {
  const clblast_expected_vector* vector;
  clblast_expected_spacing spacing;
};

Result<operations::Items<MatrixView>> CheckInputs(const Request& request, const Role& role,
                                                  const SpacedMatrix& items, size_t count,
                                                  const MatrixNeeds& needs);
Result<operations::Items<MatrixView>> CheckOutputs(const Request& request, const Role& role,
                                                   const SpacedMatrix& items, size_t count,
                                                   const MatrixNeeds& needs);
Result<operations::Items<VectorView>> CheckInputs(const Request& request, const Role& role,
                                                  const SpacedVector& items, size_t count, Index length);
Result<operations::Items<VectorView>> CheckOutputs(const Request& request, const Role& role,
                                                   const SpacedVector& items, size_t count, Index length);
Result<std::array<operations::Items<VectorView>, 2>> CheckPair(const Request& request, const SpacedVector& x,
                                                               const SpacedVector& y, size_t count);

Result<checks::Geometry> CheckImage(const clblast_expected_image& image);

}  // namespace clblast::expected
