#include "kernels/gpu/gemm/matrix_units/tiles.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <optional>

#include "kernels/common/encode.hpp"
#include "text/kernels.hpp"

namespace clblast::kernels::gpu {
namespace {

struct UnitsKernel {
  NAMED_FIELDS(width, tile_rows, tile_cols, depth, items_down, items_across, instruction, a_direction,
               b_direction, chunk, aligned, async, capability, mixed, factor_format);
  static constexpr KernelSource kSource{"gemm_matrix_units", text::gpu_gemm_matrix_units, kFields};
};

// Compute capabilities.
constexpr Index kAmpere = 80;
constexpr Index kHopper = 90;

struct Listed {
  Instruction units;
  Index element_bytes;
  UnitsTile size;
  Index rows, cols, depth, waves_down, waves_across;
};

using enum Instruction;
using enum UnitsTile;

// Off NVIDIA, a wave has one vector of rows for each column of a block. With two blocks across, Intel's
// compiler keeps the accumulators in memory.
// clang-format off
constexpr auto kTiles = std::to_array<Listed>({
    {kMma,       2, kLarge, 128, 128, 32, 2, 4},
    {kMma,       2, kSmall,  64,  64, 64, 2, 4},
    {kMma,       2, kTall,   64,  32, 64, 4, 2},
    {kMma,       2, kWide,   32,  64, 64, 2, 4},
    {kMma,       8, kLarge, 128,  64,  8, 4, 2},
    {kMma,       8, kSmall,  32,  32, 16, 2, 2},
    {kWmmaGfx11, 2, kLarge, 128, 128, 32, 2, 4},
    {kWmmaGfx11, 2, kSmall,  64,  64, 32, 1, 4},
    {kWmmaGfx11, 2, kTall,  128,  32, 32, 2, 2},
    {kWmmaGfx12, 2, kLarge, 128, 128, 32, 2, 4},
    {kWmmaGfx12, 2, kSmall,  64,  64, 32, 1, 4},
    {kWmmaGfx12, 2, kTall,  128,  32, 32, 2, 2},
    {kMfma,      2, kLarge, 128, 128, 16, 2, 2},
    {kMfma,      2, kSmall,  64,  64, 32, 1, 4},
    {kMfma,      2, kTall,  128,  32, 32, 2, 2},
    {kMfma,      4, kLarge, 128, 128,  8, 2, 2},
    {kMfma,      4, kSmall,  64,  64, 16, 1, 4},
    {kMfma,      8, kLarge, 128,  64,  8, 4, 1},
    {kMfma,      8, kSmall,  64,  32, 16, 2, 2},
    {kXmx8,      2, kLarge, 128,  64, 32, 4, 8},
    {kXmx8,      2, kSmall,  64,  64, 16, 2, 8},
    {kXmx16,     2, kLarge, 128,  64, 32, 2, 8},
    {kXmx16,     2, kSmall,  64,  64, 16, 1, 8},
});
// clang-format on

// One of a half and a bfloat16 would lose digits in the other's type. Of NVIDIA's chips, only the A100 and
// the H100 multiply doubles faster on the units than without.
bool Takes(const Device& device, Instruction units, const UnitsFactors& factors) {
  const Precision element = factors.a_element;
  if (element != factors.b_element || IsComplex(element)) return false;
  const Index capability = device.compute_capability;
  if (element == Precision::kDouble)
    return units == kMma ? capability == kAmpere || capability == kHopper
                         : device.multipliers.has_fast_doubles;
  return element != kBfloat16 || units != kMma || capability >= kAmpere;
}

// The tensor cores of data centres outrun the way through registers, and local memory at small waves' shares.
bool CopiesAsynchronously(const Device& device, const Design& design) {
  return design.instruction == kMma && device.compute_capability >= kAmpere &&
         device.multipliers.has_fast_doubles && design.chunk == design.width;
}

}  // namespace

Index WaveOf(Instruction units) {
  switch (units) {
    case kMfma: return 64;
    case kXmx8: return 8;
    case kXmx16: return 16;
    default: return 32;
  }
}

std::optional<Design> DesignForUnits(const Call& call, Instruction units, UnitsTile size,
                                     const UnitsFactors& factors) {
  // The kernels for half also get floats, in a mixed product.
  const Index bytes = StoredBytes(call.precision());
  if (units == kFma || StoredBytes(factors.a_element) != bytes || !Takes(call.device(), units, factors))
    return std::nullopt;
  const auto* listed = std::ranges::find_if(kTiles, [&](const Listed& tile) {
    return tile.units == units && tile.element_bytes == bytes && tile.size == size;
  });
  if (listed == kTiles.end()) return std::nullopt;

  const Index width = units == kMma ? 16 / bytes : ProductWidth(call.precision());
  Design design{.loop = MainLoop::kMatrixUnits,
                .tile = {.rows = listed->rows,
                         .cols = listed->cols,
                         .depth = listed->depth,
                         .items_down = listed->waves_down * WaveOf(units),
                         .items_across = listed->waves_across,
                         .items_deep = 1},
                .instruction = units,
                .width = width,
                .a_direction = size == kLarge ? factors.a_direction : Index{kRunsEitherWay},
                .b_direction = size == kLarge ? factors.b_direction : Index{kRunsEitherWay},
                .chunk = units == kMma ? Index{1} << std::countr_zero(
                                             static_cast<std::uint64_t>(factors.misalignment | width))
                                       : width,
                .is_mixed = call.precision() == Precision::kHalf,
                .factors = factors.a_element};
  // The registers that fetching no longer takes hold twice the accumulators.
  if (size == kLarge && design.is_mixed && CopiesAsynchronously(call.device(), design))
    design.tile.items_across /= 2;
  design.group_size = design.tile.items();
  return design;
}

Variant UnitsVariant(const Call& call, const Design& design) {
  const TileParameters& tile = design.tile;
  return Specialise(
      call.precision(),
      UnitsKernel{.width = design.width,
                  .tile_rows = tile.rows,
                  .tile_cols = tile.cols,
                  .depth = tile.depth,
                  .items_down = tile.items_down,
                  .items_across = tile.items_across,
                  .instruction = static_cast<Index>(design.instruction),
                  .a_direction = design.a_direction,
                  .b_direction = design.b_direction,
                  .chunk = design.chunk,
                  .aligned = design.instruction == kMma,
                  .async = CopiesAsynchronously(call.device(), design),
                  .capability = std::min(call.device().compute_capability, kHopper),
                  .mixed = design.is_mixed,
                  .factor_format = design.is_mixed ? FormatOf(design.factors) : Index{kFormatOwn}});
}

}  // namespace clblast::kernels::gpu
