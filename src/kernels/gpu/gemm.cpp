#include <cmath>

#include "kernels/gpu/geometry.hpp"
#include "kernels/gpu/set.hpp"
#include "text/kernels.hpp"

namespace clblast::kernels::gpu {
namespace {

struct GemmKernel {
  NAMED_FIELDS(width, tile_rows, tile_cols, depth, items_down, items_across, convolves);
  static constexpr KernelSource kSource{"gemm", text::gpu_gemm, kFields};
};

struct TileParameters {
  NAMED_FIELDS(rows, cols, depth, items_down, items_across);
};

// The large tile is used once all of C has the area of a square with this side.
struct ChoiceParameters {
  NAMED_FIELDS(least_large_side);
};

// A work-item's sums take 256 bytes of registers at most.
TileParameters LargeDefaults(const Device& /*device*/, Precision precision) {
  const Index side = 128 / Parts(precision);
  return {.rows = side,
          .cols = side / (IsDouble(precision) ? 2 : 1),
          .depth = 8,
          .items_down = 16,
          .items_across = 16};
}

TileParameters SmallDefaults(const Device& /*device*/, Precision precision) {
  const Index side = precision == Precision::kComplexDouble ? 16 : 32;
  return {.rows = side, .cols = side, .depth = 8, .items_down = 8, .items_across = 8};
}

// Large tiles pay once there are enough of them for half of the compute units.
ChoiceParameters ChoiceDefaults(const Device& device, Precision precision) {
  const double tiles_across = std::sqrt(static_cast<double>(device.compute_units) / 2);
  return {.least_large_side =
              std::lround(static_cast<double>(LargeDefaults(device, precision).rows) * tiles_across)};
}

// The kernel gives each work-item one or two vectors each way.
template <Index kLeastItems>
void ListTiles(const Device& /*device*/, Precision precision, Candidates& candidates) {
  const Index lanes = kGpuWidth / Parts(precision);
  for (const Index down : {kLeastItems, 2 * kLeastItems}) {
    for (const Index across : {kLeastItems, 2 * kLeastItems}) {
      for (const Index per_item : {lanes, 2 * lanes}) {
        for (const Index depth : {8, 16})
          candidates.Add(TileParameters{.rows = down * per_item,
                                        .cols = across * per_item,
                                        .depth = depth,
                                        .items_down = down,
                                        .items_across = across});
      }
    }
  }
}

// One direction of a tile: work-items, and vectors for each of them.
struct Side {
  Index items, vectors;
};

struct Tile {
  Side down, across;
  Index depth;

  [[nodiscard]] Index items() const { return down.items * across.items; }
};

Tile MakeTile(Index lanes, const TileParameters& wanted) {
  const auto [rows, cols, depth, items_down, items_across] = wanted;
  const auto side = [&](Index size, Index wanted_items) {
    const Index vectors = PowerOfTwoAtMost(std::min<Index>(size, 256) / lanes);
    const Index items = std::min(PowerOfTwoAtMost(wanted_items), vectors);
    // More sums than this would not stay in registers.
    return Side{items, std::min<Index>(vectors / items, 2)};
  };
  return {side(rows, items_down), side(cols, items_across),
          PowerOfTwoAtMost(std::clamp<Index>(depth, kGpuWidth, 32))};
}

const ParameterGroup& GroupFor(const Call& call, const GemmJob& job) {
  if (job.image != nullptr) return kConvolutionGroup;
  for (const ParameterGroup* group : {&kGemmLargeGroup, &kGemmSmallGroup}) {
    if (call.IsTrying(*group)) return *group;
  }
  const auto large = call.Parameters<TileParameters>(kGemmLargeGroup);
  const Index least_side = call.Parameters<ChoiceParameters>(kGemmChoiceGroup).least_large_side;
  const bool fills_tiles = 2 * job.c.rows() > large.rows && 2 * job.c.cols() > large.cols;
  const bool is_large =
      fills_tiles && job.c.rows() * job.c.cols() * job.batch.count >= least_side * least_side;
  return is_large || least_side == 1 ? kGemmLargeGroup : kGemmSmallGroup;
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

Result<GemmKernel> ChooseKernel(Call& call, const GemmJob& job) {
  const Device& device = call.device();
  const Precision precision = call.precision();
  const Index lanes = kGpuWidth / Parts(precision);
  Tile tile = MakeTile(lanes, call.Parameters<TileParameters>(GroupFor(call, job)));
  Index most_items = DeviceGroup(device, tile.items());
  while (true) {
    tile = Fitted(tile, most_items, device.local_bytes, precision);
    const GemmKernel kernel{.width = kGpuWidth,
                            .tile_rows = tile.down.items * tile.down.vectors * lanes,
                            .tile_cols = tile.across.items * tile.across.vectors * lanes,
                            .depth = tile.depth,
                            .items_down = tile.down.items,
                            .items_across = tile.across.items,
                            .convolves = job.image != nullptr};
    // Only the built kernel can say whether its registers and local memory allow the whole group.
    TRY_ASSIGN(const KernelLimits limits, call.LimitsOf(Specialise(precision, kernel)));
    if (tile.items() == 1 ||
        (limits.max_group_size >= tile.items() && limits.local_bytes <= device.local_bytes))
      return kernel;
    most_items = std::max<Index>(1, std::min(limits.max_group_size, tile.items() / 2));
  }
}

}  // namespace

constinit const ParameterGroup kGemmLargeGroup = MakeGroup<LargeDefaults>(
    "gemm_large", ListTiles<8>, {.kind = Exercise::kGemm, .m = 1024, .n = 1024, .k = 1024, .weight = 8});
constinit const ParameterGroup kGemmSmallGroup = MakeGroup<SmallDefaults>(
    "gemm_small", ListTiles<4>, {.kind = Exercise::kGemm, .m = 256, .n = 256, .k = 256, .weight = 3});
constinit const ParameterGroup kConvolutionGroup = MakeGroup<SmallDefaults>("convolution");
constinit const ParameterGroup kGemmChoiceGroup = MakeGroup<ChoiceDefaults>("gemm_choice");

// A tile that spans the depth is the only reader of what it writes.
Result<bool> CanOverwrite(Call& call, const GemmJob& job) {
  TRY_ASSIGN(const GemmKernel kernel, ChooseKernel(call, job));
  return job.a.cols() <= (job.overwritten == Overwritten::kA ? kernel.tile_cols : kernel.tile_rows);
}

Status RunGemm(Call& call, const GemmJob& job) {
  TRY_ASSIGN(const GemmKernel kernel, ChooseKernel(call, job));
  const Index tiles =
      CeilDiv(job.c.rows(), kernel.tile_rows) * CeilDiv(job.c.cols(), kernel.tile_cols) * job.batch.count;
  const Index useful_slices = std::min(4 * call.device().compute_units / tiles, job.a.cols() / 512);
  const Index slices = std::clamp<Index>(useful_slices, 1, MostSlices(job, call.precision()));
  return LaunchGemm(call, job,
                    {.variant = Specialise(call.precision(), kernel),
                     .grid = GridFor(call.device(), tiles * slices, kernel.items_down * kernel.items_across),
                     .slices = slices});
}

}  // namespace clblast::kernels::gpu
