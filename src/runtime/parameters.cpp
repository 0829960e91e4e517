#include "runtime/parameters.hpp"

#include <cmath>

namespace clblast {

CpuBlocks DefaultCpuBlocks(const Device& device, Precision precision) {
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

Parameters DefaultParameters(const Device& device, Precision precision) {
  Parameters values{};
  std::ranges::transform(kParameters, values.begin(), &ParameterName::usual);
  const auto set = [&](Key key, Index value) { values[key.index] = value; };
  if (!device.uses_gpu_kernels) {
    const CpuBlocks blocks = DefaultCpuBlocks(device, precision);
    set({"Xgemm", "MDIMC"}, blocks.tile_vectors);
    set({"Xgemm", "NDIMC"}, blocks.tile_cols);
    set({"Xgemm", "MWG"}, blocks.block_rows);
    set({"Xgemm", "KWG"}, blocks.depth);
    set({"Xgemm", "NWG"}, blocks.chunk_cols);
    return values;
  }
  // A work-item's sums take 256 bytes of registers at most.
  const Index tile_side = 128 / Parts(precision);
  set({"Xgemm", "MWG"}, tile_side);
  set({"Xgemm", "NWG"}, tile_side / (IsDouble(precision) ? 2 : 1));
  if (precision == Precision::kComplexDouble) set({"XgemmDirect", "WGD"}, 16);
  // Large tiles pay once there are enough of them for half of the compute units.
  const double tiles_across = std::sqrt(static_cast<double>(device.compute_units) / 2);
  set({"GemmRoutine", "XGEMM_MIN_INDIRECT_SIZE"}, std::lround(static_cast<double>(tile_side) * tiles_across));
  return values;
}

}  // namespace clblast
