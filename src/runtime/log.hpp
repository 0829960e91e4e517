// What CLBLAST_LOG asks for, on stderr.
#pragma once

namespace clblast {

enum class LogLevel { kSilent, kErrors, kCalls };

// The environment is read once.
LogLevel CurrentLogLevel();

// Writes one line, in one piece, whatever the level.
[[gnu::format(printf, 1, 2)]] void Say(const char* format, ...);

// Null if it is unset or empty, and always in a set-uid program.
const char* EnvironmentVariable(const char* name);

}  // namespace clblast
