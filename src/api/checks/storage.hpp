// From an operand's buffer or pointer to its Storage.
#pragma once

#include "api/checks/arguments.hpp"
#include "api/checks/roles.hpp"
#include "core/views.hpp"

namespace clblast::checks {

inline Precision ElementOf(const Request& request, const Operand& operand) {
  return operand.element == Precision::kAny ? request.element : operand.element;
}

// The memory must be of the request's context, and hold so many elements.
Result<Storage> CheckStorage(const Request& request, const Role& role, const Operand& operand,
                             Saturating elements);

// A checked operand's offset, as its view counts it.
Index ViewOffsetOf(const Operand& operand);

}  // namespace clblast::checks
