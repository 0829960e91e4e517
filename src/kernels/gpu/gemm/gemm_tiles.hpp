// The portable product kernels: their parameters, and runnable kernels made of any values of those.
#pragma once

#include "kernels/gpu/gemm/gemm_arguments.h"
#include "kernels/gpu/gemm/gemm_kernel.hpp"

namespace clblast::kernels::gpu {

struct TileParameters {
  NAMED_FIELDS(rows, cols, depth, items_down, items_across);
};

// Each work-item computes a whole tile.
struct DirectParameters {
  NAMED_FIELDS(rows, cols, group_size);
};

// The large tile is considered once all of C has the area of a square with `least_large_side`. The direct
// kernel takes large batches of dense products with no side of C above `most_direct_side`, and others up to a
// third of it.
struct ChoiceParameters {
  NAMED_FIELDS(least_large_side, most_direct_side);
};

// As `most_direct_side`, the largest value of a parameter sets no limit.
inline constexpr Index kAnySide = 1 << 20;

// What a tiled kernel is built to read. By default that is any matrices.
struct Reading {
  Index a_direction = kRunsEitherWay;
  Index b_direction = kRunsEitherWay;
  Index alignment = kAlignmentUnknown;
  bool is_structured = true;
  Index image_bits = 0;  // Of a position in the image, if A is one.
  bool is_mixed = false;
  bool is_grouped = false;
};

// The vectors of sums that a work-item can hold in registers, at best.
Index MostSums(const Device& device, Precision precision);

// The same tile, lying on its side.
TileParameters Turned(const TileParameters& tile);

Result<ProductKernel> FitTiledKernel(Call& call, const TileParameters& wanted, const Reading& reading);
Result<ProductKernel> FitDirectKernel(Call& call, const DirectParameters& wanted, bool is_mixed);

}  // namespace clblast::kernels::gpu
