// Chooses the kernel for a product, by its shape.
#include "kernels/families/warm_up.hpp"
#include "kernels/gpu/gemm/gemm_matrix_units.hpp"
#include "kernels/gpu/gemm/gemm_tiles.hpp"
#include "kernels/gpu/matvec/matvec.hpp"
#include "kernels/gpu/set.hpp"

namespace clblast::kernels::gpu {
namespace {

// kStructured is the large tile of the jobs that kLarge does not take.
enum class Shape { kDirect, kTall, kWide, kSmall, kStructured, kLarge };

bool IsDense(const GemmJob& job) {
  return job.a.IsDense() && job.b.IsDense() && !job.adds_mirror_image &&
         job.overwritten == Overwritten::kNeither;
}

bool SuitsDirect(const GemmJob& job) {
  return IsDense(job) && std::max(job.a.ld, job.b.ld) <= kLongestDirectStep;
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

// The tile comes along, so that no parameters are read twice.
struct Choice {
  Shape shape;
  TileParameters tile = {};  // Unless the shape is kDirect.
};

Choice WithTile(const Call& call, Shape shape) {
  const auto tile_of = [&](const ParameterGroup& group) { return call.Parameters<TileParameters>(group); };
  switch (shape) {
    case Shape::kTall: return {.shape = shape, .tile = tile_of(kGemmSkinnyGroup)};
    case Shape::kWide: return {.shape = shape, .tile = Turned(tile_of(kGemmSkinnyGroup))};
    case Shape::kSmall: return {.shape = shape, .tile = tile_of(kGemmSmallGroup)};
    case Shape::kStructured: return {.shape = shape, .tile = tile_of(kGemmStructuredGroup)};
    case Shape::kLarge: return {.shape = shape, .tile = tile_of(kGemmLargeGroup)};
    case Shape::kDirect: break;
  }
  return {.shape = shape};
}

Choice LargeChoice(const Call& call, const GemmJob& job) {
  const bool is_lean = IsDense(job) && MayReadAhead(job, ProductLanes(call.precision()));
  return WithTile(call, is_lean ? Shape::kLarge : Shape::kStructured);
}

Choice Choose(const Call& call, const GemmJob& job) {
  if (call.IsTrying(kGemmLargeGroup)) return LargeChoice(call, job);
  if (call.IsTrying(kGemmStructuredGroup)) return WithTile(call, Shape::kStructured);
  if (call.IsTrying(kGemmSmallGroup)) return WithTile(call, Shape::kSmall);
  if (call.IsTrying(kGemmSkinnyGroup)) return WithTile(call, Shape::kTall);
  if (call.IsTrying(kGemmDirectGroup) && SuitsDirect(job)) return {.shape = Shape::kDirect};
  const auto limits = call.Parameters<ChoiceParameters>(kGemmChoiceGroup);
  if (limits.least_large_side == 1) return LargeChoice(call, job);

  const Index rows = job.c.rows();
  const Index cols = job.c.cols();
  // With few products, a tile's many work-items finish sooner even if most of them idle.
  const bool is_large_batch = job.batch.count >= CoresOf(call.device());
  const Index most_direct_side = is_large_batch ? limits.most_direct_side : limits.most_direct_side / 3;
  if ((std::max(rows, cols) <= most_direct_side || limits.most_direct_side == kAnySide) && SuitsDirect(job))
    return {.shape = Shape::kDirect};

  const Choice small = WithTile(call, Shape::kSmall);
  if (std::max(rows, cols) > small.tile.rows) {
    const Choice tall = WithTile(call, Shape::kTall);
    if (std::min(rows, cols) <= 2 * tall.tile.cols)
      return rows > cols ? tall : Choice{.shape = Shape::kWide, .tile = Turned(tall.tile)};
  }

  if (rows * cols * job.batch.count < limits.least_large_side * limits.least_large_side) return small;
  const Choice large = LargeChoice(call, job);
  return CostOf(large.tile, job, call.device()) <= CostOf(small.tile, job, call.device()) ? large : small;
}

// NVIDIA loads aligned vectors with other instructions. Only floats are multiplied so fast that a test shows.
Index AlignmentOf(const Call& call, const GemmJob& job) {
  if (call.device().compute_capability == 0 || call.precision() != Precision::kSingle)
    return kAlignmentUnknown;
  constexpr Index kLanes = ProductLanes(Precision::kSingle);
  const auto is_aligned = [&](const MatrixView& view, Index item_stride) {
    return view.storage.origin_bytes % (kLanes * Index{sizeof(float)}) == 0 &&
           (view.offset | view.ld | item_stride) % kLanes == 0;
  };
  const bool are_aligned = is_aligned(job.a, job.batch.a_stride) && is_aligned(job.b, job.batch.b_stride);
  return are_aligned && job.batch.table == nullptr ? kAligned : kMisaligned;
}

Reading DenseReading(const Call& call, const GemmJob& job) {
  return {.a_direction = IsAcrossInA(job) ? kRunsAcross : kRunsDown,
          .b_direction = IsAcrossInB(job) ? kRunsAcross : kRunsDown,
          .alignment = AlignmentOf(call, job),
          .is_structured = false,
          .is_mixed = IsMixed(call, job)};
}

// Only the large tile is built for each transposition. The others test it once in each step, which costs a
// few instructions and saves most of the compilations.
Result<ProductKernel> PortableKernel(Call& call, const GemmJob& job, const Choice& choice) {
  if (choice.shape == Shape::kLarge) return FitTiledKernel(call, choice.tile, DenseReading(call, job));
  if (choice.shape != Shape::kDirect)
    return FitTiledKernel(call, choice.tile, {.is_mixed = IsMixed(call, job)});
  return FitDirectKernel(call, call.Parameters<DirectParameters>(kGemmDirectGroup), IsMixed(call, job));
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

UnitsForm UnitsFormOf(const Call& call, const GemmJob& job) {
  return {.a_element = job.a.storage.element,
          .b_element = job.b.storage.element,
          .transposes_a = job.a.transposed,
          .transposes_b = job.b.transposed,
          .is_mixed = IsMixed(call, job)};
}

bool SuitsUnits(const Call& call, const GemmJob& job, Shape shape) {
  // For narrow types the units are so much faster that their tile pays even where it is too large.
  const bool is_large_enough = call.precision() == Precision::kHalf
                                   ? shape == Shape::kLarge || shape == Shape::kSmall
                                   : shape == Shape::kLarge && call.precision() == Precision::kDouble;
  const bool is_tuning = call.IsTrying(kGemmLargeGroup) || call.IsTrying(kGemmSmallGroup);
  return is_large_enough && !is_tuning && IsDense(job) && MayReadAhead(job, UnitsLanes(call.precision()));
}

Result<ProductKernel> ChooseKernel(Call& call, const GemmJob& job) {
  if (job.image != nullptr) return ConvolutionKernel(call, BitsFor(*job.image));
  const Choice choice = Choose(call, job);
  if (SuitsUnits(call, job, choice.shape)) {
    TRY_ASSIGN(const std::optional<ProductKernel> kernel, MatrixUnitKernel(call, UnitsFormOf(call, job)));
    if (kernel) return *kernel;
  }
  return PortableKernel(call, job, choice);
}

// The columns of `c = weights * vectors` as a batch, if the matrix-vector kernel reads the weights once for
// all of them. A tile would pass them through local memory, in loads half as wide, only to use each a few
// times.
std::optional<MatvecJob> AsVectors(const GemmJob& job, const MatrixView& weights, const MatrixView& vectors,
                                   const MatrixView& c) {
  if (c.cols() > kMostVectors || c.rows() <= c.cols()) return std::nullopt;
  const auto stride_of = [](const MatrixView& view) { return view.transposed ? 1 : view.ld; };
  const MatvecJob batch{
      .alpha = job.alpha,
      .a = weights,
      .x = Column(vectors, 0),
      .beta = job.beta,
      .y = Column(c, 0),
      .batch = {.count = c.cols(), .b_stride = stride_of(vectors), .c_stride = stride_of(c)}};
  if (!IsWeightsByFloats(batch)) return std::nullopt;
  return batch;
}

std::optional<MatvecJob> AsVectors(const GemmJob& job) {
  if (!IsOneDenseProduct(job) || !job.c.IsDense()) return std::nullopt;
  if (IsNarrow(job.a.storage.element)) return AsVectors(job, job.a, job.b, job.c);
  return AsVectors(job, Transposed(job.b), Transposed(job.a), Transposed(job.c));
}

// With nothing to add and nothing to scale, no element is touched.
GemmJob IdleJob(const Storage& factors, const Storage& result) {
  constexpr Index kSide = 8;
  const MatrixView square = DenseMatrix(factors, 0, kSide, kSide, 0);
  return {.alpha = 0.0, .a = square, .b = square, .beta = 1.0, .c = DenseMatrix(result, 0, kSide, kSide, 0)};
}

Status WarmUpKernel(Call& call, const GemmJob& job, const ProductKernel& kernel) {
  TRY(LaunchProduct(call, job, kernel));
  return WarmUpMerge(call, job, kernel);
}

Status WarmUpShapes(Call& call, const GemmJob& idle) {
  const auto launch = [&](const GemmJob& job, Shape shape) -> Status {
    TRY_ASSIGN(const ProductKernel kernel, PortableKernel(call, job, WithTile(call, shape)));
    return WarmUpKernel(call, job, kernel);
  };
  for (const Shape shape : {Shape::kDirect, Shape::kTall, Shape::kWide, Shape::kSmall, Shape::kStructured})
    TRY(launch(idle, shape));

  for (const MatrixView& a : {idle.a, Transposed(idle.a)}) {
    for (const MatrixView& b : {idle.b, Transposed(idle.b)}) {
      GemmJob job = idle;
      job.a = a;
      job.b = b;
      TRY(launch(job, Shape::kLarge));
      GemmJob misaligned = job;
      misaligned.a.offset = 1;
      TRY(launch(misaligned, Shape::kLarge));
      TRY_ASSIGN(const std::optional<ProductKernel> kernel, MatrixUnitKernel(call, UnitsFormOf(call, job)));
      if (kernel) TRY(WarmUpKernel(call, job, *kernel));
    }
  }
  return {};
}

}  // namespace

Status RunGemm(Call& call, const GemmJob& job) {
  if (job.a.storage.element != job.b.storage.element) {
    if (const std::optional<MatvecJob> batch = AsVectors(job)) return RunMatvec(call, *batch);
  }
  TRY_ASSIGN(const ProductKernel kernel, ChooseKernel(call, job));
  // A tile that spans the depth is the only reader of what it writes.
  const Index spanned = job.overwritten == Overwritten::kA ? kernel.tile_cols : kernel.tile_rows;
  if (job.overwritten != Overwritten::kNeither && job.a.cols() > spanned)
    return GemmThroughCopy(call, job, kMostCopiedBytes);
  return LaunchProduct(call, job, kernel);
}

Status WarmUpGemm(Call& call, const Storage& zeros) {
  const GemmJob plain = IdleJob(zeros, zeros);
  TRY(WarmUpShapes(call, plain));
  if (call.precision() == Precision::kHalf) {
    // Only the tensor cores' kernel is built for each type of factor.
    for (const Precision factors : {Precision::kHalf, kBfloat16})
      TRY(WarmUpShapes(call, IdleJob(Retyped(zeros, factors), Retyped(zeros, Precision::kSingle))));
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
