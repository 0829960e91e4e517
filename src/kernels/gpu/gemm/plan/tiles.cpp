#include "kernels/gpu/gemm/plan/tiles.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "kernels/gpu/gemm/matrix_units/self_check.hpp"
#include "kernels/gpu/gemm/matrix_units/tiles.hpp"
#include "kernels/gpu/support/geometry.hpp"
#include "text/kernels.hpp"

namespace clblast::kernels::gpu {
namespace {

struct TileKernel {
  NAMED_FIELDS(width, tile_rows, tile_cols, depth, items_down, items_across, items_deep, instruction,
               a_direction, b_direction, chunk, aligned, structured, convolves, mixed);
  static constexpr KernelSource kSource{"gemm_tiled", text::gpu_gemm_tiled, kFields};
  static constexpr KernelSource kDirect{"gemm_direct", text::gpu_gemm_direct, kFields};
  static constexpr KernelSource kGrouped{"gemm_grouped", text::gpu_gemm_grouped, kFields};
};

// NVIDIA loads a vector with one instruction only if it is aligned.
bool NeedsAlignment(const Device& device) { return device.architecture == Architecture::kNvidia; }

Variant TileVariant(const Call& call, const Design& design) {
  const TileParameters& tile = design.tile;
  Variant variant =
      Specialise(call.precision(), TileKernel{.width = design.width,
                                              .tile_rows = tile.rows,
                                              .tile_cols = tile.cols,
                                              .depth = tile.depth,
                                              .items_down = tile.items_down,
                                              .items_across = tile.items_across,
                                              .items_deep = tile.items_deep,
                                              .instruction = static_cast<Index>(design.instruction),
                                              .a_direction = design.a_direction,
                                              .b_direction = design.b_direction,
                                              .chunk = design.chunk,
                                              .aligned = NeedsAlignment(call.device()),
                                              .structured = design.is_structured,
                                              .convolves = design.image_bits,
                                              .mixed = design.is_mixed});
  if (design.loop == MainLoop::kDirect) variant.source = &TileKernel::kDirect;
  if (design.loop == MainLoop::kGrouped) variant.source = &TileKernel::kGrouped;
  return variant;
}

// What stays in one work-item's registers, in vectors.
struct Registers {
  Index accumulators;
  Index fetched;
};

// Following a structure, an image or a group takes registers of its own. Intel's compiler answers a few too
// many by keeping all the accumulators in memory.
Registers RegistersFor(const Device& device, Precision precision, const Design& design) {
  const bool is_plain = !design.is_structured && design.image_bits == 0 && design.loop != MainLoop::kGrouped;
  if (design.is_structured && design.is_mixed && design.chunk == 1) return {.accumulators = 8, .fetched = 2};
  if (device.architecture != Architecture::kIntelGpu)
    return {.accumulators = is_plain ? 16 : 8, .fetched = design.instruction == Instruction::kDot2 ? 12 : 6};
  if (design.instruction == Instruction::kHalfFma) return {.accumulators = 8, .fetched = 2};
  if (is_plain && ComputedBytes(precision) == sizeof(float)) return {.accumulators = 16, .fetched = 2};
  return {.accumulators = precision == Precision::kHalf ? 4 : 8, .fetched = 2};
}

constexpr Index kVectorBytes = 16;
constexpr Index kMostVectorsPerSide = 4;
constexpr Index kLongestSide = 256;
constexpr Index kMostLayers = 16;
constexpr Index kLeastDepth = 4;
// The kernels unroll a layer's depth, and take it two at a time with some instructions.
constexpr Index kLeastLayerDepth = 2;
constexpr Index kMostLayerDepth = 32;

void RoundSide(Index lanes, Index& size, Index& items) {
  const Index vectors = PowerOfTwoAtMost(std::min(size, kLongestSide) / lanes);
  items = std::min(PowerOfTwoAtMost(items), vectors);
  size = std::min(vectors, items * kMostVectorsPerSide) * lanes;
}

// To powers of two, and to a share that a work-item's registers hold.
TileParameters Rounded(TileParameters tile, Index lanes, Index most_accumulators) {
  RoundSide(lanes, tile.rows, tile.items_down);
  RoundSide(lanes, tile.cols, tile.items_across);
  tile.items_deep = PowerOfTwoAtMost(std::min(tile.items_deep, kMostLayers));
  tile.depth =
      PowerOfTwoAtMost(std::clamp(tile.depth, std::max(kLeastDepth, kLeastLayerDepth * tile.items_deep),
                                  kMostLayerDepth * tile.items_deep));
  while (tile.rows * tile.cols > most_accumulators * lanes * tile.items_down * tile.items_across) {
    const bool is_share_tall = tile.rows * tile.items_across > tile.cols * tile.items_down;
    (is_share_tall ? tile.rows : tile.cols) /= 2;
  }
  return tile;
}

// Of a work-group, at most.
Index LocalBytes(const Design& design, Precision precision) {
  constexpr Index kBuffers = 2;
  constexpr Index kMostSkewBytes = 4 * kVectorBytes;  // Of a depth.
  const TileParameters& tile = design.tile;
  const Index panels =
      kBuffers * tile.depth * ((tile.rows + tile.cols) * TermBytes(design, precision) + kMostSkewBytes);
  const Index layers = tile.items_deep * tile.rows * tile.cols * ComputedBytes(precision);
  return tile.items_deep > 1 ? std::max(panels, layers) : panels;
}

// Layers go first, since the tile keeps its size without them.
void HalveItems(TileParameters& tile) {
  if (tile.items_deep > 1) {
    tile.items_deep /= 2;
    tile.depth = std::max(tile.depth / 2, kLeastDepth);
  } else if (tile.items_down > tile.items_across) {
    tile.items_down /= 2;
    tile.rows /= 2;
  } else {
    tile.items_across /= 2;
    tile.cols /= 2;
  }
}

// Halves the tile until it is within the device's limits and `most_items`, or is a single work-item's.
Design Shrunk(const Call& call, Design design, Index most_items) {
  const Index lanes = ProductLanes(call.precision());
  const Index most_fetched = RegistersFor(call.device(), call.precision(), design).fetched;
  TileParameters& tile = design.tile;
  while (true) {
    const bool fits_memory = LocalBytes(design, call.precision()) <= call.device().local_bytes;
    const bool fits_registers = (tile.rows + tile.cols) * tile.depth <= most_fetched * lanes * tile.items();
    const bool is_shallowest = tile.depth <= std::max(kLeastDepth, kLeastLayerDepth * tile.items_deep);
    if (tile.items() > most_items || (!fits_memory && is_shallowest && tile.items() > 1)) {
      HalveItems(tile);
    } else if ((!fits_memory || !fits_registers) && !is_shallowest) {
      tile.depth /= 2;
    } else {
      break;
    }
  }
  // In an image, all that a work-item fetches must have the same rows.
  if (design.image_bits != 0) tile.rows = std::min(tile.rows, tile.items() * lanes);
  design.group_size = tile.items();
  return design;
}

}  // namespace

Index MostAccumulators(const Device& device, Precision precision) {
  return RegistersFor(device, precision, {}).accumulators;
}

TileParameters Turned(TileParameters tile) {
  std::swap(tile.rows, tile.cols);
  std::swap(tile.items_down, tile.items_across);
  return tile;
}

Design FitTiled(const Call& call, Design design, Index misalignment) {
  const Precision precision = call.precision();
  const Index lanes = ProductLanes(precision);
  design.width = ProductWidth(precision);
  // Elements of 64 bits or more load well enough one by one, which saves a build.
  const bool loads_vectors = ComputedBytes(precision) == sizeof(float) && misalignment % lanes == 0;
  design.chunk = !NeedsAlignment(call.device()) || loads_vectors ? lanes : 1;
  if (design.instruction == Instruction::kDot2) design.tile.depth *= 2;  // As many bytes.
  // The addresses of single elements leave a core room for only one of the largest groups, which then needs
  // longer steps to hide its loads.
  if (design.chunk < lanes && design.a_direction != kRunsEitherWay && design.image_bits == 0)
    design.tile.depth *= 2;
  if (design.loop == MainLoop::kGrouped) design.tile.items_deep = 1;
  design.tile = Rounded(design.tile, lanes, RegistersFor(call.device(), precision, design).accumulators);
  return Shrunk(call, design, DeviceGroup(call.device(), design.tile.items()));
}

Design FitDirect(const Call& call, Design design, const DirectParameters& wanted) {
  const Precision precision = call.precision();
  design.loop = MainLoop::kDirect;
  design.width = ProductWidth(precision);
  design.chunk = ProductLanes(precision);
  design.tile = Rounded({.rows = wanted.rows,
                         .cols = wanted.cols,
                         .depth = 1,
                         .items_down = 1,
                         .items_across = 1,
                         .items_deep = 1},
                        ProductLanes(precision), MostAccumulators(call.device(), precision));
  design.group_size = DeviceGroup(call.device(), wanted.group_size);
  return design;
}

Result<std::optional<ProductKernel>> Build(Call& call, Design design) {
  using Built = std::optional<ProductKernel>;
  while (true) {
    const bool is_on_units = design.loop == MainLoop::kMatrixUnits;
    ProductKernel kernel{.design = design,
                         .variant = is_on_units ? UnitsVariant(call, design) : TileVariant(call, design)};
    if (design.instruction != Instruction::kFma) {
      kernel.variant.has_fallback = true;
      TRY_ASSIGN(const bool is_trusted, IsTrusted(call, kernel));
      return is_trusted ? Built(kernel) : Built();
    }
    TRY_ASSIGN(const KernelLimits limits, call.LimitsOf(kernel.variant));
    if (design.tile.items() == 1) {
      kernel.design.group_size = PowerOfTwoAtMost(std::min(design.group_size, limits.max_group_size));
      return Built(kernel);
    }
    if (limits.max_group_size >= design.group_size && limits.local_bytes <= call.device().local_bytes)
      return Built(kernel);
    design = Shrunk(call, design, std::clamp<Index>(limits.max_group_size, 1, design.group_size / 2));
  }
}

}  // namespace clblast::kernels::gpu
