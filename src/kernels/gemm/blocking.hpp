// The sizes that tile.cl is built with, from a CPU device's vectors, registers and local memory.
#pragma once

#include "runtime/device.hpp"

namespace clblast::kernels {

struct Blocking {
  Index tile_vectors, tile_cols, block_rows, depth, chunk_cols, sum_cols;
};

// `blocks` is how many packed blocks of A the kernel holds at once.
Blocking ChooseBlocking(const Device& device, Precision precision, Index blocks);

}  // namespace clblast::kernels
