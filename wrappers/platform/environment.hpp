// What the process was started with. All text is UTF-8 on Windows, and the system's own bytes elsewhere.
#pragma once

#include <string>
#include <vector>

namespace clblast::platform {

// Null if it is unset, and always in a set-uid program. An empty value stays empty. It never throws, and the
// text lasts until the variable is changed.
const char* RawEnvironmentVariable(const char* name);

// Where the user's settings go, or "" if there is no such place. It allocates.
std::string ConfigurationFolder();

// The arguments of main, the program's name first. Windows passes main only what fits its code page.
std::vector<std::string> ProgramArguments(int count, const char* const* arguments);

}  // namespace clblast::platform
