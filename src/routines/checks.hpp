// From the caller's arguments to views, refusing what stock CLBlast refuses with the status that it gives.
#pragma once

#include "core/overlap.hpp"
#include "core/views.hpp"
#include "routines/arguments.hpp"
#include "runtime/call.hpp"

namespace clblast::routines {

// An operand's names and statuses.
struct Role {
  const char* buffer_name;
  const char* step_name;
  StatusCode bad_buffer, bad_step, too_short;
};

using enum StatusCode;
inline constexpr Role kX{"x_buffer", "x_inc", kInvalidVectorX, kInvalidIncrementX, kInsufficientMemoryX};
inline constexpr Role kY{"y_buffer", "y_inc", kInvalidVectorY, kInvalidIncrementY, kInsufficientMemoryY};
inline constexpr Role kZ{"z_buffer", "z_inc", kInvalidVectorZ, kInvalidIncrementZ, kInsufficientMemoryZ};
inline constexpr Role kA{"a_buffer", "a_ld", kInvalidMatrixA, kInvalidLeadDimA, kInsufficientMemoryA};
inline constexpr Role kB{"b_buffer", "b_ld", kInvalidMatrixB, kInvalidLeadDimB, kInsufficientMemoryB};
inline constexpr Role kC{"c_buffer", "c_ld", kInvalidMatrixC, kInvalidLeadDimC, kInsufficientMemoryC};
inline constexpr Role kScalar{"the result buffer", "", kInvalidVectorScalar, kInvalidValue,
                              kInsufficientMemoryScalar};

constexpr Role Renamed(Role role, const char* buffer_name) {
  role.buffer_name = buffer_name;
  return role;
}

template <typename Enum>
Status RequireBetween(const char* name, Enum value, Enum first, Enum last) {
  if (value >= first && value <= last) return {};
  return Fail(kInvalidValue, name, "is {}, which is not one of its named values",
              static_cast<unsigned>(value));
}

inline Status CheckEnum(Layout value) {
  return RequireBetween("layout", value, Layout::kRowMajor, Layout::kColMajor);
}
inline Status CheckEnum(Side value) { return RequireBetween("side", value, Side::kLeft, Side::kRight); }
inline Status CheckEnum(Triangle value) {
  return RequireBetween("triangle", value, Triangle::kUpper, Triangle::kLower);
}
inline Status CheckEnum(Diagonal value) {
  return RequireBetween("diagonal", value, Diagonal::kNonUnit, Diagonal::kUnit);
}
inline Status CheckEnum(Transpose value) {
  return RequireBetween("a transpose argument", value, Transpose::kNo, Transpose::kConjugate);
}
inline Status CheckEnum(KernelMode value) {
  return RequireBetween("kernel_mode", value, KernelMode::kCrossCorrelation, KernelMode::kConvolution);
}

template <typename First, typename... Rest>
Status CheckEnums(First first, Rest... rest) {
  TRY(CheckEnum(first));
  if constexpr (sizeof...(rest) > 0) TRY(CheckEnums(rest...));
  return {};
}

struct NamedSize {
  const char* name;
  size_t value;
};

inline Status RequirePositive(std::initializer_list<NamedSize> sizes, StatusCode status = kInvalidDimension) {
  for (const NamedSize& size : sizes) {
    if (size.value == 0) return Fail(status, size.name, "is 0, but must be at least 1");
  }
  return {};
}

struct NamedPointer {
  const char* name;
  const void* value;
};

inline Status RequirePointers(std::initializer_list<NamedPointer> pointers) {
  for (const NamedPointer& pointer : pointers) {
    if (pointer.value == nullptr) return Fail(kInvalidValue, pointer.name, "is a null pointer");
  }
  return {};
}

// The checks that come before those of any argument.
inline Result<Execution> CheckQueuePointer(const cl_command_queue* queue, Precision precision) {
  if (queue == nullptr) return Fail(kInvalidCommandQueue, "queue", Reason::kNullPointer);
  TRY_ASSIGN(const Execution execution, CheckQueue(*queue));
  TRY(RequireSupport(execution, precision));
  return execution;
}

// The buffer must be one of this call's context, and hold `bytes`.
Result<Storage> CheckBuffer(const Call& call, const Role& role, cl_mem buffer, Saturating bytes);

// An increment of size_t(-k) walks backwards from the offset.
Result<VectorView> CheckVector(const Call& call, const Role& role, const Operand& vector, size_t length);
Status CheckVectorAt(const Call& call, const Role& role, const VectorView& vector, size_t other_offset);

Result<VectorView> CheckContiguous(const Call& call, const Role& role, const Place& place, Saturating length);

// op(matrix), which has these rows and columns.
struct MatrixShape {
  Layout layout;
  size_t rows, cols;
  Transpose operation = Transpose::kNo;
  bool allows_small_ld = false;
};

Result<MatrixView> CheckMatrix(const Call& call, const Role& role, const Operand& matrix,
                               const MatrixShape& shape);
Result<MatrixView> CheckBand(const Call& call, const Operand& matrix, Layout layout, size_t rows, size_t cols,
                             size_t below, size_t above);

// One triangle of a square matrix, in each storage. These check the layout, the triangle and n too.
Result<MatrixView> CheckTriangle(const Call& call, const Role& role, const Operand& matrix, Layout layout,
                                 Triangle triangle, size_t n);
Result<MatrixView> CheckBandTriangle(const Call& call, const Operand& matrix, Layout layout,
                                     Triangle triangle, size_t n, size_t k);
Result<MatrixView> CheckPackedTriangle(const Call& call, const Place& matrix, Layout layout,
                                       Triangle triangle, size_t n);

// Level 2 has symmetric routines only for real types, and Hermitian ones only for complex types.
inline Mirror SelfAdjoint(const Call& call) {
  return IsComplex(call.precision()) ? Mirror::kHermitian : Mirror::kSymmetric;
}

inline const MatrixView& AsRow(const MatrixView& view) { return view; }

inline auto FailOverlap() { return Fail(kInvalidValue, "an output", "shares elements with another operand"); }

// Work-items run in no fixed order, so an output that overlaps another operand has no defined result.
template <typename Output, typename Other, typename... Rest>
Status RequireApart(const Call& call, const Output& output, const Other& other, const Rest&... rest) {
  if (output.storage.allocation == other.storage.allocation &&
      Overlap(AsRow(output), AsRow(other), call.element_bytes())) {
    return FailOverlap();
  }
  if constexpr (sizeof...(rest) > 0) TRY(RequireApart(call, output, rest...));
  return {};
}

// Element-by-element work may also be done exactly in place.
template <typename View>
Status RequireApartOrSame(const Call& call, const View& output, const View& other) {
  if (output.storage.allocation != other.storage.allocation || Coincide(output, other, call.element_bytes()))
    return {};
  return RequireApart(call, output, other);
}

}  // namespace clblast::routines
