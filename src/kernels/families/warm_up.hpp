// What FillCache runs. Drivers generate machine code at a kernel's first launch, so each is launched, on one
// element.
#pragma once

#include "runtime/call.hpp"

namespace clblast::kernels {

Status WarmUpVectors(Call& call, const Storage& zeros);
Status WarmUpMatrices(Call& call, const Storage& zeros);

inline ImageView SinglePixel(const Storage& storage) {
  const ConvolutionAxis axis{.pixels = 1, .taps = 1, .pad = 0, .stride = 1, .dilation = 1, .outputs = 1};
  return {.storage = storage, .offset = 0, .channels = 1, .y = axis, .x = axis, .flipped = false};
}

}  // namespace clblast::kernels
