#include "kernels/cpu/blocking.hpp"

#include <algorithm>
#include <numeric>

#include "kernels/cpu/set.hpp"

namespace clblast::kernels::cpu {
namespace {

Blocks Defaults(const Device& device, Precision precision) {
  // The tile's sums, one column of A and one number of B must all fit in registers.
  const bool has_many_registers = device.vector_registers >= 32;
  // A tile's columns of B stay in the first-level cache.
  const Index depth = (IsDouble(precision) ? 2048 : 1536) / ComputedBytes(precision);
  // CPU drivers report the second-level cache as local memory. A takes half of it, leaving room for B and C.
  const Index a_bytes = std::min<Index>(device.local_bytes, 2 << 20) / 2;
  return {.tile_vectors = has_many_registers ? 3 : 2,
          .tile_cols = has_many_registers ? 8 : 6,
          .block_rows = std::max<Index>(1, a_bytes / (depth * ComputedBytes(precision) * Parts(precision))),
          .depth = depth,
          .chunk_cols = 48};
}

Index RegistersUsed(Index tile_vectors, Index tile_cols) { return tile_vectors * (tile_cols + 1); }

// Tiles that nearly fill the registers, with blocks around the default ones.
void List(const Device& device, Precision precision, Candidates& candidates) {
  const Blocks usual = Defaults(device, precision);
  const auto around = [](Index size) { return std::array{size * 2 / 3, size, size * 3 / 2}; };
  for (const Index vectors : {2, 3, 4}) {
    for (const Index cols : {4, 6, 8, 12}) {
      const Index used = RegistersUsed(vectors, cols);
      if (used >= device.vector_registers || 4 * used <= 3 * device.vector_registers) continue;
      for (const Index rows : around(usual.block_rows)) {
        for (const Index depth : around(usual.depth))
          candidates.Add(Blocks{.tile_vectors = vectors,
                                .tile_cols = cols,
                                .block_rows = rows,
                                .depth = depth,
                                .chunk_cols = usual.chunk_cols});
      }
    }
  }
}

Blocks Wanted(const Call& call) {
  const auto wanted = call.Parameters<Blocks>(kGemmGroup);
  const bool fits_registers =
      wanted.tile_vectors <= 4 && wanted.tile_cols <= 16 && wanted.tile_cols % 2 == 0 &&
      RegistersUsed(wanted.tile_vectors, wanted.tile_cols) < call.device().vector_registers;
  return fits_registers ? wanted : Defaults(call.device(), call.precision());
}

}  // namespace

constinit const ParameterGroup kGemmGroup =
    MakeGroup<Defaults>("gemm", List, {.kind = Exercise::kGemm, .m = 1024, .n = 1024, .k = 1024});

Blocking ChooseBlocking(const Call& call, Index blocks) {
  const Precision precision = call.precision();
  const Index lanes = call.device().Lanes(precision);
  const bool keeps_sums = precision == Precision::kHalf;
  Blocking b{Wanted(call)};
  const Index tile_rows = b.tile_vectors * lanes;
  const Index grain = std::lcm(b.tile_cols, lanes);
  b.block_rows /= keeps_sums ? 2 : blocks;

  const Index room = std::min<Index>(call.device().local_bytes, 4 << 20) / ComputedBytes(precision);
  while (true) {
    b.block_rows = std::max(tile_rows, RoundDown(b.block_rows, tile_rows));
    b.depth = std::max(grain, RoundDown(b.depth, grain));
    b.chunk_cols = RoundUp(b.chunk_cols, grain);
    if (keeps_sums) b.sum_cols = RoundUp(b.depth * 3 / 2, b.tile_cols);
    const Index a_elements = b.block_rows * (b.depth * Parts(precision) * blocks + b.sum_cols + 1);
    const Index b_elements = (b.depth + lanes) * b.chunk_cols;
    // The tile's sums and the driver's padding take the last eighth.
    if (a_elements + b_elements + tile_rows * b.tile_cols <= room - room / 8) return b;
    if (b.chunk_cols > grain && b_elements > a_elements / 2) {
      b.chunk_cols /= 2;
      b.chunk_cols = std::max(grain, RoundDown(b.chunk_cols, grain));
    } else if (b.block_rows > tile_rows && (b.block_rows > b.depth / 2 || b.depth == grain)) {
      b.block_rows /= 2;
    } else if (b.depth > grain) {
      b.depth /= 2;
    } else {
      // Not even one tile of this shape fits, so take the least that there is.
      return {{1, 2, lanes, std::max<Index>(lanes, 2), std::max<Index>(lanes, 2)}, 2};
    }
  }
}

}  // namespace clblast::kernels::cpu
