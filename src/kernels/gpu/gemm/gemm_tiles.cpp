#include "kernels/gpu/gemm/gemm_tiles.hpp"

#include "kernels/gpu/support/geometry.hpp"
#include "text/kernels.hpp"

namespace clblast::kernels::gpu {
namespace {

struct TiledKernel {
  NAMED_FIELDS(width, tile_rows, tile_cols, depth, items_down, items_across, a_direction, b_direction,
               alignment, structured, convolves, mixed);
  static constexpr KernelSource kSource{"gemm_tiled", text::gpu_gemm_tiled, kFields};
  static constexpr KernelSource kGroupedSource{"gemm_grouped", text::gpu_gemm_grouped, kFields};
};

struct DirectKernel {
  NAMED_FIELDS(width, tile_rows, tile_cols, items_down, items_across, mixed);
  static constexpr KernelSource kSource{"gemm_direct", text::gpu_gemm_direct, kFields};
};

// What stays in one work-item's registers, in vectors.
struct Registers {
  Index sums;
  Index fetched;
};

// Following a structure, an image or a group takes registers of its own. Intel's compiler answers a few too
// many by keeping all the sums in memory.
Registers RegistersFor(const Device& device, Precision precision, const Reading& reading) {
  const bool is_plain = !reading.is_structured && reading.image_bits == 0 && !reading.is_grouped;
  if (device.architecture != Architecture::kIntelGpu) return {.sums = is_plain ? 16 : 8, .fetched = 6};
  if (is_plain && ComputedBytes(precision) == sizeof(float)) return {.sums = 16, .fetched = 2};
  return {.sums = precision == Precision::kHalf ? 4 : 8, .fetched = reading.is_mixed ? 2 : 3};
}

constexpr Index kMostPerSide = 4;
constexpr Index kLongestSide = 256;
constexpr Index kLeastDepth = 4;
constexpr Index kMostDepth = 32;

// One direction of a tile: work-items, and vectors for each of them.
struct Side {
  Index items, vectors_each;

  [[nodiscard]] Index vectors() const { return items * vectors_each; }
};

struct Tile {
  Side down, across;
  Index depth;

  [[nodiscard]] Index items() const { return down.items * across.items; }
};

Side MakeSide(Index lanes, Index size, Index wanted_items) {
  const Index vectors = PowerOfTwoAtMost(std::min(size, kLongestSide) / lanes);
  const Index items = std::min(PowerOfTwoAtMost(wanted_items), vectors);
  return {.items = items, .vectors_each = std::min(vectors / items, kMostPerSide)};
}

Tile MakeTile(Index lanes, const TileParameters& wanted, Index most_sums) {
  Tile tile{.down = MakeSide(lanes, wanted.rows, wanted.items_down),
            .across = MakeSide(lanes, wanted.cols, wanted.items_across),
            .depth = PowerOfTwoAtMost(std::clamp(wanted.depth, kLeastDepth, kMostDepth))};
  while (tile.down.vectors_each * tile.across.vectors_each * lanes > most_sums) {
    Side& longer = tile.down.vectors_each > tile.across.vectors_each ? tile.down : tile.across;
    longer.vectors_each /= 2;
  }
  return tile;
}

// Halves the tile until it is within these limits, or is a single work-item's.
Tile Fitted(Tile tile, Index most_items, Index most_fetched, Index local_bytes, Precision precision) {
  constexpr Index kBuffers = 2;
  // Beyond what gemm_panels.clh adds to a depth's vectors.
  constexpr Index kSkewPerDepth = 4;
  const Index vector_bytes = ProductWidth(precision) * RealBytes(precision);
  while (true) {
    const Index per_depth = tile.down.vectors() + tile.across.vectors();
    const bool fits_memory =
        kBuffers * (per_depth + kSkewPerDepth) * tile.depth * vector_bytes <= local_bytes;
    const bool fits_registers = per_depth * tile.depth <= most_fetched * tile.items();
    if (tile.items() > most_items || (!fits_memory && tile.depth == kLeastDepth && tile.items() > 1)) {
      Side& longer = tile.down.items > tile.across.items ? tile.down : tile.across;
      longer.items /= 2;
    } else if ((!fits_memory || !fits_registers) && tile.depth > kLeastDepth) {
      tile.depth /= 2;
    } else {
      return tile;
    }
  }
}

}  // namespace

Index MostSums(const Device& device, Precision precision) {
  return RegistersFor(device, precision, {.is_structured = false}).sums;
}

TileParameters Turned(const TileParameters& tile) {
  return {.rows = tile.cols,
          .cols = tile.rows,
          .depth = tile.depth,
          .items_down = tile.items_across,
          .items_across = tile.items_down};
}

Result<ProductKernel> FitTiledKernel(Call& call, const TileParameters& wanted, const Reading& reading) {
  const Device& device = call.device();
  const Precision precision = call.precision();
  const Index lanes = ProductLanes(precision);
  const Registers registers = RegistersFor(device, precision, reading);
  Tile tile = MakeTile(lanes, wanted, registers.sums);
  Index most_items = DeviceGroup(device, tile.items());
  while (true) {
    tile = Fitted(tile, most_items, registers.fetched, device.local_bytes, precision);
    // In an image, all that a work-item fetches must have the same rows.
    if (reading.image_bits != 0) tile.down.vectors_each = std::min(tile.down.vectors_each, tile.across.items);
    const TiledKernel kernel{.width = ProductWidth(precision),
                             .tile_rows = tile.down.vectors() * lanes,
                             .tile_cols = tile.across.vectors() * lanes,
                             .depth = tile.depth,
                             .items_down = tile.down.items,
                             .items_across = tile.across.items,
                             .a_direction = reading.a_direction,
                             .b_direction = reading.b_direction,
                             .alignment = reading.alignment,
                             .structured = reading.is_structured,
                             .convolves = reading.image_bits,
                             .mixed = reading.is_mixed};
    Variant variant = Specialise(precision, kernel);
    if (reading.is_grouped) variant.source = &TiledKernel::kGroupedSource;
    // Only the built kernel can say whether its registers and local memory allow the whole group.
    TRY_ASSIGN(const KernelLimits limits, call.LimitsOf(variant));
    if (tile.items() == 1 ||
        (limits.max_group_size >= tile.items() && limits.local_bytes <= device.local_bytes)) {
      return ProductKernel{.variant = variant,
                           .tile_rows = kernel.tile_rows,
                           .tile_cols = kernel.tile_cols,
                           .width = kernel.width,
                           .group_size = tile.items(),
                           .items_per_task = tile.items(),
                           .own_rows = tile.down.vectors_each * lanes,
                           .own_cols = tile.across.vectors_each * lanes};
    }
    most_items = std::max<Index>(1, std::min(limits.max_group_size, tile.items() / 2));
  }
}

Result<ProductKernel> FitDirectKernel(Call& call, const DirectParameters& wanted, bool is_mixed) {
  const Precision precision = call.precision();
  const Index lanes = ProductLanes(precision);
  const Tile tile = MakeTile(
      lanes, {.rows = wanted.rows, .cols = wanted.cols, .depth = 1, .items_down = 1, .items_across = 1},
      MostSums(call.device(), precision));
  const DirectKernel kernel{.width = ProductWidth(precision),
                            .tile_rows = tile.down.vectors() * lanes,
                            .tile_cols = tile.across.vectors() * lanes,
                            .items_down = 1,
                            .items_across = 1,
                            .mixed = is_mixed};
  const Variant variant = Specialise(precision, kernel);
  TRY_ASSIGN(const Index group_size,
             KernelGroup(call, variant, DeviceGroup(call.device(), wanted.group_size)));
  return ProductKernel{.variant = variant,
                       .tile_rows = kernel.tile_rows,
                       .tile_cols = kernel.tile_cols,
                       .width = kernel.width,
                       .group_size = group_size,
                       .items_per_task = 1};
}

}  // namespace clblast::kernels::gpu
