#include "kernels/gpu/matvec/matvec_mirrored.hpp"

#include <algorithm>
#include <optional>

#include "kernels/gpu/arguments.h"
#include "kernels/gpu/support/tasks.hpp"

namespace clblast::kernels::gpu {
namespace {

// With fewer stored bytes for each work-item that the device holds, reading them again takes less time than a
// second launch.
constexpr double kLeastBytesPerItem = 48;
// A narrower band would leave most of each square empty. Its second reading comes from the caches.
constexpr Index kLeastSidesPerBand = 4;
// Halves take so many registers that a core would hold one larger group, and idle at each of its barriers.
constexpr Index kMostGroupForHalves = 128;

Squares SquaresOf(const MirroredKernel& kernel, const MatrixView& a, Index side) {
  const Index tiles = CeilDiv(a.rows(), side) | 1;
  return {.kernel = kernel,
          .side = side,
          .tiles = tiles,
          .per_tile = 1 + std::min(CeilDiv(a.below + a.above, side), tiles / 2)};
}

// The least square that has a patch for each work-item.
Index LeastSide(const Call& call, const MirroredKernel& kernel) {
  Index side = LanesOf(call.precision());
  while (side * side < kernel.group * LanesOf(call.precision()) * kernel.cols) side *= 2;
  return side;
}

// The greatest, in which all the work-items stand in one column.
Index MostSide(const Call& call, const MirroredKernel& kernel) {
  return kernel.group * LanesOf(call.precision());
}

Result<MirroredKernel> Fit(Call& call, MirroredKernel kernel) {
  if (call.precision() == Precision::kHalf) kernel.group = std::min(kernel.group, kMostGroupForHalves);
  return FitKernel(call, kernel.group, [&](Index group) {
    kernel.group = group;
    return kernel;
  });
}

}  // namespace

Result<std::optional<Squares>> PlanSquares(Call& call, const MatvecJob& job, const MirroredKernel& wanted,
                                           Index most_splits) {
  const MatrixView& a = job.a;
  if (a.mirror == Mirror::kZeros || !job.batch.IsOneItem() || job.alpha == 0.0)
    return std::optional<Squares>();
  const Index band = a.below + a.above;
  const Index items_to_fill = ItemsToFill(call.device());
  const double stored_elements = static_cast<double>(band) * static_cast<double>(2 * a.rows() - band) / 2;
  if (band < kLeastSidesPerBand * LeastSide(call, wanted) ||
      stored_elements * StoredBytes(a.storage.element) <
          kLeastBytesPerItem * static_cast<double>(items_to_fill))
    return std::optional<Squares>();

  TRY_ASSIGN(const MirroredKernel kernel, Fit(call, wanted));
  // Larger squares write fewer partial sums, so they grow for as long as they fill the device.
  std::optional<Squares> best;
  const Index most_side = std::min(MostSide(call, kernel), band / kLeastSidesPerBand);
  for (Index side = LeastSide(call, kernel); side <= most_side; side *= 2) {
    const Squares squares = SquaresOf(kernel, a, side);
    if (squares.Splits() > most_splits) continue;
    if (best && squares.tiles * squares.per_tile * kernel.group < items_to_fill) break;
    best = squares;
  }
  return best;
}

Status MultiplySquares(Call& call, const MatvecJob& job, const Squares& squares, Memory partials) {
  const MatvecTasks arguments{.tasks = {},
                              .stage = kStagePartial,
                              .splits = squares.Splits(),
                              .tile_outputs = squares.side,
                              .split_terms = squares.side,
                              .product = ArgumentsOf(job, call.precision()),
                              .tasks_per_tile = {},
                              .team_size = squares.kernel.group};
  const TaskGrid grid{.down = squares.tiles,
                      .across = squares.per_tile,
                      .task_elements = squares.side * squares.side,
                      .group_size = squares.kernel.group};
  return LaunchTasks(call, Specialise(call.precision(), squares.kernel), grid, arguments,
                     {job.a.storage.buffer, job.x.storage.buffer, partials});
}

Status WarmUpSquares(Call& call, const MatvecJob& job, const MirroredKernel& wanted) {
  TRY_ASSIGN(const MirroredKernel kernel, Fit(call, wanted));
  return MultiplySquares(call, job, SquaresOf(kernel, job.a, MostSide(call, kernel)), job.y.storage.buffer);
}

}  // namespace clblast::kernels::gpu
