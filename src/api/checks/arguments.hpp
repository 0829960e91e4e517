// Operands as the caller gave them, before any check.
#pragma once

#include "core/memory.hpp"

namespace clblast::checks {

// `step` is a vector's increment or a matrix's leading dimension.
struct Operand {
  Memory memory;
  size_t offset;
  size_t step = 1;
  Precision element = Precision::kAny;  // Any stands for the request's.
  size_t shared_length = 0;             // The elements from the address on, in shared memory.
};

// The items of a batch lie `offsets[item]` further on, or else `item * stride`.
struct Spacing {
  const size_t* offsets = nullptr;
  size_t stride = 0;
};

struct Convolution {
  KernelMode mode;
  size_t channels, height, width, kernel_h, kernel_w, pad_h, pad_w, stride_h, stride_w, dilation_h,
      dilation_w;
};

}  // namespace clblast::checks
