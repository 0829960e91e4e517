// How a matrix product is cut up among a CPU device's cores.
#pragma once

#include "kernels/cpu/arguments.h"
#include "kernels/cpu/sharing.hpp"
#include "kernels/families/gemm.hpp"

namespace clblast::kernels::cpu {

struct Partition {
  Index groups = 1;
  Index splits = 1;  // Of the depth.
  Cuts cuts = {.row_parts = 1, .col_parts = 1, .row_slope = kFlat, .col_slope = kFlat, .head_start = 0};
};

Partition PartitionProduct(const Device& device, Precision precision, const GemmJob& job);

// Its groups are for work that can be cut anywhere at little cost.
Parallelism ForProducts(const Device& device, Precision precision, double multiplications);

// The multiplications that take as long as a product of these sizes: tiles are whole, and each has a fixed
// cost.
inline double CostOfProduct(Index lanes, Index rows, Index cols, Index depth) {
  return (static_cast<double>(rows) + static_cast<double>(lanes) / 2) *
         static_cast<double>(cols + kTileCostInCols) * static_cast<double>(depth + kTileCostInDepth);
}

}  // namespace clblast::kernels::cpu
