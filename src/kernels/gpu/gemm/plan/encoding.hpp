// From a product's job to its kernels' arguments.
#pragma once

#include "kernels/families/grouped.hpp"
#include "kernels/gpu/gemm/plan/design.hpp"

namespace clblast::kernels::gpu {

// What one launch computes: a part of C, over a round of the depth.
struct Piece {
  Index first_row = 0, rows;
  Index first_col = 0, cols;
  Index first_item = 0, items;
  Index first_depth = 0, depth;
};

// All but how the piece is cut into tasks, and the partials.
ProductArguments ArgumentsOf(const GemmJob& job, const Piece& piece, Precision precision, Index chunk);

// What the items of a group have in common. The kernel takes the rest from the table.
ProductArguments ArgumentsOf(const GroupedJob& job);

}  // namespace clblast::kernels::gpu
