#include "kernels/gemm/blocking.hpp"

#include <algorithm>
#include <numeric>

namespace clblast::kernels {
namespace {

CpuBlocks Wanted(const Call& call) {
  const CpuBlocks wanted{call.Parameter({"Xgemm", "MDIMC"}), call.Parameter({"Xgemm", "NDIMC"}),
                         call.Parameter({"Xgemm", "MWG"}), call.Parameter({"Xgemm", "KWG"}),
                         call.Parameter({"Xgemm", "NWG"})};
  const bool fits_registers = wanted.tile_vectors <= 4 && wanted.tile_cols <= 16 &&
                              wanted.tile_cols % 2 == 0 &&
                              wanted.tile_vectors * (wanted.tile_cols + 1) < call.device().vector_registers;
  if (fits_registers && wanted.depth >= Index{kLeastCpuDepth}) return wanted;
  return DefaultCpuBlocks(call.device(), call.precision());
}

}  // namespace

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

}  // namespace clblast::kernels
