#include "kernels/common/encode.hpp"
#include "kernels/cpu/matvec/vector_arguments.h"
#include "kernels/cpu/set.hpp"
#include "kernels/cpu/streaming.hpp"
#include "text/kernels.hpp"

namespace clblast::kernels::cpu {
namespace {

struct MatvecKernel {
  NAMED_FIELDS(width, form, line, format, is_batch);
  static constexpr KernelSource kSource{"matvec", text::cpu_matvec, kFields};
};

// A piece of a column streams at full speed from this length.
constexpr Index kPieceBytes = 8 << 10;
// A group that takes whole columns also copies x, which is worth it for this many of them.
constexpr Index kColumnsPerPart = 32;
// If it slices the sums it clears and writes a vector too, which the second launch reads.
constexpr Index kColumnsPerSlice = 128;
// A group that takes rows of a band reads a part of the columns at each end, so it should span this many
// bands.
constexpr Index kBandsPerPart = 4;
// With this many groups each the cores finish about together.
constexpr Index kAmpleGroupsPerCore = 4;

// A small item is read across its columns, and so should fit the first-level cache. Its sums are not carried.
constexpr Index kMostSmallBytes = 24 << 10;
constexpr Index kMostSmallSide = 256;

// Into how many pieces the outputs, and the sums behind them, can be cut at little cost.
Index MostCheapParts(const MatrixView& a) {
  if (a.transposed) return a.rows() / kColumnsPerPart;
  const Index by_length =
      a.mirror == Mirror::kZeros ? a.LongestColumn() * StoredBytes(a.storage.element) / kPieceBytes : 0;
  return std::max(by_length, a.rows() / a.LongestColumn() / kBandsPerPart);
}

Index MostCheapSlices(const MatrixView& a) {
  if (a.transposed) return a.LongestColumn() * StoredBytes(a.storage.element) / kPieceBytes;
  return static_cast<Index>(StoredElements(a) / static_cast<double>(a.rows())) / kColumnsPerSlice;
}

bool IsSmall(const MatvecJob& job) {
  const MatrixView& a = job.a;
  const bool fits = std::max(a.rows(), a.cols()) <= kMostSmallSide &&
                    a.rows() * a.cols() * StoredBytes(a.storage.element) <= kMostSmallBytes;
  return fits && a.IsDense() && job.x.inc == 1 && job.y.inc == 1;
}

// As many as fit the scratch.
Index MostSlices(const MatrixView& a, Precision precision) {
  return std::max<Index>(1, Index{kScratchCapBytes} / (a.rows() * ComputedBytes(precision)));
}

// Groups normally take outputs of their own. Slicing the sums costs a second launch, and pays when the
// outputs are too few, or when it lets each element of a mirrored matrix be read once instead of twice.
bool ShouldSlice(const MatvecJob& job, Precision precision, const Crew& crew) {
  const MatrixView& a = job.a;
  if (!job.batch.IsOneItem() || crew.cores > MostSlices(a, precision)) return false;
  if (a.mirror != Mirror::kZeros) return ColumnSlope(a) != kFlat;
  const Index least_outputs =
      a.transposed ? kLeastSumsPerCore : kLeastColumnBytesPerCore / StoredBytes(a.storage.element);
  if (a.rows() < crew.cores * least_outputs && a.cols() > a.rows()) return true;
  if (!job.in_place && StreamingCost(a) < kInTwoLaunches.least_cost) return false;
  return MostCheapParts(a) < std::min(kAmpleGroupsPerCore * crew.cores, MostCheapSlices(a));
}

struct Shares {
  Index item_groups = 1;  // Each takes a stretch of the batch.
  Index parts = 1;
  Index slices = 1;

  [[nodiscard]] Index groups() const { return item_groups * parts * slices; }
};

Shares ShareOut(const Call& call, const MatvecJob& job) {
  const MatrixView& a = job.a;
  const Index items = job.batch.count;
  const bool needs_second_launch = job.in_place || (a.mirror != Mirror::kZeros && items == 1);
  const Crew crew = CrewFor(call.device(), (kItemCost + StreamingCost(a)) * static_cast<double>(items),
                            needs_second_launch ? Launches::kTwo : Launches::kOne);
  const Index cores = crew.cores;
  if (cores == 1) return {};
  if (ShouldSlice(job, call.precision(), crew)) {
    const Index slices =
        crew.GroupsUpTo(std::min({MostCheapSlices(a), MostSlices(a, call.precision()), kMostPartialResults}));
    return {.parts = std::clamp<Index>(MostCheapParts(a), 1, crew.groups / slices), .slices = slices};
  }
  if (items >= kAmpleGroupsPerCore * cores) return {.item_groups = std::min(items, crew.groups)};
  const Index least_parts = std::min(cores, CeilDiv(kAmpleGroupsPerCore * cores, items));
  return {.item_groups = items, .parts = std::max(least_parts, crew.GroupsUpTo(MostCheapParts(a)) / items)};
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
  SharedMatvec arguments{.stage = kStageWhole,
                         .parts = shares.parts,
                         .output_slope = a.mirror == Mirror::kZeros ? RowSlope(a) : Index{kFlat},
                         .slices = shares.slices,
                         .slice_slope = RowSlope(Transposed(a)),
                         .partial_pitch = RoundUp(a.rows(), device.Lanes(precision)),
                         .has_small_items = shares.parts == 1 && IsSmall(job),
                         .product = ArgumentsOf(job, precision)};
  const Memory matrix = a.storage.buffer;
  const Memory x = job.x.storage.buffer;
  const Memory y = job.y.storage.buffer;
  if (!job.batch.IsOneItem())
    return call.Launch(variant, grid, arguments, {matrix, x, y, job.batch.TableOr(y)});
  const bool reads_all_first = grid.groups == 1 && job.y.length <= kernel.line;
  if (shares.slices == 1 && (!job.in_place || reads_all_first))
    return call.Launch(variant, grid, arguments, {matrix, x, y});

  const Index partial_elements = shares.slices * arguments.partial_pitch;
  TRY_ASSIGN(cl_mem partials,
             call.LeaseScratch(Saturating(partial_elements * ComputedBytes(precision)).value()));
  arguments.stage = kStagePartial;
  TRY(call.Launch(variant, grid, arguments, {matrix, x, partials}));
  arguments.stage = kStageMerge;
  arguments.parts = CoresForStreaming(device, precision, static_cast<double>(partial_elements));
  arguments.output_slope = kFlat;
  return call.Launch(variant, {.groups = arguments.parts}, arguments, {matrix, partials, y});
}

}  // namespace clblast::kernels::cpu
