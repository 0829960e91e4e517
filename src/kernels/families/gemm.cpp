#include "kernels/families/gemm.hpp"

#include "kernels/common/encode.hpp"
#include "kernels/common/gemm_arguments.h"
#include "kernels/families/warm_up.hpp"
#include "kernels/kernel_set.hpp"

namespace clblast::kernels {
namespace {

// The same job with C's columns contiguous, by C^T = B^T A^T.
GemmJob WithTransposedRoles(GemmJob job) {
  std::swap(job.a, job.b);
  std::swap(job.batch.a_stride, job.batch.b_stride);
  for (MatrixView* view : {&job.a, &job.b, &job.c}) *view = Transposed(*view);
  if (job.overwritten == Overwritten::kB) job.overwritten = Overwritten::kA;
  return job;
}

bool IsOneDenseProduct(const GemmJob& job) {
  return job.batch.count == 1 && job.batch.table == nullptr && job.image == nullptr &&
         !job.adds_mirror_image && job.a.IsDense() && job.b.IsDense();
}

Index PartialBytes(const GemmJob& job, Precision precision) {
  return job.c.rows() * job.c.cols() * ComputedBytes(precision);
}

}  // namespace

Status Gemm(Call& call, const GemmJob& job) {
  if (job.c.transposed) return Gemm(call, WithTransposedRoles(job));
  // A single column or row uses each element of the matrix once, so there is nothing to gain by packing it.
  if (IsOneDenseProduct(job) && job.c.IsDense() && std::min(job.c.rows(), job.c.cols()) == 1) {
    const GemmJob upright = job.c.cols() == 1 ? job : WithTransposedRoles(job);
    return Matvec(call, {.alpha = job.alpha,
                         .a = upright.a,
                         .x = Column(upright.b, 0),
                         .beta = job.beta,
                         .y = Column(upright.c, 0)});
  }
  TRY_ASSIGN(const KernelSet* const set, Open(call));
  return set->gemm(call, job);
}

Status MultiplyInPlace(Call& call, Scalar alpha, const MatrixView& a, const MatrixView& b) {
  if (b.cols() == 1)
    return Matvec(
        call, {.alpha = alpha, .a = a, .x = Column(b, 0), .beta = 0.0, .y = Column(b, 0), .in_place = true});
  GemmJob job{.alpha = alpha, .a = a, .b = b, .beta = 0.0, .c = b, .overwritten = Overwritten::kB};
  if (b.transposed) job = WithTransposedRoles(job);
  TRY_ASSIGN(const KernelSet* const set, Open(call));
  TRY_ASSIGN(const bool can_overwrite, set->can_overwrite(call, job));
  return can_overwrite ? set->gemm(call, job) : GemmThroughCopy(call, job, Index{kScratchCapBytes});
}

Status GemmThroughCopy(Call& call, const GemmJob& job, Index most_bytes) {
  const GemmJob from_left = job.overwritten == Overwritten::kA ? WithTransposedRoles(job) : job;
  const MatrixView& b = from_left.b;
  const Index column_bytes = b.rows() * call.element_bytes();
  const Index widest = std::max<Index>(1, most_bytes / column_bytes);
  const Index width = CeilDiv(b.cols(), CeilDiv(b.cols(), widest));
  TRY_ASSIGN(const Storage scratch, call.HoldScratch(width * column_bytes));
  for (Index col = 0; col < b.cols(); col += width) {
    const MatrixView panel = Block(b, 0, col, b.rows(), std::min(width, b.cols() - col));
    const MatrixView copy = Transposed(
        DenseMatrix(scratch, 0, panel.stored_rows, panel.stored_cols, panel.stored_rows), panel.transposed);
    TRY(Gather(call, {.alpha = 1.0, .a = panel, .b = copy}));
    TRY(Gemm(call, {.alpha = job.alpha, .a = from_left.a, .b = copy, .beta = 0.0, .c = panel}));
  }
  return {};
}

Index MostSlices(const GemmJob& job, Precision precision) {
  if (!IsOneDenseProduct(job) || job.overwritten != Overwritten::kNeither) return 1;
  return std::max<Index>(1, Index{kScratchCapBytes} / PartialBytes(job, precision));
}

Status LaunchGemm(Call& call, const GemmJob& job, const GemmPlan& plan) {
  const Precision precision = call.precision();
  GemmArguments arguments{.row_parts = plan.row_parts,
                          .col_parts = plan.col_parts,
                          .row_slope = plan.row_slope,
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
  const auto launch = [&](cl_mem extra) {
    return call.Launch(plan.variant, plan.grid, arguments,
                       {job.a.storage.buffer, job.b.storage.buffer, job.c.storage.buffer, extra});
  };
  // A kernel with neither a table nor slices does not touch its extra buffer.
  if (plan.slices == 1 || job.alpha == 0.0)
    return launch(job.batch.table != nullptr ? job.batch.table : job.c.storage.buffer);

  // The slices run as the items of a batch whose strides step along the depth.
  arguments.slice_depth = RoundUp(CeilDiv(arguments.k, plan.slices), 32);
  arguments.item_count = CeilDiv(arguments.k, arguments.slice_depth);
  arguments.a_stride = arguments.slice_depth * (job.a.transposed ? 1 : job.a.ld);
  arguments.b_stride = arguments.slice_depth * (job.b.transposed ? job.b.ld : 1);
  TRY_ASSIGN(cl_mem partials, call.LeaseScratch(arguments.item_count * PartialBytes(job, precision)));
  arguments.stage = kStagePartial;
  TRY(launch(partials));
  arguments.stage = kStageMerge;
  return launch(partials);
}

Status WarmUpProducts(Call& call, const Storage& zeros) {
  const MatrixView one = DenseMatrix(zeros, 0, 1, 1, 1);
  const ImageView image = SinglePixel(zeros);
  if (!IsComplex(call.precision()))
    TRY(Gemm(call, {.alpha = 1.0, .a = one, .b = one, .beta = 0.0, .c = one, .image = &image}));
  // The shape picks the tile. With nothing to add and nothing to scale, no element is touched.
  for (const Index side : {Index{2}, Index{1} << 12}) {
    const MatrixView square = DenseMatrix(zeros, 0, side, side, 0);
    TRY(Gemm(call, {.alpha = 0.0, .a = square, .b = square, .beta = 1.0, .c = square}));
  }
  return {};
}

}  // namespace clblast::kernels
