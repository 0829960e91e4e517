// The classic tuning functions, which speak stock's kernel and parameter names. Allocates, so call these
// under GuardAllocation.
#pragma once

#include <string>
#include <string_view>
#include <unordered_map>

#include "tuning/workload.hpp"

namespace clblast::tuning {

using ParameterMap = std::unordered_map<std::string, size_t>;

Status Retrieve(cl_device_id device, std::string_view kernel, Precision precision, ParameterMap& map);
Status Override(cl_device_id device, std::string_view kernel, Precision precision, const ParameterMap& map);

// Whether stock, which checks no values, would compute wrong results from them.
bool IsOnlyForUs(std::string_view kernel, const ParameterMap& map);

// Tunes what stock's kernel stands for, and puts all of that kernel's parameters into the map.
Status Tune(const Execution& execution, std::string_view kernel, Precision precision, Sizes sizes,
            double fraction, ParameterMap& map);

}  // namespace clblast::tuning
