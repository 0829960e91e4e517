// The kernel that makes plane rotations.
#pragma once

#include <span>

#include "core/views.hpp"
#include "runtime/call.hpp"

namespace clblast::kernels {

// Four slots are Rotg's operands, and five are Rotmg's.
Status MakeRotation(Call& call, std::span<const VectorView> slots);

}  // namespace clblast::kernels
