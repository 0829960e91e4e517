#include "kernels/cpu/gemm/blocking.hpp"

#include <algorithm>
#include <array>
#include <numeric>

#include "kernels/cpu/set.hpp"
#include "kernels/cpu/thresholds.hpp"

namespace clblast::kernels::cpu {
namespace {

// The largest register tile that may be asked for. Its loops are unrolled whole.
constexpr Index kMostTileVectors = 4;
constexpr Index kMostTileCols = 16;

// Tiles of sums that the product kernel keeps beside its blocks.
constexpr Index kSpareTiles = 3;

Index RegistersUsed(Index tile_vectors, Index tile_cols) { return tile_vectors * (tile_cols + 1); }

// Tiles that use over three quarters of the registers, with blocks around the default ones.
void List(const Device& device, Precision precision, Candidates& candidates) {
  const Blocks usual = DefaultBlocks(device, precision);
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
      wanted.tile_vectors <= kMostTileVectors && wanted.tile_cols <= kMostTileCols &&
      wanted.tile_cols % 2 == 0 &&
      RegistersUsed(wanted.tile_vectors, wanted.tile_cols) < call.device().vector_registers;
  return fits_registers ? wanted : DefaultBlocks(call.device(), call.precision());
}

Blocking LeastBlocking(Index lanes) {
  constexpr Index kCols = 2;
  const Index grain = std::max(lanes, kCols);
  Blocking least{Blocks{
      .tile_vectors = 1, .tile_cols = kCols, .block_rows = lanes, .depth = grain, .chunk_cols = grain}};
  least.sum_cols = kCols;
  return least;
}

}  // namespace

Blocks DefaultBlocks(const Device& device, Precision precision) {
  const RegisterTile tile = device.vector_registers >= kWideTile.registers ? kWideTile : kNarrowTile;
  const Index depth = (IsDouble(precision) ? kDoubleDepthBytes : kSingleDepthBytes) / RealBytes(precision);
  // CPU drivers report the second-level cache as local memory. A takes half of it, and B and C the rest.
  const Index a_bytes = std::min(device.local_bytes, kMostCacheBytes) / 2;
  return {.tile_vectors = tile.vectors,
          .tile_cols = tile.cols,
          .block_rows = std::max<Index>(1, a_bytes / (depth * ComputedBytes(precision))),
          .depth = depth,
          .chunk_cols = kChunkCols};
}

constinit const ParameterGroup kGemmGroup =
    MakeGroup<DefaultBlocks>("gemm", List, {.kind = Exercise::kGemm, .m = 1024, .n = 1024, .k = 1024});

Blocking ChooseBlocking(const Call& call, PackedBlocks packed) {
  const auto blocks = static_cast<Index>(packed);
  const Precision precision = call.precision();
  const Index lanes = call.device().Lanes(precision);
  const bool keeps_sums = precision == Precision::kHalf;
  Blocking b{Wanted(call)};
  const Index tile_rows = b.tile_vectors * lanes;
  const Index grain = std::lcm(b.tile_cols, lanes);
  b.block_rows /= blocks;

  const Index local = std::min(call.device().local_bytes, 2 * kMostCacheBytes) / ComputedBytes(precision);
  const Index padding = local / 8;  // The driver may add some.
  while (true) {
    b.block_rows = std::max(tile_rows, RoundDown(b.block_rows, tile_rows));
    b.depth = std::max(grain, RoundDown(b.depth, grain));
    b.chunk_cols = RoundUp(b.chunk_cols, grain);
    if (keeps_sums) b.sum_cols = b.depth / 2;
    const Index a_elements = b.block_rows * (b.depth * blocks + b.sum_cols + 1);
    const Index b_elements = (b.depth + lanes) * b.chunk_cols;
    if (a_elements + b_elements + kSpareTiles * tile_rows * b.tile_cols <= local - padding) return b;
    if (b.chunk_cols > grain && b_elements > a_elements / 2) {
      b.chunk_cols = std::max(grain, RoundDown(b.chunk_cols / 2, grain));
    } else if (b.block_rows > tile_rows && (b.block_rows > b.depth / 2 || b.depth == grain)) {
      b.block_rows /= 2;
    } else if (b.depth > grain) {
      b.depth /= 2;
    } else {
      // Not even one tile of this shape fits, so take the least that there is.
      return LeastBlocking(lanes);
    }
  }
}

}  // namespace clblast::kernels::cpu
