// Compiled kernels in the folder that CLBLAST_CACHE_DIR names, for drivers that keep none themselves. No
// trouble with the folder fails a call. These functions allocate, so call them under GuardAllocation.
#pragma once

#include <string>

#include "opencl/program.hpp"

namespace clblast::disk_cache {

bool IsInUse();

// Everything that a binary depends on. Each entry holds its whole key, so two keys are never confused.
Result<std::string> KeyOf(cl_device_id device, const std::string& options, const std::string& source);

// Empty if there is no entry, or a damaged one.
opencl::Binary Find(const std::string& key);

// Replaces the key's entry, and removes those that were used longest ago until the rest fit the limit.
void Store(const std::string& key, const opencl::Binary& binary);

}  // namespace clblast::disk_cache
