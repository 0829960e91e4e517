// What went wrong, as a value. Making one allocates and formats nothing.
#pragma once

#include <cstdint>
#include <type_traits>

#include "clblast.h"

namespace clblast {

// Code decides by these, never by their wording, which is in runtime/error_text.cpp.
enum class Reason : std::uint8_t {
  kOther,
  kCallFailed,  // Somebody else's function, which tells no more than its status.
  kNullPointer,
  kNullBuffer,
  kNotAMemoryObject,
  kNotABuffer,
  kOtherContext,
  kBufferTooSmall,
  kOutsideAnyBuffer,
  kZero,
  kTooSmall,
  kTooLarge,
  kUnnamedValue,
  kOutputsOverlap,
  kItemsOverlap,
  kNotReal,
  kWrongLength,
  kWrongRows,
  kWrongCols,
  kWrongType,
  kUnsupportedType,
  kUnsupportedStructure,
};

// The operand at fault. clblast_expected_c.h shows these numbers to programs.
enum class Culprit : std::uint8_t {
  kNone,
  kA,
  kB,
  kC,
  kX,
  kY,
  kZ,
  kResult,
  kImage,
  kColumns,
  kWeights,
  kScalars
};

inline constexpr size_t kNoItem = SIZE_MAX;

// As text it is `subject`, then the reason's wording with each "{}" replaced by the next of `numbers`.
struct Error {
  StatusCode status;
  Reason reason = Reason::kOther;
  Culprit operand = Culprit::kNone;
  bool may_have_written = false;  // It came after the operation's first launch.
  const char* subject = "";
  const char* problem = "";  // The wording of Reason::kOther.
  std::uint64_t numbers[2] = {};
  size_t item = kNoItem;  // Of a batch. An error with its own wording has none.
};
static_assert(std::is_trivially_copyable_v<Error>);

// A plain copy reads several fields at once, which stalls the processor if they have just been written.
inline Error FieldByField(const Error& error) {
  return {.status = error.status,
          .reason = error.reason,
          .operand = error.operand,
          .may_have_written = error.may_have_written,
          .subject = error.subject,
          .problem = error.problem,
          .numbers = {error.numbers[0], error.numbers[1]},
          .item = error.item};
}

inline Error OfItem(Error error, size_t item) {
  error.item = item;
  return error;
}

}  // namespace clblast
