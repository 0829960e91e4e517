// Cuts a product into launches. The depth is cut into slices that run side by side, where C alone would leave
// the device idle, and into rounds that follow each other, so that no sum is long. C is cut into pieces, so
// that no launch is long.
#include "kernels/common/encode.hpp"
#include "kernels/gpu/gemm_arguments.h"
#include "kernels/gpu/gemm_kernel.hpp"
#include "kernels/gpu/geometry.hpp"
#include "text/kernels.hpp"

namespace clblast::kernels::gpu {
namespace {

struct MergeKernel {
  NAMED_FIELDS(width, tile_rows, tile_cols);
  static constexpr KernelSource kSource{"gemm_merge", text::gpu_gemm_merge, kFields};
};

// Three of NVIDIA's warps for each of a core's four schedulers.
constexpr Index kItemsToOccupyCore = 384;
constexpr Index kMostSlices = 4096;
constexpr Index kMostGroupsInLaunch = 65535;
constexpr Index kMostBandHeight = 16;
// Every kernel's step divides it, so slices are as well aligned as their factors.
constexpr Index kDepthGrain = 32;

// 4,096 equal floats, added one by one, lose up to 6e-5 of their sum. Halves are rounded far more coarsely in
// the end. For doubles it only bounds the time that one task takes.
Index LongestSum(const GemmJob& job, Precision precision) {
  const bool is_single = precision != Precision::kHalf && !IsDouble(precision);
  return (is_single ? 4096 : 16384) / Parts(precision) / (job.adds_mirror_image ? 2 : 1);
}

// Multiply-adds that the slowest device of its kind does in about a quarter of a second, by estimate. A
// display's watchdog allows two seconds.
double MostWorkInLaunch(const Device& device, Precision precision) {
  double per_unit = 1e9;
  if (device.vendor == Vendor::kNvidia || device.vendor == Vendor::kAmd) per_unit = 8e9;
  if (device.architecture == Architecture::kIntelGpu) per_unit = 5e8;
  if (IsDouble(precision)) per_unit /= HasFastDoubles(device) ? 2 : 16;
  return per_unit * static_cast<double>(device.compute_units) / (Parts(precision) * Parts(precision));
}

Divider DividerFor(Index count) {
  const auto shift = static_cast<Index>(std::bit_width(static_cast<std::uint64_t>(count - 1)));
  return {.count = count, .multiplier = CeilDiv(Index{1} << (31 + shift), count), .shift = shift};
}

TaskOrder OrderOf(Index tiles_down, Index tiles_across, Index slices) {
  const Index bands = CeilDiv(tiles_down, kMostBandHeight);
  return {.band_height = DividerFor(CeilDiv(tiles_down, bands)),
          .tiles_across = DividerFor(tiles_across),
          .bands = DividerFor(bands),
          .slices = DividerFor(slices)};
}

Index TaskCount(const TaskOrder& order, Index items) {
  return order.band_height.count * order.tiles_across.count * order.bands.count * order.slices.count * items;
}

Factor FactorOf(const MatrixView& view, bool is_across, Index item_stride) {
  return {.offset = view.offset,
          .ld = view.ld,
          .item_stride = item_stride,
          .is_across = is_across,
          .conjugated = view.conjugated};
}

// What is stored of the factor that has a structure, if one has.
void DescribeStructure(const GemmJob& job, ProductArguments& arguments) {
  // A triangle of one element looks dense, but a product in place needs the care that triangles get.
  const bool is_in_a = !job.a.IsDense() || job.overwritten == Overwritten::kB;
  if (!is_in_a && job.b.IsDense() && job.overwritten == Overwritten::kNeither) return;
  const MatrixView& view = is_in_a ? job.a : job.b;
  const bool is_across = is_in_a ? IsAcrossInA(job) : IsAcrossInB(job);
  arguments.triangle = {.place = is_in_a ? kTriangleInA : kTriangleInB,
                        .diagonal = view.mirror == Mirror::kHermitian ? kDiagonalReal : kDiagonalStored,
                        .ends_at_diagonal = (view.above == 0) != is_across,
                        .conjugates_mirror = view.mirror == Mirror::kHermitian};
  if (view.unit_diagonal) arguments.triangle.diagonal = kDiagonalUnit;
  if (view.mirror != Mirror::kZeros) arguments.terms = kAddsOtherTriangle;
}

// All but what differs from one launch to the next.
ProductArguments ArgumentsOf(const GemmJob& job, Precision precision, Index lanes) {
  const bool is_hermitian = job.c.mirror == Mirror::kHermitian;
  const bool scales_a = job.adds_mirror_image && is_hermitian && job.alpha.imag() != 0;
  ProductArguments arguments{};
  arguments.has_table = job.batch.table != nullptr;
  arguments.may_read_ahead = MayReadAhead(job, lanes);
  arguments.has_ragged_columns =
      (!IsAcrossInA(job) && job.c.rows() % lanes != 0) || (!IsAcrossInB(job) && job.c.cols() % lanes != 0);
  arguments.a = FactorOf(job.a, IsAcrossInA(job), job.batch.a_stride);
  arguments.b = FactorOf(job.b, IsAcrossInB(job), job.batch.b_stride);
  // A table's offsets replace those of the views.
  if (job.batch.table != nullptr) arguments.a.offset = arguments.b.offset = 0;
  arguments.terms = job.adds_mirror_image ? kAddsMirrorImage : kOneTerm;
  DescribeStructure(job, arguments);
  arguments.a_scale = Encode(scales_a ? job.alpha : 1.0, precision);
  arguments.c = {.offset = job.batch.table != nullptr ? 0 : job.c.offset,
                 .ld = job.c.ld,
                 .item_stride = job.batch.c_stride,
                 .below = job.c.below,
                 .above = job.c.above};
  arguments.is_c_hermitian = is_hermitian;
  arguments.alpha = Encode(scales_a ? 1.0 : job.alpha, precision);
  arguments.beta = Encode(job.beta, precision);
  if (job.image != nullptr) arguments.image = Encode(*job.image);
  return arguments;
}

class Launcher {
 public:
  Launcher(Call& call, const GemmJob& job, const ProductKernel& kernel)
      : call_(call),
        job_(job),
        kernel_(kernel),
        lanes_(kernel.width / Parts(call.precision())),
        arguments_(ArgumentsOf(job, call.precision(), lanes_)),
        partials_(job.c.storage.buffer) {
    CutDepth();
  }

  [[nodiscard]] Piece Whole() const {
    return {.first_row = 0,
            .rows = job_.c.rows(),
            .first_col = 0,
            .cols = job_.c.cols(),
            .first_item = 0,
            .items = job_.batch.count};
  }

  Status Run() {
    if (arguments_.is_partial != 0) {
      const double bytes = std::min(PartialBytes(Whole()) * static_cast<double>(slices_), ScratchBytes());
      TRY_ASSIGN(partials_, call_.LeaseScratch(static_cast<size_t>(bytes)));
    }
    return Run(Whole());
  }

  // The partials of one vector of C are shared among several work-items.
  Status Merge(const Piece& piece) {
    constexpr Index kGroupSize = 64;
    constexpr Index kSlicesEach = 8;
    const Variant variant = Specialise(
        call_.precision(), MergeKernel{.width = kernel_.width, .tile_rows = lanes_, .tile_cols = 1});
    TRY_ASSIGN(const Index group_size, KernelGroup(call_, variant, DeviceGroup(call_.device(), kGroupSize)));
    ProductArguments arguments = arguments_;
    arguments.piece = piece;
    arguments.is_partial = arguments.continues = 0;
    const Index sharers = std::min(group_size, PowerOfTwoAtMost(slices_ / kSlicesEach));
    arguments.sharers = static_cast<int>(sharers);
    const Index vectors = CeilDiv(piece.rows, lanes_);
    arguments.order = {.band_height = DividerFor(vectors),
                       .tiles_across = DividerFor(piece.cols),
                       .bands = DividerFor(1),
                       .slices = DividerFor(1)};
    return Launch(variant,
                  {.groups = CeilDiv(TaskCount(arguments.order, piece.items) * sharers, group_size),
                   .group_size = group_size},
                  arguments);
  }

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
    const bool is_triangular = arguments_.triangle.place != kNoTriangle && arguments_.terms == kOneTerm;
    return static_cast<double>(Index{kScratchCapBytes} - (is_triangular ? kMostCopiedBytes : 0));
  }

  [[nodiscard]] Index UsefulSlices(Index depth) const {
    // A shallower slice would spend too much of its time on its partial sums.
    const Index least_depth = std::clamp<Index>(8 * std::min(kernel_.tile_rows, kernel_.tile_cols), 64, 512);
    if (depth < 2 * least_depth || job_.overwritten != Overwritten::kNeither) return 1;
    const double tiles = Tiles(Whole()) / (job_.c.mirror == Mirror::kZeros ? 1 : 2);
    const double to_occupy = static_cast<double>(CoresOf(call_.device()) * kItemsToOccupyCore) /
                             (tiles * static_cast<double>(kernel_.items_per_task));
    const auto affordable = static_cast<Index>(std::min(to_occupy, ScratchBytes() / PartialBytes(Whole())));
    return std::clamp<Index>(std::min(affordable, depth / least_depth), 1, kMostSlices);
  }

  void CutDepth() {
    const Index depth = job_.alpha == 0.0 ? 1 : job_.a.cols();
    const Index slices = UsefulSlices(depth);
    const Index rounds = CeilDiv(depth, slices * LongestSum(job_, call_.precision()));
    arguments_.depth_end = depth;
    arguments_.slice_depth = RoundUp(CeilDiv(depth, slices * rounds), kDepthGrain);
    slices_ = std::min(slices, CeilDiv(depth, arguments_.slice_depth));
    // Rounds add up in C itself, unless it is stored less precisely than it is summed.
    arguments_.is_partial =
        slices_ > 1 || (rounds > 1 && call_.element_bytes() < ComputedBytes(call_.precision()));
  }

  [[nodiscard]] bool FitsOneLaunch(const Piece& piece) const {
    // Storing an element takes about as long as this many multiply-adds.
    constexpr Index kCostOfStoring = 64;
    // A band may end in empty tasks.
    constexpr Index kMostGroups = kMostGroupsInLaunch - kMostGroupsInLaunch / kMostBandHeight * 2;
    const double tasks = Tiles(piece) * static_cast<double>(slices_);
    const Index depth = arguments_.slice_depth * (job_.adds_mirror_image ? 2 : 1) + kCostOfStoring;
    const double work = tasks * static_cast<double>(kernel_.tile_rows * kernel_.tile_cols * depth);
    return tasks * static_cast<double>(kernel_.items_per_task) <=
               static_cast<double>(kMostGroups * kernel_.group_size) &&
           work <= MostWorkInLaunch(call_.device(), call_.precision()) &&
           (arguments_.is_partial == 0 ||
            PartialBytes(piece) * static_cast<double>(slices_) <= ScratchBytes());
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

  Status RunRounds(const Piece& piece, const TaskOrder& order) {
    arguments_.piece = piece;
    arguments_.order = order;
    if (arguments_.is_partial != 0) {
      const Index ld = CeilDiv(piece.rows, lanes_);
      arguments_.partials = {.slices = slices_, .ld = ld, .stride = ld * piece.cols};
    }
    const Grid grid{
        .groups = CeilDiv(TaskCount(order, piece.items) * kernel_.items_per_task, kernel_.group_size),
        .group_size = kernel_.group_size};
    for (Index depth = 0; depth < arguments_.depth_end; depth += slices_ * arguments_.slice_depth) {
      arguments_.first_depth = depth;
      arguments_.continues = depth > 0;
      TRY(Launch(kernel_.variant, grid, arguments_));
    }
    if (arguments_.is_partial == 0) return {};
    return Merge(piece);
  }

  // C stands in for the buffers that a launch does not touch.
  Status Launch(const Variant& variant, Grid grid, const ProductArguments& arguments) {
    cl_mem c = job_.c.storage.buffer;
    return call_.Launch(variant, grid, arguments,
                        {job_.a.storage.buffer, job_.b.storage.buffer, c, partials_,
                         job_.batch.table != nullptr ? job_.batch.table : c});
  }

  Call& call_;
  const GemmJob& job_;
  const ProductKernel& kernel_;
  Index lanes_;
  ProductArguments arguments_;
  cl_mem partials_;
  Index slices_ = 1;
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

Status LaunchProduct(Call& call, const GemmJob& job, const ProductKernel& kernel) {
  return Launcher(call, job, kernel).Run();
}

Status WarmUpMerge(Call& call, const GemmJob& job, const ProductKernel& kernel) {
  Launcher launcher(call, job, kernel);
  return launcher.Merge(launcher.Whole());
}

}  // namespace clblast::kernels::gpu
