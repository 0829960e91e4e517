// Reading a large symmetric or Hermitian matrix once, a square at a time.
#pragma once

#include <optional>

#include "kernels/families/matvec.hpp"
#include "text/kernels.hpp"

namespace clblast::kernels::gpu {

struct MirroredKernel {
  NAMED_FIELDS(group, cols, mixed);
  static constexpr KernelSource kSource{"matvec_mirrored", text::gpu_matvec_mirrored, kFields};
};

// As matvec_mirrored.cl describes them.
struct Squares {
  MirroredKernel kernel;
  Index side;
  Index tiles;
  Index per_tile;

  [[nodiscard]] Index Splits() const { return 2 * per_tile; }
};

// None for a matrix that is not mirrored, or that is better read twice.
Result<std::optional<Squares>> PlanSquares(Call& call, const MatvecJob& job, const MirroredKernel& wanted,
                                           Index most_splits);

Status MultiplySquares(Call& call, const MatvecJob& job, const Squares& squares, Memory partials);

// For FillCache.
Status WarmUpSquares(Call& call, const MatvecJob& job, const MirroredKernel& wanted);

}  // namespace clblast::kernels::gpu
