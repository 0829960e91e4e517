// A function of the classic interface, as messages name it.
#pragma once

#include <string_view>

#include "core/precision.hpp"
#include "core/text_buffer.hpp"

namespace clblast {

// How the C name of a routine starts.
enum class Prefix : char {
  kLetter,     // Sgemm
  kIndex,      // iSamax
  kReduction,  // Snrm2, but Scnrm2
};

// A routine has a precision, and other functions have Precision::kAny.
struct Caller {
  const char* name;
  Precision precision = Precision::kAny;
  Prefix prefix = Prefix::kLetter;
};

inline TextBuffer NameOf(const Caller& caller) {
  const auto lower = [](char capital) { return static_cast<char>(capital - 'A' + 'a'); };
  const std::string_view name = caller.name;
  TextBuffer text;
  if (caller.precision == Precision::kAny) return text << name;
  if (caller.prefix == Prefix::kIndex) text << 'i';
  const char letter = TypeOf(caller.precision).letter;
  if (caller.prefix == Prefix::kReduction && IsComplex(caller.precision)) {
    text << (IsDouble(caller.precision) ? 'D' : 'S') << lower(letter);
  } else {
    text << letter;
  }
  return text << lower(name[0]) << name.substr(1);
}

}  // namespace clblast
