#include <algorithm>

#include "kernels/common/encode.hpp"
#include "kernels/cpu/arguments.h"
#include "kernels/cpu/set.hpp"
#include "kernels/cpu/sharing.hpp"
#include "text/kernels.hpp"

namespace clblast::kernels::cpu {
namespace {

struct MatvecKernel {
  NAMED_FIELDS(width, form, line, format, is_batch);
  static constexpr KernelSource kSource{"matvec", text::cpu_matvec, kFields};
};

// Into how many pieces the outputs, and the sums behind them, can be cut at little cost.
Index MostCheapParts(const MatrixView& a) {
  if (a.transposed) return a.rows() / kLeastMultipliedColumns;
  const Index by_length = a.mirror == Mirror::kZeros
                              ? a.LongestColumn() * StoredBytes(a.storage.element) / kStreamingPieceBytes
                              : 0;
  return std::max(by_length, a.rows() / a.LongestColumn() / kLeastBandsPerGroup);
}

Index MostCheapSplits(const MatrixView& a) {
  if (a.transposed) return a.LongestColumn() * StoredBytes(a.storage.element) / kStreamingPieceBytes;
  return static_cast<Index>(StoredElements(a) / static_cast<double>(a.rows())) / kLeastColumnsPerSplit;
}

bool IsSmall(const MatvecJob& job) {
  const MatrixView& a = job.a;
  const bool fits = std::max(a.rows(), a.cols()) <= kMostSmallItemSide &&
                    a.rows() * a.cols() * StoredBytes(a.storage.element) <= kMostSmallItemBytes;
  return fits && a.IsDense() && job.x.inc == 1 && job.y.inc == 1;
}

Index SplitsInScratch(const MatrixView& a, Precision precision) {
  return std::max<Index>(1, Index{kScratchCapBytes} / (a.rows() * ComputedBytes(precision)));
}

// Groups normally take outputs of their own. Splitting the sums costs a second launch, and pays when the
// outputs are too few, or when it lets each element of a mirrored matrix be read once instead of twice.
bool ShouldSplit(const MatvecJob& job, Precision precision, const Parallelism& parallelism) {
  const MatrixView& a = job.a;
  if (!job.batch.IsOneItem() || parallelism.cores > SplitsInScratch(a, precision)) return false;
  if (a.mirror != Mirror::kZeros) return ColumnSlope(a) != kFlat;
  const Index least_outputs =
      a.transposed ? kLeastSumsPerCore : kLeastColumnBytesPerCore / StoredBytes(a.storage.element);
  if (a.rows() < parallelism.cores * least_outputs && a.cols() > a.rows()) return true;
  if (!job.in_place && StreamingCost(a) < kInTwoLaunches.job.streamed_bytes) return false;
  return MostCheapParts(a) < std::min(kAmpleGroupsPerCore * parallelism.cores, MostCheapSplits(a));
}

struct Shares {
  Index item_groups = 1;  // Each takes a stretch of the batch.
  Index parts = 1;
  Index splits = 1;

  [[nodiscard]] Index groups() const { return item_groups * parts * splits; }
};

Shares ShareOut(const Call& call, const MatvecJob& job) {
  const MatrixView& a = job.a;
  const Index items = job.batch.count;
  const bool needs_second_launch = job.in_place || (a.mirror != Mirror::kZeros && items == 1);
  const Parallelism parallelism = ChooseParallelism(
      call.device(), {.streamed_bytes = (kItemCost + StreamingCost(a)) * static_cast<double>(items)},
      needs_second_launch ? Launches::kTwo : Launches::kOne);
  const Index cores = parallelism.cores;
  if (cores == 1) return {};
  if (ShouldSplit(job, call.precision(), parallelism)) {
    const Index splits = parallelism.GroupsUpTo(
        std::min({MostCheapSplits(a), SplitsInScratch(a, call.precision()), kMostSplits}));
    return {.parts = std::clamp<Index>(MostCheapParts(a), 1, parallelism.groups / splits), .splits = splits};
  }
  if (items >= kAmpleGroupsPerCore * cores) return {.item_groups = std::min(items, parallelism.groups)};
  const Index least_parts = std::min(cores, CeilDiv(kAmpleGroupsPerCore * cores, items));
  return {.item_groups = items,
          .parts = std::max(least_parts, parallelism.GroupsUpTo(MostCheapParts(a)) / items)};
}

}  // namespace

Status RunMatvec(Call& call, const MatvecJob& job) {
  const Device& device = call.device();
  const Precision precision = call.precision();
  const MatrixView& a = job.a;
  const MatvecKernel kernel{.width = device.VectorWidth(precision),
                            .form = FormOf(a),
                            .line = LineElements(device, precision),
                            .format = FormatOf(a.storage.element),
                            .is_batch = !job.batch.IsOneItem()};
  const Variant variant = Specialise(precision, kernel);
  const Shares shares = ShareOut(call, job);
  const Grid grid{.groups = shares.groups()};
  MatvecTasks arguments{.stage = kStageWhole,
                        .parts = shares.parts,
                        .output_slope = a.mirror == Mirror::kZeros ? RowSlope(a) : Index{kFlat},
                        .splits = shares.splits,
                        .split_slope = RowSlope(Transposed(a)),
                        .partial_pitch = RoundUp(a.rows(), device.Lanes(precision)),
                        .has_small_items = shares.parts == 1 && IsSmall(job),
                        .product = ArgumentsOf(job, precision)};
  const Memory matrix = a.storage.buffer;
  const Memory x = job.x.storage.buffer;
  const Memory y = job.y.storage.buffer;
  if (!job.batch.IsOneItem())
    return call.Launch(variant, grid, arguments, {matrix, x, y, job.batch.TableOr(y)});
  const bool reads_all_first = grid.groups == 1 && job.y.length <= kernel.line;
  if (shares.splits == 1 && (!job.in_place || reads_all_first))
    return call.Launch(variant, grid, arguments, {matrix, x, y});

  const Index partial_elements = shares.splits * arguments.partial_pitch;
  TRY_ASSIGN(cl_mem partials,
             call.LeaseScratch(Saturating(partial_elements * ComputedBytes(precision)).value()));
  arguments.stage = kStagePartial;
  TRY(call.Launch(variant, grid, arguments, {matrix, x, partials}));
  arguments.stage = kStageMerge;
  arguments.parts = CoresToHandle(device, precision, static_cast<double>(partial_elements));
  arguments.output_slope = kFlat;
  return call.Launch(variant, {.groups = arguments.parts}, arguments, {matrix, partials, y});
}

}  // namespace clblast::kernels::cpu
