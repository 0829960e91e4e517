#include "runtime/log.hpp"

#include <strings.h>

#include <array>
#include <cstdarg>
#include <cstdio>
#include <cstdlib>

namespace clblast {
namespace {

LogLevel ReadLogLevel() {
  const char* text = EnvironmentVariable("CLBLAST_LOG");
  if (text == nullptr) return LogLevel::kSilent;
  if (strcasecmp(text, "calls") == 0) return LogLevel::kCalls;
  if (strcasecmp(text, "errors") != 0)
    Say("CLBLAST_LOG is '%s', but must be 'errors' or 'calls'; logging errors", text);
  return LogLevel::kErrors;
}

}  // namespace

LogLevel CurrentLogLevel() {
  static const LogLevel kLevel = ReadLogLevel();
  return kLevel;
}

void Say(const char* format, ...) {
  std::array<char, 2048> line;
  va_list arguments;
  va_start(arguments, format);
  std::vsnprintf(line.data(), line.size(), format, arguments);  // NOLINT(clang-analyzer-valist.Uninitialized)
  va_end(arguments);
  std::fprintf(stderr, "CLBlast: %s\n", line.data());
}

const char* EnvironmentVariable(const char* name) {
  const char* text = secure_getenv(name);
  return text != nullptr && *text != '\0' ? text : nullptr;
}

}  // namespace clblast
