#pragma once

#include <string>
#include <vector>

#include "runtime/parameters/tuning_file.hpp"

namespace clblast::tuning {

// Throws if the file exists but cannot be read whole, since saving would then lose what it holds.
TuningFile LoadOrThrow(const std::string& path);

// Replaces the entries for the same target, precision and kernel, and keeps all others. A reader sees the old
// file or the new one, never a part.
void Save(const std::string& path, const std::vector<TuningEntry>& entries);

}  // namespace clblast::tuning
