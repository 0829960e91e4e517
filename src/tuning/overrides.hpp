// Reading and setting parameters by name. These functions allocate, so call them under GuardAllocation.
#pragma once

#include <string>
#include <unordered_map>

#include "runtime/parameters.hpp"

namespace clblast::tuning {

using ParameterMap = std::unordered_map<std::string, size_t>;

// Sets one kernel's entries in `map`, and leaves the others.
void MergeInto(ParameterMap& map, std::string_view kernel, const Parameters& values);

Status Retrieve(cl_device_id device, std::string_view kernel, Precision precision, ParameterMap& map);

// Names that the kernel does not have are dropped.
Status Override(cl_device_id device, std::string_view kernel, Precision precision, const ParameterMap& map);

}  // namespace clblast::tuning
