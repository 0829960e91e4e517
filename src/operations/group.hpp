// Matrix products of different sizes: the operands of a group.
#pragma once

#include <span>

#include "clblast_expected_c.h"
#include "core/views.hpp"

namespace clblast::operations {

// Each view is contiguous, from the operand's pointer to the last element of any item. Items that write one
// element have not been refused yet.
struct Group {
  std::span<const clblast_expected_product_item> items;
  bool is_row_major;
  VectorView a, b, c;
  bool are_outputs_in_order;  // Each ends before the next begins.
};

}  // namespace clblast::operations
