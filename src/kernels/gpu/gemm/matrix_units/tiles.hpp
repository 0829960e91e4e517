// The tiles that each vendor's matrix units have.
#pragma once

#include <optional>

#include "kernels/gpu/gemm/plan/design.hpp"

namespace clblast::kernels::gpu {

// Only the large one is built for each transposition.
enum class UnitsTile { kLarge, kSmall, kTall, kWide };

// What is multiplied. Both factors are dense.
struct UnitsFactors {
  Precision a_element, b_element;
  Index a_direction, b_direction;
  Index misalignment;
};

// Nothing if these units lack such a tile, or do not take such factors.
std::optional<Design> DesignForUnits(const Call& call, Instruction units, UnitsTile size,
                                     const UnitsFactors& factors);

Variant UnitsVariant(const Call& call, const Design& design);

// The work-items that multiply a block together.
Index WaveOf(Instruction units);

}  // namespace clblast::kernels::gpu
