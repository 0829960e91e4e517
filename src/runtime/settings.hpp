// Every environment variable is read here. Nothing in this file throws or takes a lock, so it also serves a
// forked child.
#pragma once

#include <optional>
#include <string_view>

namespace clblast {

// The value without the white space around it. Null if it is unset, and always in a set-uid program. The text
// lasts until the variable is changed.
const char* EnvironmentVariableEvenIfEmpty(const char* name);

// As above, but an empty value counts as unset.
const char* EnvironmentVariable(const char* name);

// Blind to the case of ASCII letters, in any locale.
bool IsSameWord(std::string_view one, std::string_view other);

// 1, on, yes and true, or 0, off, no, false and none. Nothing for any other word.
std::optional<bool> AsSwitch(std::string_view word);

// Says why a setting or a file cannot be used, whatever CLBLAST_LOG is, unless the same line has been said.
void ComplainOnce(std::string_view line);

// Complains "NAME is 'VALUE', but " followed by `demand`, such as "must be 'cpu' or 'gpu'".
void ComplainOfVariable(const char* name, std::string_view demand);

}  // namespace clblast
