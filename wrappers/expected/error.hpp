// What went wrong, as a value. Making one allocates and formats nothing.
#pragma once

#include <cstdint>

#include "clblast.h"

namespace clblast {

// Code decides by these, never by their wording, which is in runtime/error_text.cpp. Programs see the same
// numbers as clblast_expected_reason, so a new one goes last.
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
  kUnsupportedMemory,
  kMisaligned,
  kNotWritable,
  kOutsideMatrix,
};

// The operand at fault. Programs see the same numbers as clblast_expected_operand.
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

// What a message begins with, such as "b's ld", and the operand that this belongs to.
struct Subject {
  constexpr Subject(const char* name, Culprit operand = Culprit::kNone) : name(name), operand(operand) {}

  const char* name;
  Culprit operand;
};

// What is wrong with it: a reason, words such as "must be even, not {}", or both.
struct Cause {
  constexpr Cause(Reason reason, const char* wording = nullptr) : reason(reason), wording(wording) {}
  constexpr Cause(const char* wording) : Cause(Reason::kOther, wording) {}

  Reason reason;
  const char* wording;
};

inline constexpr size_t kNoItem = SIZE_MAX;

// As text it is the subject, then the wording with each "{}" replaced by the next of the numbers.
struct Error {
  constexpr Error(StatusCode status, Subject subject, Cause cause, std::uint64_t first = 0,
                  std::uint64_t second = 0)
      : status(status),
        reason(cause.reason),
        operand(subject.operand),
        subject(subject.name),
        wording(cause.wording),
        numbers{first, second} {}

  // The compiler's own would read several fields at once, which stalls the processor if they have just been
  // written. That doubles the time of a refused call.
  constexpr Error(const Error& other) noexcept
      : Error(other.status, {other.subject, other.operand}, {other.reason, other.wording}, other.numbers[0],
              other.numbers[1]) {
    may_have_written = other.may_have_written;
    item = other.item;
  }
  constexpr Error& operator=(const Error&) = default;

  StatusCode status;
  Reason reason;
  Culprit operand;
  bool may_have_written = false;  // It came after the operation's first launch.
  const char* subject;
  const char* wording;  // Null for the reason's own.
  std::uint64_t numbers[2];
  size_t item = kNoItem;  // Of a batch.
};

// What callers add to an error on its way up, with MapError.
inline Error OfItem(Error error, size_t item) {
  error.item = item;
  return error;
}
inline Error AfterWriting(Error error) {
  error.may_have_written = true;
  return error;
}

}  // namespace clblast
