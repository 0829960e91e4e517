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

// As text it is `subject`, then the reason's wording with each "{}" replaced by the next of `numbers`.
struct Error {
  StatusCode status;
  Reason reason = Reason::kOther;
  Culprit operand = Culprit::kNone;
  bool may_have_written = false;  // It came after the operation's first launch.
  const char* subject = "";
  const char* problem = "";  // The wording of Reason::kOther.
  std::uint64_t numbers[2] = {};
};
static_assert(std::is_trivially_copyable_v<Error>);

}  // namespace clblast
