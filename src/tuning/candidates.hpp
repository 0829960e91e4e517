// The parameter sets worth timing for one kernel. Allocates.
#pragma once

#include <vector>

#include "runtime/parameters.hpp"

namespace clblast::tuning {

// Variations on the defaults, which are not among them, in a shuffled but repeatable order. There are none if
// no parameter of this kernel acts on this device.
std::vector<Parameters> Candidates(std::string_view kernel, const Device& device, Precision precision);

}  // namespace clblast::tuning
