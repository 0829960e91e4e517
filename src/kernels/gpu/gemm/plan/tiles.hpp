// Making a runnable kernel of any values of the parameters.
#pragma once

#include <optional>

#include "kernels/gpu/gemm/plan/design.hpp"

namespace clblast::kernels::gpu {

// Each work-item computes a whole tile.
struct DirectParameters {
  NAMED_FIELDS(rows, cols, group_size);
};

// Of grouped products, those with no side of C above `most_direct_side` take the direct loop. The other field
// is only stored, for tuning files and for stock's name of it.
struct ChoiceParameters {
  NAMED_FIELDS(least_large_side, most_direct_side);
};

// The vectors of accumulators that a work-item can hold in registers, at best.
Index MostAccumulators(const Device& device, Precision precision);

// The same tile, lying on its side.
TileParameters Turned(TileParameters tile);

// What one element of a factor takes on its way to the instruction.
inline Index TermBytes(const Design& design, Precision precision) {
  return design.instruction == Instruction::kFma ? ComputedBytes(precision) : StoredBytes(precision);
}

// Has a bit for each power of two, in elements, that some column of such a matrix is not aligned to.
inline Index Misalignment(const Storage& storage, Index offset, Index ld) {
  return (storage.origin_bytes / StoredBytes(storage.element)) | offset | ld;
}

// Completes a design for the tiled or the grouped loop, and cuts its tile down to what the device allows.
Design FitTiled(const Call& call, Design design, Index misalignment);
Design FitDirect(const Call& call, Design design, const DirectParameters& wanted);

// Only the built kernel can say whether its registers and local memory allow the whole group, so the tile may
// shrink further. Nothing if its instruction, which is then not kFma, does not work on this device.
Result<std::optional<ProductKernel>> Build(Call& call, Design design);

}  // namespace clblast::kernels::gpu
