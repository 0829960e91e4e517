// The sizes that tile.cl is built with: the parameters, made to fit a CPU device's vectors and local memory.
#pragma once

#include "runtime/call.hpp"

namespace clblast::kernels::cpu {

// How level 3 cuts up its work. The register tile is in vectors down by columns across.
struct Blocks {
  NAMED_FIELDS(tile_vectors, tile_cols, block_rows, depth, chunk_cols);
};

struct Blocking : Blocks {
  Index sum_cols = 0;  // Columns of float sums that half precision keeps beside the packed blocks.
};

// `blocks` is how many packed blocks of A the kernel holds at once.
Blocking ChooseBlocking(const Call& call, Index blocks);

}  // namespace clblast::kernels::cpu
