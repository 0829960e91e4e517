// Plans grouped products as one launch. Each item is cut into tiles, for whole work-groups if it is large,
// and for single work-items if it is small or thin.
#include <algorithm>
#include <bit>
#include <functional>
#include <iterator>
#include <optional>
#include <span>
#include <utility>

#include "kernels/gpu/gemm/matrix_units/tiles.hpp"
#include "kernels/gpu/gemm/plan/cost.hpp"
#include "kernels/gpu/gemm/plan/encoding.hpp"
#include "kernels/gpu/gemm/plan/tiles.hpp"
#include "kernels/gpu/set.hpp"
#include "kernels/gpu/support/tasks.hpp"

namespace clblast::kernels::gpu {
namespace {

using Items = std::span<GroupedItem>;

bool TransposesA(const GroupedItem& item) { return (item.flags & kATransposed) != 0; }
bool TransposesB(const GroupedItem& item) { return (item.flags & kBTransposed) != 0; }

// Whether a vector that crosses the end of a column stays within the next.
bool MayReadAhead(const GroupedItem& item, Index lanes) {
  return (TransposesA(item) || item.a_ld >= lanes) && (!TransposesB(item) || item.b_ld >= lanes);
}

// A deeper item needs split-K, or partial sums if its C is narrow. A larger one has more work-items than the
// kernel counts. Beside either, a launch costs nothing.
bool JoinsTheRest(const GroupedItem& item, Precision result) {
  constexpr Index kMostUnsplitDepth = Index{1} << 16;
  constexpr Index kMostPadding = 256;
  constexpr double kMostArea = 0x1p31;
  const double area =
      static_cast<double>(item.rows + kMostPadding) * static_cast<double>(item.cols + kMostPadding);
  return item.depth <= (IsNarrow(result) ? LongestSum(result) : kMostUnsplitDepth) && area <= kMostArea;
}

Scalar Decode(Number number, Precision precision) {
  const auto part = [&](Index bits) -> double {
    if (IsDouble(precision)) return std::bit_cast<double>(bits);
    return std::bit_cast<float>(static_cast<std::uint32_t>(bits));
  };
  return {part(number.re), part(number.im)};
}

Status RunAlone(Call& call, const GroupedJob& job, const GroupedItem& item) {
  const auto factor = [&](const Storage& storage, Index offset, Index rows, Index cols, Index ld,
                          bool is_transposed) {
    if (is_transposed) std::swap(rows, cols);
    return Transposed(DenseMatrix(storage, offset, rows, cols, ld), is_transposed);
  };
  const Index depth = std::max<Index>(item.depth, 1);
  const MatrixView a = factor(job.a, item.place.a_offset, item.rows, depth, item.a_ld, TransposesA(item));
  const MatrixView b = factor(job.b, item.place.b_offset, depth, item.cols, item.b_ld, TransposesB(item));
  return Gemm(call, {.alpha = Decode(item.place.alpha, call.precision()),
                     .a = Conjugated(a, (item.flags & kAConjugated) != 0),
                     .b = Conjugated(b, (item.flags & kBConjugated) != 0),
                     .beta = Decode(item.place.beta, call.precision()),
                     .c = DenseMatrix(job.c, item.place.c_offset, item.rows, item.cols, item.c_ld)});
}

// Reorders the items, and returns how many pass the test. Those come first.
template <typename Test>
size_t MoveToFront(Items items, const Test& test) {
  return static_cast<size_t>(std::partition(items.begin(), items.end(), test) - items.begin());
}

bool IsMixed(const Call& call, const GroupedJob& job) {
  return gpu::IsMixed(call, job.a.element, job.b.element, job.c.element);
}

Index MisalignmentOf(const GroupedJob& job, Items items) {
  Index in_items = 0;
  for (const GroupedItem& item : items) {
    if (item.depth > 0) in_items |= item.place.a_offset | item.place.b_offset | item.a_ld | item.b_ld;
  }
  return Misalignment(job.a, in_items, 0) | Misalignment(job.b, 0, 0);
}

Index DirectionOfA(const GroupedItem& item) { return TransposesA(item) ? kRunsAcross : kRunsDown; }
Index DirectionOfB(const GroupedItem& item) { return TransposesB(item) ? kRunsDown : kRunsAcross; }

// The units' kernels sum in one round, and give even the smallest item a whole tile.
bool Suits(const Design& design, const GroupedJob& job, Items items, double least_useful_share) {
  double useful = 0;
  double padded = 0;
  for (const GroupedItem& item : items) {
    const bool is_alike = design.a_direction == kRunsEitherWay || (DirectionOfA(item) == design.a_direction &&
                                                                   DirectionOfB(item) == design.b_direction);
    const bool is_readable = item.depth == 0 || (is_alike && MayReadAhead(item, design.chunk));
    if (!is_readable || item.depth > LongestSum(job.c.element)) return false;
    const auto depth = static_cast<double>(item.depth + kCostOfStoring);
    useful += static_cast<double>(item.rows * item.cols) * depth;
    padded +=
        static_cast<double>(RoundUp(item.rows, design.tile.rows) * RoundUp(item.cols, design.tile.cols)) *
        depth;
  }
  return useful >= least_useful_share * padded;
}

Result<std::optional<ProductKernel>> UnitsKernel(Call& call, const GroupedJob& job, Items items,
                                                 Index misalignment) {
  const Instruction units = call.device().multipliers.matrix_units;
  if (units == Instruction::kFma || !IsNarrow(job.a.element)) return std::optional<ProductKernel>();
  const GroupedItem& deepest = *std::ranges::max_element(items, {}, &GroupedItem::depth);
  const UnitsFactors factors{.a_element = job.a.element,
                             .b_element = job.b.element,
                             .a_direction = DirectionOfA(deepest),
                             .b_direction = DirectionOfB(deepest),
                             .misalignment = misalignment};
  // By estimate, the large tile is half as fast again as the small, and that four times as fast as floats.
  for (const auto& [size, least_useful_share] :
       {std::pair(UnitsTile::kLarge, 2.0 / 3), {UnitsTile::kSmall, 0.25}}) {
    const std::optional<Design> design = DesignForUnits(call, units, size, factors);
    if (design && Suits(*design, job, items, least_useful_share)) return Build(call, *design);
  }
  return std::optional<ProductKernel>();
}

struct GroupedPlan {
  ProductKernel kernel;
  size_t tiled_items;  // They come first.
};

Result<GroupedPlan> ChoosePlan(Call& call, const GroupedJob& job, Items items) {
  const Index misalignment = MisalignmentOf(job, items);
  TRY_ASSIGN(const std::optional<ProductKernel> units, UnitsKernel(call, job, items, misalignment));
  if (units) return GroupedPlan{.kernel = *units, .tiled_items = items.size()};
  const Design design{.loop = MainLoop::kGrouped,
                      .tile = call.Parameters<TileParameters>(kGemmSmallGroup),
                      .is_mixed = IsMixed(call, job)};
  TRY_ASSIGN(const std::optional<ProductKernel> kernel, Build(call, FitTiled(call, design, misalignment)));
  const Index most_side = call.Parameters<ChoiceParameters>(kGemmChoiceGroup).most_direct_side;
  const Index most_thin_side = kernel->design.tile.rows / 4;
  const Index longest_sum = LongestSum(job.c.element);
  const auto is_tiled = [&](const GroupedItem& item) {
    const bool fills_tiles =
        std::max(item.rows, item.cols) > most_side && std::min(item.rows, item.cols) > most_thin_side;
    return fills_tiles || item.depth > longest_sum || std::max(item.a_ld, item.b_ld) > kLongestDirectStep;
  };
  return GroupedPlan{.kernel = *kernel, .tiled_items = MoveToFront(items, is_tiled)};
}

// Numbers the items' work-items, and adds up their multiply-adds.
class Tally {
 public:
  explicit Tally(Index lanes) : lanes_(lanes) {}

  // Each tile of this size has `workers` work-items.
  void Add(Items items, Index tile_rows, Index tile_cols, Index workers) {
    // The sides are powers of two, and there may be very many items.
    const auto tiles_along = [](Index size, Index side) {
      return (size + side - 1) >> std::countr_zero(static_cast<std::uint64_t>(side));
    };
    const Index sums_each = tile_rows * tile_cols / workers;
    for (GroupedItem& item : items) {
      item.work_before = work_items_;
      if (MayReadAhead(item, lanes_)) item.flags |= kMayReadAhead;
      const Index count = tiles_along(item.rows, tile_rows) * tiles_along(item.cols, tile_cols) * workers;
      const Index cost = sums_each * (item.depth + kCostOfStoring);
      work_items_ += count;
      total_cost_ += static_cast<double>(count * cost);
      greatest_cost_ = std::max(greatest_cost_, cost);
    }
  }

  [[nodiscard]] Index work_items() const { return work_items_; }

  [[nodiscard]] Index GroupsPerLaunch(Index group_size, double most_cost) const {
    if (total_cost_ <= most_cost) return kMostGroupsInLaunch;
    const double affordable = most_cost / static_cast<double>(greatest_cost_ * group_size);
    return std::clamp<Index>(static_cast<Index>(affordable), 1, kMostGroupsInLaunch);
  }

 private:
  Index lanes_;
  Index work_items_ = 0;
  double total_cost_ = 0;
  Index greatest_cost_ = 0;  // Of one work-item.
};

// `items` is the start of the job's table.
Status RunTogether(Call& call, GroupedJob& job, Items items) {
  TRY_ASSIGN(const GroupedPlan plan, ChoosePlan(call, job, items));
  const Design& design = plan.kernel.design;
  const TileParameters& tile = design.tile;
  const Items tiled = items.first(plan.tiled_items);
  // The device starts groups in order, so the longest tasks come first and the short ones fill the gaps.
  std::ranges::sort(tiled, std::greater(), &GroupedItem::depth);

  ProductArguments arguments = ArgumentsOf(job);
  Grouping& grouping = arguments.grouping;
  Tally tally(ProductLanes(call.precision()));
  tally.Add(tiled, tile.rows, tile.cols, design.group_size);
  grouping.tiled_groups = tally.work_items() / design.group_size;
  tally.Add(items.subspan(plan.tiled_items), tile.rows / tile.items_down, tile.cols / tile.items_across, 1);
  grouping.item_count = std::ssize(items);

  const Index groups = CeilDiv(tally.work_items(), design.group_size);
  const Index most_groups =
      tally.GroupsPerLaunch(design.group_size, MostWorkInLaunch(call.device(), call.precision()));
  TRY_ASSIGN(const Memory table, call.Upload(std::move(job.table), items.size_bytes()));
  for (; grouping.first_group < groups; grouping.first_group += most_groups) {
    const Grid grid{.groups = std::min(most_groups, groups - grouping.first_group),
                    .group_size = design.group_size};
    // There are no partials, and C stands in for them.
    TRY(call.Launch(plan.kernel.variant, grid, arguments,
                    {job.a.buffer, job.b.buffer, job.c.buffer, job.c.buffer, table}));
  }
  return {};
}

}  // namespace

Status RunGroupedGemm(Call& call, GroupedJob& job) {
  const Items items = job.items();
  const size_t together =
      MoveToFront(items, [&](const GroupedItem& item) { return JoinsTheRest(item, job.c.element); });
  for (const GroupedItem& item : items.subspan(together)) TRY(RunAlone(call, job, item));
  if (together == 0) return {};
  return RunTogether(call, job, items.first(together));
}

Status WarmUpGroupedGemm(Call& call, const Storage& zeros) {
  const auto launch = [&](const Storage& result) -> Status {
    for (const Index misalignment : {0, 1}) {
      TRY_ASSIGN(GroupedJob job, IdleGroup(zeros, result));
      job.a.origin_bytes = misalignment * StoredBytes(zeros.element);
      TRY(RunGroupedGemm(call, job));
    }
    return {};
  };
  if (call.precision() == Precision::kHalf) TRY(launch(Retyped(zeros, Precision::kSingle)));
  return launch(zeros);
}

}  // namespace clblast::kernels::gpu
