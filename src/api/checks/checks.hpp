// From the caller's arguments to views, refusing what stock CLBlast refuses with the status that it gives.
// An operand without elements needs no buffer.
#pragma once

#include <initializer_list>

#include "api/checks/arguments.hpp"
#include "api/checks/pointers.hpp"
#include "operations/batch.hpp"
#include "runtime/execution.hpp"

namespace clblast::checks {

using operations::Items;
using operations::OfItem;

// An operation whose operands are being checked: where it is to run, and on what type.
struct Request : Execution {
  Precision element;
  // Of shared memory, as sets of kKindBits: those that the operands have, and those among them that the
  // device takes.
  int kinds = 0;
  int supported_kinds = 0;
};

// The checks that come before those of any argument. They fill in the caller's request: copying one whose
// fields have just been written stalls the processor for a quarter of a refused call.
[[gnu::always_inline]] inline Status CheckRequest(const cl_command_queue* queue, Precision element,
                                                  Request& request) {
  if (queue == nullptr) return Fail(StatusCode::kInvalidCommandQueue, "queue", Reason::kNullPointer);
  request.queue = *queue;
  request.element = element;
  TRY_ASSIGN(request.context, opencl::Query<cl_context>(*queue, CL_QUEUE_CONTEXT));
  return RequireSupport(request, element);
}

// An operand's names and statuses.
struct Role {
  Culprit operand;
  const char* buffer_name;
  const char* step_name;
  StatusCode bad_buffer, bad_step, too_short;
};

using enum StatusCode;
inline constexpr Role kX{Culprit::kX,     "x_buffer",         "x_inc",
                         kInvalidVectorX, kInvalidIncrementX, kInsufficientMemoryX};
inline constexpr Role kY{Culprit::kY,     "y_buffer",         "y_inc",
                         kInvalidVectorY, kInvalidIncrementY, kInsufficientMemoryY};
inline constexpr Role kZ{Culprit::kZ,     "z_buffer",         "z_inc",
                         kInvalidVectorZ, kInvalidIncrementZ, kInsufficientMemoryZ};
inline constexpr Role kA{Culprit::kA,     "a_buffer",       "a_ld",
                         kInvalidMatrixA, kInvalidLeadDimA, kInsufficientMemoryA};
inline constexpr Role kB{Culprit::kB,     "b_buffer",       "b_ld",
                         kInvalidMatrixB, kInvalidLeadDimB, kInsufficientMemoryB};
inline constexpr Role kC{Culprit::kC,     "c_buffer",       "c_ld",
                         kInvalidMatrixC, kInvalidLeadDimC, kInsufficientMemoryC};
inline constexpr Role kResult{Culprit::kResult,     "the result buffer", "",
                              kInvalidVectorScalar, kInvalidValue,       kInsufficientMemoryScalar};

constexpr Role Renamed(Role role, const char* buffer_name) {
  role.buffer_name = buffer_name;
  return role;
}

[[nodiscard]] inline auto Refuse(const Role& role, StatusCode status, const char* subject, Reason reason,
                                 std::uint64_t first = 0, std::uint64_t second = 0) {
  return Propagate(Error{.status = status,
                         .reason = reason,
                         .operand = role.operand,
                         .subject = subject,
                         .numbers = {first, second}});
}

inline Error NotReal(const char* scalar_name) {
  return {.status = kInvalidValue,
          .reason = Reason::kNotReal,
          .operand = Culprit::kScalars,
          .subject = scalar_name};
}

template <typename Enum>
Status RequireBetween(const char* name, Enum value, Enum first, Enum last) {
  if (value >= first && value <= last) return {};
  return Fail(kInvalidValue, name, Reason::kUnnamedValue, static_cast<unsigned>(value));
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
    if (size.value == 0) return Fail(status, size.name, Reason::kTooSmall, 0, 1);
  }
  return {};
}

struct NamedPointer {
  const char* name;
  const void* value;
};

inline Status RequirePointers(std::initializer_list<NamedPointer> pointers) {
  for (const NamedPointer& pointer : pointers) {
    if (pointer.value == nullptr) return Fail(kInvalidValue, pointer.name, Reason::kNullPointer);
  }
  return {};
}

// An increment of size_t(-k) walks backwards from the offset.
Result<VectorView> CheckVector(const Request& request, const Role& role, const Operand& vector,
                               size_t length);
Result<VectorView> CheckContiguous(const Request& request, const Role& role, const Place& place,
                                   Saturating length);

// One number of this type, which need not be the request's.
Result<VectorView> CheckNumber(const Request& request, const Role& role, Precision type, cl_mem buffer,
                               Saturating offset);

// op(matrix), which has these rows and columns.
struct MatrixShape {
  Layout layout;
  size_t rows, cols;
  Transpose operation = Transpose::kNo;
  bool allows_small_ld = false;
};

struct BandShape {
  Layout layout;
  size_t rows, cols, below, above;
};

Result<MatrixView> CheckMatrix(const Request& request, const Role& role, const Operand& matrix,
                               const MatrixShape& shape);
Result<MatrixView> CheckBand(const Request& request, const Role& role, const Operand& matrix,
                             BandShape shape);
Result<MatrixView> CheckPacked(const Request& request, const Role& role, const Place& matrix, Layout layout,
                               Triangle triangle, size_t n);

// All the items of a batch. An error names the first that lies outside the memory.
Result<Items<MatrixView>> CheckItems(const Request& request, const Role& role, const Operand& matrix,
                                     Spacing spacing, size_t count, const MatrixShape& shape);

struct SpacedVector {
  const Role& role;
  Operand vector;
  Spacing spacing;
};

Result<Items<VectorView>> CheckItems(const Request& request, const SpacedVector& x, size_t length,
                                     size_t count);

// The items of two vectors, taken in turn as stock takes them.
Result<std::array<Items<VectorView>, 2>> CheckItems(const Request& request, const SpacedVector& x,
                                                    const SpacedVector& y, size_t length, size_t count);

// An image that has no storage yet, and the sizes that buffers are checked against.
struct Geometry {
  ImageView image;
  Saturating pixels, rows, cols;

  [[nodiscard]] ImageView In(const VectorView& checked_pixels) const {
    ImageView placed = image;
    placed.storage = checked_pixels.storage;
    placed.offset = checked_pixels.offset;
    return placed;
  }
};

Result<Geometry> CheckGeometry(const Convolution& shape);

}  // namespace clblast::checks
