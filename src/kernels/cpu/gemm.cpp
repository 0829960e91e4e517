#include <numeric>

#include "kernels/common/encode.hpp"
#include "kernels/cpu/arguments.h"
#include "kernels/cpu/blocking.hpp"
#include "kernels/cpu/geometry.hpp"
#include "kernels/cpu/set.hpp"
#include "kernels/families/warm_up.hpp"
#include "text/kernels.hpp"

namespace clblast::kernels::cpu {
namespace {

struct GemmKernel {
  NAMED_FIELDS(width, tile_vectors, tile_cols, block_rows, depth, chunk_cols, sum_cols, convolves);
  static constexpr KernelSource kSource{"gemm", text::cpu_gemm, kFields};
};

// How many of `parts` should cut the rows. Each part packs its own rows of A and reads its own columns of B;
// the second costs less, because it is prefetched.
Index RowParts(const GemmJob& job, Index parts) {
  if (job.overwritten != Overwritten::kNeither) return job.overwritten == Overwritten::kA ? parts : 1;
  const bool has_uneven_columns =
      job.c.mirror != Mirror::kZeros || (job.b.mirror == Mirror::kZeros && ColumnSlope(job.b) != kFlat);
  if (has_uneven_columns) return parts;
  const auto cost = [&](Index row_parts) {
    return kRowCostInColumns * job.c.rows() / row_parts + job.c.cols() * row_parts / parts;
  };
  Index best = 1;
  for (Index row_parts = 2; row_parts <= parts; ++row_parts) {
    if (parts % row_parts == 0 && cost(row_parts) <= cost(best)) best = row_parts;
  }
  return best;
}

Index WorkSlope(const GemmJob& job) {
  if (job.c.mirror != Mirror::kZeros) return RowSlope(job.c);
  return job.a.mirror == Mirror::kZeros ? RowSlope(job.a) : Index{kFlat};
}

// It can if what a tile overwrites is packed by then, and no later block needs it.
bool CanOverwrite(const GemmJob& job, const Blocking& b) {
  const Index k = job.a.cols();
  if (k > b.depth) return false;
  return job.overwritten == Overwritten::kB ? k <= b.block_rows : b.sum_cols == 0 || k <= b.sum_cols;
}

Index CoresOf(const Call& call, const GemmJob& job) {
  const auto costed = [](Index size) { return static_cast<double>(std::max(size, kLeastCostedSide)); };
  const double each = costed(job.c.rows()) * costed(job.c.cols()) * costed(job.a.cols());
  return CoresForMultiplying(call.device(), call.precision(), each * static_cast<double>(job.batch.count));
}

Index PartialBytes(const GemmJob& job, Precision precision) {
  return job.c.rows() * job.c.cols() * ComputedBytes(precision);
}

// Of the depth. With a small C, cutting that up instead would have every core read all of A or all of B.
Index SlicesOf(const GemmJob& job, Precision precision, Index cores) {
  const bool is_deep = std::max(job.c.rows(), job.c.cols()) <= kMostSlicedSidePerCore * cores &&
                       job.a.cols() >= kLeastSlicedDepthPerCore * cores;
  if (!is_deep || !IsOneDenseProduct(job) || job.overwritten != Overwritten::kNeither || job.alpha == 0.0)
    return 1;
  return std::clamp<Index>(Index{kScratchCapBytes} / PartialBytes(job, precision), 1, cores);
}

// Each item is cut into `parts`.
GemmArguments ArgumentsOf(const GemmJob& job, Precision precision, Index parts) {
  const Index row_parts = RowParts(job, parts);
  return {.row_parts = row_parts,
          .col_parts = parts / row_parts,
          .row_slope = WorkSlope(job),
          .k = job.a.cols(),
          .stage = kStageWhole,
          .slice_depth = 0,
          .terms = job.adds_mirror_image ? 2 : 1,
          .item_count = job.batch.count,
          .has_table = job.batch.table != nullptr,
          .a_stride = job.batch.a_stride,
          .b_stride = job.batch.b_stride,
          .c_stride = job.batch.c_stride,
          .a = Encode(job.a),
          .b = Encode(job.b),
          .c = Encode(job.c),
          .image = job.image != nullptr ? Encode(*job.image) : Image{},
          .alpha = Encode(job.alpha, precision),
          .beta = Encode(job.beta, precision)};
}

// The slices run as the items of a batch whose strides step along the depth.
void SliceDepth(GemmArguments& arguments, const GemmJob& job, Index slices) {
  constexpr Index kGrain = 32;  // Whole vectors and cache lines.
  arguments.stage = kStagePartial;
  arguments.slice_depth = RoundUp(CeilDiv(arguments.k, slices), kGrain);
  arguments.item_count = CeilDiv(arguments.k, arguments.slice_depth);
  arguments.a_stride = arguments.slice_depth * (job.a.transposed ? 1 : job.a.ld);
  arguments.b_stride = arguments.slice_depth * (job.b.transposed ? job.b.ld : 1);
}

}  // namespace

Status RunGemm(Call& call, const GemmJob& job) {
  const Precision precision = call.precision();
  // Read once: another thread may override the parameters at any time.
  const Blocking b = ChooseBlocking(call, /*blocks=*/1);
  if (job.overwritten != Overwritten::kNeither && !CanOverwrite(job, b))
    return GemmThroughCopy(call, job, Index{kScratchCapBytes});
  const Variant variant = Specialise(precision, GemmKernel{.width = call.device().VectorWidth(precision),
                                                           .tile_vectors = b.tile_vectors,
                                                           .tile_cols = b.tile_cols,
                                                           .block_rows = b.block_rows,
                                                           .depth = b.depth,
                                                           .chunk_cols = b.chunk_cols,
                                                           .sum_cols = b.sum_cols,
                                                           .convolves = job.image != nullptr});
  const Index cores = CoresOf(call, job);
  const Index slices = SlicesOf(job, precision, cores);
  const Index items = slices * job.batch.count;
  const Index parts = items >= kLeastProductsPerCore * cores ? 1 : cores / std::gcd(cores, items);
  GemmArguments arguments = ArgumentsOf(job, precision, parts);
  const auto launch = [&](Memory extra) {
    return call.Launch(variant, {.groups = cores}, arguments,
                       {job.a.storage.buffer, job.b.storage.buffer, job.c.storage.buffer, extra});
  };
  // A kernel with neither a table nor slices does not touch its extra buffer.
  if (slices == 1) return launch(job.batch.table != nullptr ? Memory(job.batch.table) : job.c.storage.buffer);

  SliceDepth(arguments, job, slices);
  TRY_ASSIGN(cl_mem partials,
             call.LeaseScratch(Saturating(arguments.item_count * PartialBytes(job, precision)).value()));
  TRY(launch(partials));
  arguments.stage = kStageMerge;
  return launch(partials);
}

Status WarmUpGemm(Call& call, const Storage& zeros) {
  const MatrixView one = DenseMatrix(zeros, 0, 1, 1, 1);
  const ImageView image = SinglePixel(zeros);
  GemmJob job{.alpha = 1.0, .a = one, .b = one, .beta = 0.0, .c = one};
  TRY(RunGemm(call, job));
  if (IsComplex(call.precision())) return {};
  job.image = &image;
  return RunGemm(call, job);
}

}  // namespace clblast::kernels::cpu
