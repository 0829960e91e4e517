// Cuts a product into launches. The depth is cut into the plan's splits, which run side by side (split-K),
// and into rounds that follow each other, so that no sum is long. C is cut into pieces, so that no launch is
// long.
#include "kernels/gpu/gemm/plan/launch.hpp"

#include <algorithm>

#include "kernels/gpu/gemm/plan/cost.hpp"
#include "kernels/gpu/gemm/plan/encoding.hpp"
#include "kernels/gpu/support/tasks.hpp"
#include "text/kernels.hpp"

namespace clblast::kernels::gpu {
namespace {

struct MergeKernel {
  NAMED_FIELDS(width, tile_rows, tile_cols, most_items, mixed);
  static constexpr KernelSource kSource{"gemm_merge", text::gpu_gemm_merge, kFields};
};

constexpr Index kLongestSideInLaunch = kFar / 4;
constexpr Index kMostBandHeight = 16;
constexpr Index kLeastDepthGrain = 16;

TaskOrder OrderOf(Index tiles_down, Index tiles_across, Index splits) {
  const Index bands = CeilDiv(tiles_down, kMostBandHeight);
  return {.band_height = DenominatorOf(CeilDiv(tiles_down, bands)),
          .tiles_across = DenominatorOf(tiles_across),
          .bands = DenominatorOf(bands),
          .splits = DenominatorOf(splits)};
}

Grid GridOf(const TaskOrder& order, Index items, Index items_per_task, Index group_size) {
  const Index tasks =
      items * order.band_height.value * order.tiles_across.value * order.bands.value * order.splits.value;
  return {.groups = CeilDiv(tasks * items_per_task, group_size), .group_size = group_size};
}

class Launcher {
 public:
  Launcher(Call& call, const GemmJob& job, const Plan& plan)
      : call_(call),
        job_(job),
        kernel_(plan.kernel),
        tile_(kernel_.design.tile),
        lanes_(kernel_.design.width / Parts(call.precision())),
        whole_{.rows = job.c.rows(),
               .cols = job.c.cols(),
               .items = job.batch.count,
               .depth = job.alpha == 0.0 ? 1 : job.a.cols()},
        partials_(job.c.storage.buffer) {
    CutDepth(plan.splits);
  }

  Status Run() {
    if (is_partial_) {
      const double bytes =
          std::min(PartialBytes(whole_) * static_cast<double>(splits_), MostPartialBytes(job_));
      TRY_ASSIGN(partials_, call_.LeaseScratch(static_cast<size_t>(bytes)));
    }
    return Run(whole_);
  }

  Status MergeNothing() { return Merge(whole_, 0); }

 private:
  [[nodiscard]] double Tiles(const Piece& piece) const {
    return static_cast<double>(CeilDiv(piece.rows, tile_.rows) * CeilDiv(piece.cols, tile_.cols)) *
           static_cast<double>(piece.items);
  }

  // For one split.
  [[nodiscard]] double PartialBytes(const Piece& piece) const {
    return static_cast<double>(RoundUp(piece.rows, lanes_) * piece.cols) * static_cast<double>(piece.items) *
           ComputedBytes(call_.precision());
  }

  void CutDepth(Index splits) {
    // Splits start at whole steps, and are as well aligned as their factors.
    const Index grain = std::max(kLeastDepthGrain, tile_.depth);
    const Index depth = whole_.depth;
    const Index longest = LongestSum(job_.c.storage.element) / (job_.adds_mirror_image ? 2 : 1);
    const Index rounds = CeilDiv(depth, splits * longest);
    split_depth_ = RoundUp(CeilDiv(depth, splits * rounds), grain);
    splits_ = std::min(splits, CeilDiv(depth, split_depth_));
    // Rounds add up in C itself, unless it is stored less precisely than it is summed.
    is_partial_ = splits_ > 1 || (rounds > 1 && IsNarrow(job_.c.storage.element));
  }

  [[nodiscard]] bool FitsOneLaunch(const Piece& piece) const {
    // A band may end in empty tasks.
    constexpr Index kMostGroups = kMostGroupsInLaunch - kMostGroupsInLaunch / kMostBandHeight * 2;
    const double tasks = Tiles(piece) * static_cast<double>(splits_);
    const Index depth = split_depth_ * (job_.adds_mirror_image ? 2 : 1) + kCostOfStoring;
    const double work = tasks * static_cast<double>(tile_.rows * tile_.cols * depth);
    const double groups =
        tasks * static_cast<double>(tile_.items()) / static_cast<double>(kernel_.design.group_size);
    return groups <= kMostGroups && std::max(piece.rows, piece.cols) <= kLongestSideInLaunch &&
           work <= MostWorkInLaunch(call_.device(), call_.precision()) &&
           (!is_partial_ || PartialBytes(piece) * static_cast<double>(splits_) <= MostPartialBytes(job_));
  }

  Status Run(const Piece& piece) {
    const Index tiles_down = CeilDiv(piece.rows, tile_.rows);
    const Index tiles_across = CeilDiv(piece.cols, tile_.cols);
    if (Tiles(piece) == 1 || FitsOneLaunch(piece))
      return RunRounds(piece, OrderOf(tiles_down, tiles_across, splits_));
    if (piece.items > 1) return RunHalves(piece, &Piece::first_item, &Piece::items, piece.items / 2);
    if (tiles_down > tiles_across)
      return RunHalves(piece, &Piece::first_row, &Piece::rows, tiles_down / 2 * tile_.rows);
    return RunHalves(piece, &Piece::first_col, &Piece::cols, tiles_across / 2 * tile_.cols);
  }

  Status RunHalves(const Piece& piece, Index Piece::*first, Index Piece::*count, Index early_count) {
    Piece part = piece;
    part.*count = early_count;
    TRY(Run(part));
    part.*first += early_count;
    part.*count = piece.*count - early_count;
    return Run(part);
  }

  [[nodiscard]] Partials PartialsOf(const Piece& piece, Index splits, Index sharers) const {
    const Index ld = CeilDiv(piece.rows, lanes_);
    return {.splits = static_cast<int>(splits),
            .ld = static_cast<int>(ld),
            .stride = static_cast<int>(ld * piece.cols),
            .sharers = static_cast<int>(sharers)};
  }

  Status RunRounds(const Piece& piece, const TaskOrder& order) {
    const Grid grid = GridOf(order, piece.items, tile_.items(), kernel_.design.group_size);
    for (Piece round = piece; round.first_depth < piece.depth; round.first_depth += round.depth) {
      round.depth = std::min(splits_ * split_depth_, piece.depth - round.first_depth);
      ProductArguments arguments = ArgumentsOf(job_, round, call_.precision(), kernel_.design.chunk);
      arguments.order = order;
      arguments.split_depth = static_cast<int>(split_depth_);
      arguments.is_partial = is_partial_;
      if (is_partial_) arguments.partials = PartialsOf(piece, splits_, 1);
      TRY(Launch(kernel_.variant, grid, arguments));
    }
    if (!is_partial_) return {};
    return Merge(piece, splits_);
  }

  // A task is one vector of C, whose partials several work-items may share.
  Status Merge(const Piece& piece, Index splits) {
    constexpr Index kGroupSize = 64;
    constexpr Index kSplitsEach = 8;
    const Variant variant =
        Specialise(call_.precision(), MergeKernel{.width = kernel_.design.width,
                                                  .tile_rows = lanes_,
                                                  .tile_cols = 1,
                                                  .most_items = kGroupSize,
                                                  .mixed = IsMixed(call_, job_.c.storage.element)});
    TRY_ASSIGN(const Index group_size, KernelGroup(call_, variant, DeviceGroup(call_.device(), kGroupSize)));
    const Index sharers = std::min(group_size, PowerOfTwoAtMost(splits / kSplitsEach));
    ProductArguments arguments = ArgumentsOf(job_, piece, call_.precision(), kernel_.design.chunk);
    arguments.partials = PartialsOf(piece, splits, sharers);
    arguments.order = {.band_height = DenominatorOf(arguments.partials.ld),
                       .tiles_across = DenominatorOf(piece.cols),
                       .bands = DenominatorOf(1),
                       .splits = DenominatorOf(1)};
    return Launch(variant, GridOf(arguments.order, piece.items, sharers, group_size), arguments);
  }

  // C stands in for the buffers that a launch does not touch.
  Status Launch(const Variant& variant, Grid grid, const ProductArguments& arguments) {
    const Memory c = job_.c.storage.buffer;
    return call_.Launch(variant, grid, arguments,
                        {job_.a.storage.buffer, job_.b.storage.buffer, c, partials_, job_.batch.TableOr(c)});
  }

  Call& call_;
  const GemmJob& job_;
  const ProductKernel& kernel_;
  const TileParameters& tile_;
  Index lanes_;
  Piece whole_;
  Memory partials_;
  Index splits_ = 1;
  Index split_depth_ = 0;
  bool is_partial_ = false;
};

}  // namespace

Status LaunchProduct(Call& call, const GemmJob& job, const Plan& plan) {
  return Launcher(call, job, plan).Run();
}

Status WarmUpMerge(Call& call, const GemmJob& job, const Plan& plan) {
  return Launcher(call, job, plan).MergeNothing();
}

}  // namespace clblast::kernels::gpu
