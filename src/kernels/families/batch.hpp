// Many jobs of one shape in one launch.
#pragma once

#include "kernels/common/arguments.h"
#include "runtime/call.hpp"

namespace clblast::kernels {

// The job's views are those of the first item. A matrix-vector product's x and y take the places of B and C,
// and a solve's X that of C.
struct Batch {
  Index count = 1;
  Index a_stride = 0;
  Index b_stride = 0;
  Index c_stride = 0;
  // BatchItems, which replace offsets and scalars. A matrix product's transposed C exchanges their A and B.
  cl_mem table = nullptr;

  [[nodiscard]] bool IsOneItem() const { return count == 1 && table == nullptr; }

  // For a kernel's argument, which may not be null. Without a table the kernel does not touch it.
  [[nodiscard]] Memory TableOr(Memory other) const { return table != nullptr ? table : other; }
};

inline Spacing Encode(const Batch& batch) {
  return {.item_count = batch.count,
          .has_table = batch.table != nullptr,
          .a_stride = batch.a_stride,
          .b_stride = batch.b_stride,
          .c_stride = batch.c_stride};
}

}  // namespace clblast::kernels
