// What CLBLAST_LOG asks for, on stderr.
#pragma once

#include "runtime/settings.hpp"

namespace clblast {

enum class LogLevel { kSilent, kErrors, kCalls };

// The environment is read once.
LogLevel CurrentLogLevel();

// Writes one line, in one piece, whatever the level.
[[gnu::format(printf, 1, 2)]] void Say(const char* format, ...);

}  // namespace clblast
