#include "kernels/common/gpu_geometry.hpp"
#include "kernels/gemm/plan.hpp"
#include "text/kernels.hpp"

namespace clblast::kernels {
namespace {

constexpr KernelSource kSource{
    "gemm",
    {text::vector, text::matrix, text::image, text::tiles_gpu, text::product, text::gemm_gpu},
    {"WIDTH", "TILE_ROWS", "TILE_COLS", "DEPTH", "ITEMS_DOWN", "ITEMS_ACROSS", "CONVOLVES"}};

// One direction of a tile: work-items, and vectors for each of them.
struct Side {
  Index items, vectors;
};

struct Tile {
  Side down, across;
  Index depth;

  [[nodiscard]] Index items() const { return down.items * across.items; }
};

Tile MakeTile(Index lanes, Index rows, Index cols, Index depth, Index items_down, Index items_across) {
  const auto side = [&](Index size, Index wanted_items) {
    const Index vectors = PowerOfTwoAtMost(std::min<Index>(size, 256) / lanes);
    const Index items = std::min(PowerOfTwoAtMost(wanted_items), vectors);
    // More sums than this would not stay in registers.
    return Side{items, std::min<Index>(vectors / items, 2)};
  };
  return {side(rows, items_down), side(cols, items_across),
          PowerOfTwoAtMost(std::clamp<Index>(depth, kGpuWidth, 32))};
}

Tile WantedTile(const Call& call, const GemmJob& job, Index lanes) {
  const auto small = [&](Key side, Key items_down, Key items_across) {
    const Index size = call.Parameter(side);
    return MakeTile(lanes, size, size, 8, call.Parameter(items_down), call.Parameter(items_across));
  };
  if (job.image != nullptr)
    return small({"Xconvgemm", "WGD"}, {"Xconvgemm", "MDIMCD"}, {"Xconvgemm", "NDIMCD"});
  const Index rows = call.Parameter({"Xgemm", "MWG"});
  const Index cols = call.Parameter({"Xgemm", "NWG"});
  const Index least_side = call.Parameter({"GemmRoutine", "XGEMM_MIN_INDIRECT_SIZE"});
  const bool fills_tiles = 2 * job.c.rows() > rows && 2 * job.c.cols() > cols;
  if (least_side > 1 &&
      (!fills_tiles || job.c.rows() * job.c.cols() * job.batch.count < least_side * least_side)) {
    return small({"XgemmDirect", "WGD"}, {"XgemmDirect", "MDIMCD"}, {"XgemmDirect", "NDIMCD"});
  }
  return MakeTile(lanes, rows, cols, call.Parameter({"Xgemm", "KWG"}), call.Parameter({"Xgemm", "MDIMC"}),
                  call.Parameter({"Xgemm", "NDIMC"}));
}

// Halves the tile until it is within these limits, or is a single work-item's.
Tile Fitted(Tile tile, Index most_items, Index local_bytes, Precision precision) {
  while (true) {
    const Index panel_vectors = tile.down.items * tile.down.vectors + tile.across.items * tile.across.vectors;
    const bool fits_memory =
        (panel_vectors + 2) * tile.depth * kGpuWidth * RealBytes(precision) <= local_bytes;
    // Each work-item holds its share of the next panels in registers.
    const bool fits_registers = panel_vectors * tile.depth <= 16 * tile.items();
    if (tile.items() > most_items || (!fits_memory && tile.depth == kGpuWidth && tile.items() > 1)) {
      (tile.down.items > tile.across.items ? tile.down : tile.across).items /= 2;
    } else if ((!fits_memory || !fits_registers) && tile.depth > kGpuWidth) {
      tile.depth /= 2;
    } else {
      return tile;
    }
  }
}

}  // namespace

Result<GemmPlan> PlanForGpu(Call& call, const GemmJob& job, Index most_slices) {
  const Device& device = call.device();
  const Precision precision = call.precision();
  const Index lanes = kGpuWidth / Parts(precision);
  Tile tile = WantedTile(call, job, lanes);
  Index most_items = DeviceGroup(device, tile.items());
  while (true) {
    tile = Fitted(tile, most_items, device.local_bytes, precision);
    const Index rows = tile.down.items * tile.down.vectors * lanes;
    const Index cols = tile.across.items * tile.across.vectors * lanes;
    const Variant variant = Specialise(kSource, precision, kGpuWidth, rows, cols, tile.depth, tile.down.items,
                                       tile.across.items, job.image != nullptr);
    // Only the built kernel can say whether its registers and local memory allow the whole group.
    TRY_ASSIGN(const KernelLimits limits, call.LimitsOf(variant));
    if (tile.items() > 1 &&
        (limits.max_group_size < tile.items() || limits.local_bytes > device.local_bytes)) {
      most_items = std::max<Index>(1, std::min(limits.max_group_size, tile.items() / 2));
      continue;
    }
    const Index tiles = CeilDiv(job.c.rows(), rows) * CeilDiv(job.c.cols(), cols) * job.batch.count;
    const Index useful_slices = std::min(4 * device.compute_units / tiles, job.a.cols() / 512);
    const Index slices = std::clamp<Index>(useful_slices, 1, most_slices);
    // A tile that spans the depth is the only reader of what it writes.
    const bool can_overwrite = job.a.cols() <= (job.overwritten == Overwritten::kA ? cols : rows);
    return GemmPlan{variant, GridFor(device, tiles * slices, tile.items()), slices, can_overwrite};
  }
}

}  // namespace clblast::kernels
