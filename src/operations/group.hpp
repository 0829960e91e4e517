// Matrix products of different sizes: the operands of a group.
#pragma once

#include "core/precision.hpp"
#include "core/views.hpp"

namespace clblast::operations {

// One item: C = alpha A B + beta C, where C is `rows` by `cols`.
struct Product {
  // Stored column-major, `offset` elements into its operand.
  struct Matrix {
    size_t offset, ld;
    bool transposed, conjugated;

    bool operator==(const Matrix&) const = default;
  };

  size_t rows, cols, depth;
  Scalar alpha;
  Matrix a, b;
  Scalar beta;
  Matrix c;  // Neither transposed nor conjugated.

  bool operator==(const Product&) const = default;
};

// Each view is contiguous, from the operand's pointer to the last element of any item. Items that write one
// element have not been refused yet.
struct Group {
  Index count;
  const void* items;  // In the caller's own form, which only `read` knows.
  Product (*read)(const void* items, Index item);
  VectorView a, b, c;
  bool are_outputs_in_order;  // Each ends before the next begins.

  Product operator[](Index item) const { return read(items, item); }
};

}  // namespace clblast::operations
