// Chooses the kernel for a product, by its shape.
#include "kernels/families/warm_up.hpp"
#include "kernels/gpu/gemm_matrix_units.hpp"
#include "kernels/gpu/gemm_tiles.hpp"
#include "kernels/gpu/set.hpp"

namespace clblast::kernels::gpu {
namespace {

// kStructured is the large tile of the jobs that kLarge does not take.
enum class Shape { kDirect, kTall, kWide, kSmall, kStructured, kLarge };

bool IsDense(const GemmJob& job) {
  return job.a.IsDense() && job.b.IsDense() && !job.adds_mirror_image &&
         job.overwritten == Overwritten::kNeither;
}

// The direct kernel addresses a tile's elements in 32 bits.
bool SuitsDirect(const GemmJob& job) {
  constexpr Index kLongestStep = Index{1} << 26;
  return IsDense(job) && std::max(job.a.ld, job.b.ld) <= kLongestStep;
}

// In proportion to the time that the busiest core takes. A smaller tile wastes less on edges and shares the
// work more evenly, but fetches more for each multiply-add.
double CostOf(const TileParameters& tile, const GemmJob& job, const Device& device) {
  // An estimate, for the traffic through the cache and local memory as well as the instructions.
  constexpr Index kCostOfFetching = 24;
  const Index tiles = CeilDiv(job.c.rows(), tile.rows) * CeilDiv(job.c.cols(), tile.cols) * job.batch.count;
  return static_cast<double>(CeilDiv(tiles, CoresOf(device))) *
         static_cast<double>(tile.rows * tile.cols + kCostOfFetching * (tile.rows + tile.cols));
}

Shape ShapeOf(const Call& call, const GemmJob& job) {
  const bool is_lean = IsDense(job) && MayReadAhead(job, ProductLanes(call.precision()));
  const Shape large_shape = is_lean ? Shape::kLarge : Shape::kStructured;
  if (call.IsTrying(kGemmLargeGroup)) return large_shape;
  if (call.IsTrying(kGemmStructuredGroup)) return Shape::kStructured;
  if (call.IsTrying(kGemmSmallGroup)) return Shape::kSmall;
  if (call.IsTrying(kGemmSkinnyGroup)) return Shape::kTall;
  if (call.IsTrying(kGemmDirectGroup) && SuitsDirect(job)) return Shape::kDirect;
  const auto choice = call.Parameters<ChoiceParameters>(kGemmChoiceGroup);
  if (choice.least_large_side == 1) return large_shape;

  const Index rows = job.c.rows();
  const Index cols = job.c.cols();
  // With few products, a tile's many work-items finish sooner even if most of them idle.
  const bool is_large_batch = job.batch.count >= CoresOf(call.device());
  const Index most_direct_side = is_large_batch ? choice.most_direct_side : choice.most_direct_side / 3;
  if (SuitsDirect(job) && (std::max(rows, cols) <= most_direct_side || choice.most_direct_side == kAnySide))
    return Shape::kDirect;

  const auto small = call.Parameters<TileParameters>(kGemmSmallGroup);
  const Index skinny_cols = call.Parameters<TileParameters>(kGemmSkinnyGroup).cols;
  if (std::min(rows, cols) <= 2 * skinny_cols && std::max(rows, cols) > small.rows)
    return rows > cols ? Shape::kTall : Shape::kWide;

  const auto large = call.Parameters<TileParameters>(is_lean ? kGemmLargeGroup : kGemmStructuredGroup);
  const bool is_large = rows * cols * job.batch.count >= choice.least_large_side * choice.least_large_side &&
                        CostOf(large, job, call.device()) <= CostOf(small, job, call.device());
  return is_large ? large_shape : Shape::kSmall;
}

// NVIDIA loads aligned vectors with other instructions. Only floats are multiplied so fast that a test shows.
Index AlignmentOf(const Call& call, const GemmJob& job) {
  if (call.device().compute_capability == 0 || call.precision() != Precision::kSingle)
    return kAlignmentUnknown;
  const Index lanes = ProductLanes(call.precision());
  const auto is_aligned = [&](const MatrixView& view, Index item_stride) {
    return view.storage.origin_bytes % (lanes * StoredBytes(view.storage.element)) == 0 &&
           (view.offset | view.ld | item_stride) % lanes == 0;
  };
  const bool are_aligned = is_aligned(job.a, job.batch.a_stride) && is_aligned(job.b, job.batch.b_stride);
  return are_aligned && job.batch.table == nullptr ? kAligned : kMisaligned;
}

Reading DenseReading(const Call& call, const GemmJob& job) {
  return {.a_direction = IsAcrossInA(job) ? kRunsAcross : kRunsDown,
          .b_direction = IsAcrossInB(job) ? kRunsAcross : kRunsDown,
          .alignment = AlignmentOf(call, job),
          .is_structured = false};
}

// Only the large tile is built for each transposition. The others test it once in each step, which costs a
// few instructions and saves most of the compilations.
Result<ProductKernel> PortableKernel(Call& call, const GemmJob& job, Shape shape) {
  const auto tile_of = [&](const ParameterGroup& group) { return call.Parameters<TileParameters>(group); };
  switch (shape) {
    case Shape::kTall: return FitTiledKernel(call, tile_of(kGemmSkinnyGroup), {});
    case Shape::kWide: return FitTiledKernel(call, Turned(tile_of(kGemmSkinnyGroup)), {});
    case Shape::kSmall: return FitTiledKernel(call, tile_of(kGemmSmallGroup), {});
    case Shape::kStructured: return FitTiledKernel(call, tile_of(kGemmStructuredGroup), {});
    case Shape::kLarge: return FitTiledKernel(call, tile_of(kGemmLargeGroup), DenseReading(call, job));
    case Shape::kDirect: break;
  }
  return FitDirectKernel(call, call.Parameters<DirectParameters>(kGemmDirectGroup));
}

// 32 bits do unless a position in the image, in its padding or in the matrix that it stands for needs more.
Index BitsFor(const ImageView& image) {
  const auto reach = [](const ConvolutionAxis& axis) {
    return std::max(
        {axis.pixels + axis.pad, (axis.outputs - 1) * axis.stride, (axis.taps - 1) * axis.dilation});
  };
  constexpr Index kFarthest = Index{1} << 30;
  return std::max({image.pixels(), image.rows(), image.cols(), reach(image.y), reach(image.x)}) <= kFarthest
             ? 32
             : 64;
}

Result<ProductKernel> ConvolutionKernel(Call& call, Index image_bits) {
  return FitTiledKernel(call, call.Parameters<TileParameters>(kConvolutionGroup),
                        {.a_direction = kRunsDown,
                         .b_direction = kRunsAcross,
                         .is_structured = false,
                         .image_bits = image_bits});
}

Result<ProductKernel> ChooseKernel(Call& call, const GemmJob& job) {
  if (job.image != nullptr) return ConvolutionKernel(call, BitsFor(*job.image));
  const Shape shape = ShapeOf(call, job);
  // For halves the units are so much faster that their tile pays even where it is too large.
  const bool suits_units =
      shape == Shape::kLarge || (shape == Shape::kSmall && call.precision() == Precision::kHalf);
  const bool is_tuning = call.IsTrying(kGemmLargeGroup) || call.IsTrying(kGemmSmallGroup);
  if (suits_units && !is_tuning && IsDense(job)) {
    TRY_ASSIGN(const std::optional<ProductKernel> kernel, MatrixUnitKernel(call, job));
    if (kernel) return *kernel;
  }
  return PortableKernel(call, job, shape);
}

}  // namespace

Status RunGemm(Call& call, const GemmJob& job) {
  TRY_ASSIGN(const ProductKernel kernel, ChooseKernel(call, job));
  // A tile that spans the depth is the only reader of what it writes.
  const Index spanned = job.overwritten == Overwritten::kA ? kernel.tile_cols : kernel.tile_rows;
  if (job.overwritten != Overwritten::kNeither && job.a.cols() > spanned)
    return GemmThroughCopy(call, job, kMostCopiedBytes);
  return LaunchProduct(call, job, kernel);
}

Status WarmUpGemm(Call& call, const Storage& zeros) {
  // With nothing to add and nothing to scale, no element is touched.
  constexpr Index kSide = 8;
  const MatrixView square = DenseMatrix(zeros, 0, kSide, kSide, 0);
  const GemmJob plain{.alpha = 0.0, .a = square, .b = square, .beta = 1.0, .c = square};
  const auto launch = [&](const GemmJob& job, Shape shape) -> Status {
    TRY_ASSIGN(const ProductKernel kernel, PortableKernel(call, job, shape));
    TRY(LaunchProduct(call, job, kernel));
    return WarmUpMerge(call, job, kernel);
  };
  for (const Shape shape : {Shape::kDirect, Shape::kTall, Shape::kWide, Shape::kSmall, Shape::kStructured})
    TRY(launch(plain, shape));

  for (const MatrixView& a : {square, Transposed(square)}) {
    for (const MatrixView& b : {square, Transposed(square)}) {
      const GemmJob job{.alpha = 0.0, .a = a, .b = b, .beta = 1.0, .c = square};
      TRY(launch(job, Shape::kLarge));
      GemmJob misaligned = job;
      misaligned.a.offset = 1;
      TRY(launch(misaligned, Shape::kLarge));
      TRY_ASSIGN(const std::optional<ProductKernel> kernel, MatrixUnitKernel(call, job));
      if (!kernel) continue;
      TRY(LaunchProduct(call, job, *kernel));
      TRY(WarmUpMerge(call, job, *kernel));
    }
  }

  if (IsComplex(call.precision())) return {};
  const ImageView image = SinglePixel(zeros);
  GemmJob convolution = plain;
  convolution.image = &image;
  for (const Index bits : {32, 64}) {
    TRY_ASSIGN(const ProductKernel kernel, ConvolutionKernel(call, bits));
    TRY(LaunchProduct(call, convolution, kernel));
  }
  return {};
}

}  // namespace clblast::kernels::gpu
