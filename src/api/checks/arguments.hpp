// Operands as the caller gave them, before any check.
#pragma once

#include "clblast.h"
#include "clblast_expected_c.h"

namespace clblast::checks {

// `step` is a vector's increment or a matrix's leading dimension.
struct Operand {
  cl_mem buffer;
  size_t offset;
  size_t step;
  // If it has one, that gives its type in place of the request's, and may give shared memory in place of the
  // buffer.
  const clblast_expected_pointer* pointer = nullptr;
};

// An operand with no step: a scalar, a packed triangle or an image.
struct Place {
  cl_mem buffer;
  size_t offset;
  const clblast_expected_pointer* pointer = nullptr;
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
