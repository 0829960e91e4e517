#include "kernels/gemm/blocking.hpp"

#include <algorithm>
#include <cstdlib>
#include <numeric>

namespace clblast::kernels {
static Index Env(const char* n, Index d) {
  const char* v = getenv(n);
  return v ? atol(v) : d;
}

Blocking ChooseBlocking(const Device& device, Precision precision, Index blocks) {
  const Index lanes = device.Lanes(precision);
  const Index element_bytes = ComputedBytes(precision);
  // The tile's sums, one column of A and one number of B must all fit in registers.
  const bool has_many_registers = device.vector_registers >= 32;
  Blocking blocking{};
  blocking.tile_vectors = Env("TV", has_many_registers ? 3 : 2);
  blocking.tile_cols = Env("TC", has_many_registers ? 8 : 6);
  const Index tile_rows = blocking.tile_vectors * lanes;
  const Index grain = std::lcm(blocking.tile_cols, lanes);
  blocking.chunk_cols = RoundUp(Env("CH", device.local_bytes >= 256 << 10 ? 48 : 1), grain);

  // CPU drivers report the second-level cache as local memory. A takes half of it, leaving room for B and C.
  const Index budget = std::min<Index>(device.local_bytes, 2 << 20) * Env("BU", 50) / 100;
  const Index a_element_bytes = element_bytes * Parts(precision) * blocks;
  // A tile's columns of B stay in the first-level cache.
  const Index deepest =
      std::min({Env("DE", IsDouble(precision) ? 2048 : 1536) / element_bytes,
                budget / (a_element_bytes * tile_rows), budget / 2 / (element_bytes * blocking.chunk_cols)});
  blocking.depth = std::max(grain, RoundDown(deepest, grain));
  blocking.block_rows =
      std::max(tile_rows, RoundDown(budget / (a_element_bytes * blocking.depth), tile_rows));
  if (precision == Precision::kHalf) {
    blocking.block_rows = RoundUp(blocking.block_rows / 2, tile_rows);
    blocking.sum_cols = RoundUp(budget * 3 / 4 / (element_bytes * blocking.block_rows), blocking.tile_cols);
  }
  return blocking;
}

}  // namespace clblast::kernels
