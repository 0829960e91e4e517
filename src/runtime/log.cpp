#include "runtime/log.hpp"

#include <array>
#include <cstdarg>
#include <cstdio>
#include <optional>

namespace clblast {
namespace {

#ifdef CLBLAST_VERBOSE
constexpr LogLevel kDefaultLevel = LogLevel::kCalls;
#else
constexpr LogLevel kDefaultLevel = LogLevel::kSilent;
#endif

constexpr size_t kLongestLine = 2048;

LogLevel ReadLogLevel() {
  constexpr const char* kVariable = "CLBLAST_LOG";
  const char* word = EnvironmentVariable(kVariable);
  if (word == nullptr) return kDefaultLevel;
  if (IsSameWord(word, "calls")) return LogLevel::kCalls;
  if (IsSameWord(word, "errors")) return LogLevel::kErrors;
  if (const std::optional<bool> is_on = AsSwitch(word)) return *is_on ? LogLevel::kErrors : LogLevel::kSilent;
  ComplainOfVariable(kVariable, "must be 'off', 'errors' or 'calls'; logging errors");
  return LogLevel::kErrors;
}

}  // namespace

LogLevel CurrentLogLevel() {
  static const LogLevel kLevel = ReadLogLevel();
  return kLevel;
}

void Say(const char* format, ...) {
  std::array<char, kLongestLine> line;
  va_list arguments;
  va_start(arguments, format);
  std::vsnprintf(line.data(), line.size(), format, arguments);  // NOLINT(clang-analyzer-valist.Uninitialized)
  va_end(arguments);
  std::fprintf(stderr, "CLBlast: %s\n", line.data());
}

}  // namespace clblast
