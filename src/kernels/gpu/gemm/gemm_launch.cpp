// Cuts a product into launches. The depth is cut into slices that run side by side, where C alone would leave
// the device idle, and into rounds that follow each other, so that no sum is long. C is cut into pieces, so
// that no launch is long.
#include "kernels/gpu/gemm/gemm_encoding.hpp"
#include "kernels/gpu/support/geometry.hpp"
#include "text/kernels.hpp"

namespace clblast::kernels::gpu {
namespace {

struct MergeKernel {
  NAMED_FIELDS(width, tile_rows, tile_cols, most_items, mixed);
  static constexpr KernelSource kSource{"gemm_merge", text::gpu_gemm_merge, kFields};
};

// Three of NVIDIA's warps for each of a core's four schedulers.
constexpr Index kItemsToOccupyCore = 384;
constexpr Index kMostSlices = 4096;
constexpr Index kLongestSideInLaunch = kFar / 4;
constexpr Index kMostBandHeight = 16;
// Every kernel's step divides it, so slices are as well aligned as their factors.
constexpr Index kDepthGrain = 32;

bool IsTriangular(const MatrixView& view) { return !view.IsDense() && view.mirror == Mirror::kZeros; }

TaskOrder OrderOf(Index tiles_down, Index tiles_across, Index slices) {
  const Index bands = CeilDiv(tiles_down, kMostBandHeight);
  return {.band_height = DividerFor(CeilDiv(tiles_down, bands)),
          .tiles_across = DividerFor(tiles_across),
          .bands = DividerFor(bands),
          .slices = DividerFor(slices)};
}

Grid GridOf(const TaskOrder& order, Index items, Index items_per_task, Index group_size) {
  const Index tasks =
      items * order.band_height.count * order.tiles_across.count * order.bands.count * order.slices.count;
  return {.groups = CeilDiv(tasks * items_per_task, group_size), .group_size = group_size};
}

class Launcher {
 public:
  Launcher(Call& call, const GemmJob& job, const ProductKernel& kernel)
      : call_(call),
        job_(job),
        kernel_(kernel),
        lanes_(kernel.width / Parts(call.precision())),
        whole_{.rows = job.c.rows(),
               .cols = job.c.cols(),
               .items = job.batch.count,
               .depth = job.alpha == 0.0 ? 1 : job.a.cols()},
        partials_(job.c.storage.buffer) {
    CutDepth();
  }

  Status Run() {
    if (is_partial_) {
      const double bytes = std::min(PartialBytes(whole_) * static_cast<double>(slices_), ScratchBytes());
      TRY_ASSIGN(partials_, call_.LeaseScratch(static_cast<size_t>(bytes)));
    }
    return Run(whole_);
  }

  Status MergeNothing() { return Merge(whole_, 0); }

 private:
  [[nodiscard]] double Tiles(const Piece& piece) const {
    return static_cast<double>(CeilDiv(piece.rows, kernel_.tile_rows) *
                               CeilDiv(piece.cols, kernel_.tile_cols)) *
           static_cast<double>(piece.items);
  }

  // For one slice.
  [[nodiscard]] double PartialBytes(const Piece& piece) const {
    return static_cast<double>(RoundUp(piece.rows, lanes_) * piece.cols) * static_cast<double>(piece.items) *
           ComputedBytes(call_.precision());
  }

  // A triangular product may hold a copy of its other factor.
  [[nodiscard]] double ScratchBytes() const {
    const bool is_triangular = IsTriangular(job_.a) || IsTriangular(job_.b);
    return static_cast<double>(Index{kScratchCapBytes} - (is_triangular ? kMostCopiedBytes : 0));
  }

  [[nodiscard]] Index UsefulSlices(Index depth) const {
    // A shallower slice would spend too much of its time on its partial sums.
    const Index least_depth = std::clamp<Index>(8 * std::min(kernel_.tile_rows, kernel_.tile_cols), 64, 512);
    if (depth < 2 * least_depth || job_.overwritten != Overwritten::kNeither) return 1;
    const double tiles = Tiles(whole_) / (job_.c.mirror == Mirror::kZeros ? 1 : 2);
    const double to_occupy = static_cast<double>(CoresOf(call_.device()) * kItemsToOccupyCore) /
                             (tiles * static_cast<double>(kernel_.items_per_task));
    const auto affordable = static_cast<Index>(std::min(to_occupy, ScratchBytes() / PartialBytes(whole_)));
    return std::clamp<Index>(std::min(affordable, depth / least_depth), 1, kMostSlices);
  }

  void CutDepth() {
    const Index depth = whole_.depth;
    const Index slices = UsefulSlices(depth);
    const Index longest = LongestSum(job_.c.storage.element) / (job_.adds_mirror_image ? 2 : 1);
    const Index rounds = CeilDiv(depth, slices * longest);
    slice_depth_ = RoundUp(CeilDiv(depth, slices * rounds), kDepthGrain);
    slices_ = std::min(slices, CeilDiv(depth, slice_depth_));
    // Rounds add up in C itself, unless it is stored less precisely than it is summed.
    is_partial_ = slices_ > 1 || (rounds > 1 && IsNarrow(job_.c.storage.element));
  }

  [[nodiscard]] bool FitsOneLaunch(const Piece& piece) const {
    // A band may end in empty tasks.
    constexpr Index kMostGroups = kMostGroupsInLaunch - kMostGroupsInLaunch / kMostBandHeight * 2;
    const double tasks = Tiles(piece) * static_cast<double>(slices_);
    const Index depth = slice_depth_ * (job_.adds_mirror_image ? 2 : 1) + kCostOfStoring;
    const double work = tasks * static_cast<double>(kernel_.tile_rows * kernel_.tile_cols * depth);
    const double groups =
        tasks * static_cast<double>(kernel_.items_per_task) / static_cast<double>(kernel_.group_size);
    return groups <= kMostGroups && std::max(piece.rows, piece.cols) <= kLongestSideInLaunch &&
           work <= MostWorkInLaunch(call_.device(), call_.precision()) &&
           (!is_partial_ || PartialBytes(piece) * static_cast<double>(slices_) <= ScratchBytes());
  }

  Status Run(const Piece& piece) {
    const Index tiles_down = CeilDiv(piece.rows, kernel_.tile_rows);
    const Index tiles_across = CeilDiv(piece.cols, kernel_.tile_cols);
    if (Tiles(piece) == 1 || FitsOneLaunch(piece))
      return RunRounds(piece, OrderOf(tiles_down, tiles_across, slices_));
    if (piece.items > 1) return RunHalves(piece, &Piece::first_item, &Piece::items, piece.items / 2);
    if (tiles_down > tiles_across)
      return RunHalves(piece, &Piece::first_row, &Piece::rows, tiles_down / 2 * kernel_.tile_rows);
    return RunHalves(piece, &Piece::first_col, &Piece::cols, tiles_across / 2 * kernel_.tile_cols);
  }

  Status RunHalves(const Piece& piece, Index Piece::*first, Index Piece::*count, Index early_count) {
    Piece part = piece;
    part.*count = early_count;
    TRY(Run(part));
    part.*first += early_count;
    part.*count = piece.*count - early_count;
    return Run(part);
  }

  [[nodiscard]] Partials PartialsOf(const Piece& piece, Index slices, Index sharers) const {
    const Index ld = CeilDiv(piece.rows, lanes_);
    return {.slices = static_cast<int>(slices),
            .ld = static_cast<int>(ld),
            .stride = static_cast<int>(ld * piece.cols),
            .sharers = static_cast<int>(sharers)};
  }

  Status RunRounds(const Piece& piece, const TaskOrder& order) {
    const Grid grid = GridOf(order, piece.items, kernel_.items_per_task, kernel_.group_size);
    for (Piece round = piece; round.first_depth < piece.depth; round.first_depth += round.depth) {
      round.depth = std::min(slices_ * slice_depth_, piece.depth - round.first_depth);
      ProductArguments arguments = ArgumentsOf(job_, round, call_.precision(), lanes_);
      arguments.order = order;
      arguments.slice_depth = static_cast<int>(slice_depth_);
      arguments.is_partial = is_partial_;
      if (is_partial_) arguments.partials = PartialsOf(piece, slices_, 1);
      TRY(Launch(kernel_.variant, grid, arguments));
    }
    if (!is_partial_) return {};
    return Merge(piece, slices_);
  }

  // A task is one vector of C, whose partials several work-items may share.
  Status Merge(const Piece& piece, Index slices) {
    constexpr Index kGroupSize = 64;
    constexpr Index kSlicesEach = 8;
    const Variant variant =
        Specialise(call_.precision(), MergeKernel{.width = kernel_.width,
                                                  .tile_rows = lanes_,
                                                  .tile_cols = 1,
                                                  .most_items = kGroupSize,
                                                  .mixed = IsMixed(call_, job_.c.storage.element)});
    TRY_ASSIGN(const Index group_size, KernelGroup(call_, variant, DeviceGroup(call_.device(), kGroupSize)));
    const Index sharers = std::min(group_size, PowerOfTwoAtMost(slices / kSlicesEach));
    ProductArguments arguments = ArgumentsOf(job_, piece, call_.precision(), lanes_);
    arguments.partials = PartialsOf(piece, slices, sharers);
    arguments.order = {.band_height = DividerFor(arguments.partials.ld),
                       .tiles_across = DividerFor(piece.cols),
                       .bands = DividerFor(1),
                       .slices = DividerFor(1)};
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
  Index lanes_;
  Piece whole_;
  Memory partials_;
  Index slices_ = 1;
  Index slice_depth_ = 0;
  bool is_partial_ = false;
};

}  // namespace

bool MayReadAhead(const GemmJob& job, Index lanes) {
  const auto has_room = [&](const MatrixView& view) {
    return view.ld >= RoundUp(view.stored_rows, lanes) - view.stored_rows;
  };
  // A mirrored factor is read in both directions.
  const bool is_safe_in_a =
      job.image != nullptr || (IsAcrossInA(job) && job.a.mirror == Mirror::kZeros) || has_room(job.a);
  return is_safe_in_a && ((IsAcrossInB(job) && job.b.mirror == Mirror::kZeros) || has_room(job.b));
}

Index CoresOf(const Device& device) {
  // Intel counts execution units, and a group runs on a subslice of them.
  constexpr Index kUnitsInSubslice = 16;
  return device.architecture == Architecture::kIntelGpu ? CeilDiv(device.compute_units, kUnitsInSubslice)
                                                        : device.compute_units;
}

bool HasFastDoubles(const Device& device) {
  constexpr std::array<Index, 5> kCapabilities{60, 70, 80, 90, 100};
  return std::ranges::count(kCapabilities, device.compute_capability) != 0;
}

double MostWorkInLaunch(const Device& device, Precision precision) {
  double per_unit = 1e9;
  if (device.vendor == Vendor::kNvidia || device.vendor == Vendor::kAmd) per_unit = 8e9;
  if (device.architecture == Architecture::kIntelGpu) per_unit = 5e8;
  if (IsDouble(precision)) per_unit /= HasFastDoubles(device) ? 2 : 16;
  return per_unit * static_cast<double>(device.compute_units) / (Parts(precision) * Parts(precision));
}

Status LaunchProduct(Call& call, const GemmJob& job, const ProductKernel& kernel) {
  return Launcher(call, job, kernel).Run();
}

Status WarmUpMerge(Call& call, const GemmJob& job, const ProductKernel& kernel) {
  return Launcher(call, job, kernel).MergeNothing();
}

}  // namespace clblast::kernels::gpu
