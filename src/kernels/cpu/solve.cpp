#include "kernels/common/encode.hpp"
#include "kernels/cpu/arguments.h"
#include "kernels/cpu/blocking.hpp"
#include "kernels/cpu/geometry.hpp"
#include "kernels/cpu/set.hpp"
#include "kernels/cpu/solve_vector.hpp"
#include "text/kernels.hpp"

namespace clblast::kernels::cpu {
namespace {

struct MatrixKernel {
  NAMED_FIELDS(width, tile_vectors, tile_cols, block_rows, depth, chunk_cols);
  static constexpr KernelSource kSource{"solve_matrix", text::cpu_solve_matrix, kFields};
};

// Vectors run across the right-hand sides, so with very few of them a pass over A for each is cheaper.
Index MostVectors(const Call& call) {
  return std::max<Index>(kMostSolvesAsVectors, call.device().Lanes(call.precision()) / 2);
}

Status LaunchSolve(Call& call, const SolveJob& job, const Variant& variant, Grid grid) {
  const SolveArguments arguments{
      .a = Encode(job.a), .x = Encode(job.x), .alpha = Encode(job.alpha, call.precision())};
  return call.Launch(variant, grid, arguments, {job.a.storage.buffer, job.x.storage.buffer});
}

Status SubstituteMatrix(Call& call, const SolveJob& job) {
  const Device& device = call.device();
  const Precision precision = call.precision();
  const Blocking b = ChooseBlocking(call, /*blocks=*/2);
  const MatrixKernel kernel{.width = device.VectorWidth(precision),
                            .tile_vectors = b.tile_vectors,
                            .tile_cols = b.tile_cols,
                            .block_rows = b.block_rows,
                            .depth = b.depth,
                            .chunk_cols = b.chunk_cols};
  const double multiplications = StoredElements(job.a) * static_cast<double>(job.x.cols());
  const Index cores = std::min(CoresForMultiplying(device, precision, multiplications),
                               CeilDiv(job.x.cols(), device.Lanes(precision)));
  // The kernel solves from the right: X^T A^T = alpha B^T.
  return LaunchSolve(call, {.alpha = job.alpha, .a = Transposed(job.a), .x = Transposed(job.x)},
                     Specialise(precision, kernel), {.groups = cores});
}

}  // namespace

Status RunSolve(Call& call, const SolveJob& job) {
  return job.x.cols() <= MostVectors(call) ? SolveVectors(call, job) : SubstituteMatrix(call, job);
}

}  // namespace clblast::kernels::cpu
