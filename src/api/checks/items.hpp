// From the operands of a batch to their Items.
#pragma once

#include <array>

#include "api/checks/operands.hpp"
#include "operations/batch.hpp"

namespace clblast::checks {

using operations::Items;

// All the items of a batch. An error names the first that lies outside the memory.
Result<Items<MatrixView>> CheckItems(const Request& request, const Role& role, const Operand& matrix,
                                     Spacing spacing, size_t count, const MatrixShape& shape);

struct VectorItems {
  const Role& role;
  Operand vector;
  Spacing spacing;
};

Result<Items<VectorView>> CheckItems(const Request& request, const VectorItems& x, size_t length,
                                     size_t count);

// The items of two vectors, taken in turn as stock takes them.
Result<std::array<Items<VectorView>, 2>> CheckItems(const Request& request, const VectorItems& x,
                                                    const VectorItems& y, size_t length, size_t count);

}  // namespace clblast::checks
