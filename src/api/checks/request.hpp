// The checks of all but a call's operands: its queue, enums, sizes and host pointers.
#pragma once

#include <initializer_list>

#include "runtime/execution.hpp"

namespace clblast::checks {

using enum StatusCode;

// An operation whose operands are being checked: where it is to run, and on what type.
struct Request : Execution {
  Precision element;
  bool may_mix = false;       // Operands may differ from `element`, among half, bfloat16 and float.
  bool has_pointers = false;  // Some operand lies in shared memory.
};

// The checks that come before those of any argument.
inline Result<Request> CheckRequest(const cl_command_queue* queue, Precision element,
                                    bool wants_event = false) {
  if (queue == nullptr) return Fail(kInvalidCommandQueue, "queue", Reason::kNullPointer);
  TRY_ASSIGN(cl_context context, opencl::Query<cl_context>(*queue, CL_QUEUE_CONTEXT));
  const Execution execution{.queue = *queue, .context = context, .wants_event = wants_event};
  TRY(RequireSupport(execution, element));
  return Request{execution, element};
}

template <typename Enum>
Status RequireBetween(const char* name, Enum value, Enum first, Enum last) {
  if (value >= first && value <= last) return {};
  return Fail(kInvalidValue, name, Reason::kUnnamedValue, static_cast<int>(value));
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
  Subject name;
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

}  // namespace clblast::checks
