// The sizes that tile.clh is built with: the parameters, made to fit a CPU device's vectors and local memory.
#pragma once

#include "runtime/call.hpp"

namespace clblast::kernels::cpu {

// How level 3 cuts up its work. The micro-kernel's tile is in vectors down by columns across, of which a
// complex column takes two.
struct Blocks {
  NAMED_FIELDS(tile_vectors, tile_cols, block_rows, depth, chunk_cols);
};

struct Blocking : Blocks {
  // Half precision keeps its sums in so many more columns beside the block of A.
  Index sum_cols = 0;
};

// How many the kernel holds at once.
enum class PackedBlocks { kOne = 1, kTwo = 2 };

Blocking ChooseBlocking(const Call& call, PackedBlocks packed = PackedBlocks::kOne);

Blocks DefaultBlocks(const Device& device, Precision precision);

// What specialises each kernel that is built on tile.clh.
struct TileKernel {
  NAMED_FIELDS(width, tile_vectors, tile_cols, block_rows, depth, chunk_cols, sum_cols, reads_a_in_place,
               writes_in_place, convolves, repeats, takes_table);
};

inline TileKernel TileKernelOf(const Call& call, const Blocking& b) {
  return {.width = call.device().VectorWidth(call.precision()),
          .tile_vectors = b.tile_vectors,
          .tile_cols = b.tile_cols / Parts(call.precision()),
          .block_rows = b.block_rows,
          .depth = b.depth,
          .chunk_cols = b.chunk_cols,
          .sum_cols = b.sum_cols,
          .reads_a_in_place = false,
          .writes_in_place = false,
          .convolves = false,
          .repeats = false,
          .takes_table = false};
}

inline Variant Specialise(const KernelSource& source, Precision precision, const TileKernel& kernel) {
  return {.source = &source, .precision = precision, .values = ValuesOf<int, kMostDefines>(kernel)};
}

}  // namespace clblast::kernels::cpu
