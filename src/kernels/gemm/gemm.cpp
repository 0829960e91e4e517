#include "kernels/gemm/gemm.hpp"

#include "kernels/common/encode.hpp"
#include "kernels/gather/gather.hpp"
#include "kernels/gemm/plan.hpp"
#include "kernels/matvec/matvec.hpp"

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

Result<GemmPlan> Plan(Call& call, const GemmJob& job, Index most_slices) {
  TRY(call.Open());
  if (call.device().uses_gpu_kernels) return PlanForGpu(call, job, most_slices);
  return PlanForCpu(call, job, most_slices);
}

Status Launch(Call& call, const GemmJob& job, const GemmPlan& plan) {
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
  if (plan.slices == 1 || job.alpha == 0.0) return launch(job.batch.table);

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

// The product reads a copy of B, a panel of columns at a time.
Status MultiplyThroughCopy(Call& call, Scalar alpha, const MatrixView& a, const MatrixView& b) {
  const Index column_bytes = b.rows() * call.element_bytes();
  const Index widest = std::max<Index>(1, Index{kScratchCapBytes} / column_bytes);
  const Index width = CeilDiv(b.cols(), CeilDiv(b.cols(), widest));
  TRY_ASSIGN(cl_mem scratch, call.LeaseScratch(width * column_bytes));
  for (Index col = 0; col < b.cols(); col += width) {
    const MatrixView panel = Block(b, 0, col, b.rows(), std::min(width, b.cols() - col));
    const MatrixView copy = Transposed(
        DenseMatrix({scratch}, 0, panel.stored_rows, panel.stored_cols, panel.stored_rows), panel.transposed);
    TRY(Gather(call, 1.0, panel, copy));
    TRY(Gemm(call, {alpha, a, copy, 0.0, panel}));
  }
  return {};
}

}  // namespace

Status Gemm(Call& call, const GemmJob& job) {
  if (job.c.transposed) return Gemm(call, WithTransposedRoles(job));
  const bool is_plain = IsOneDenseProduct(job);
  // A single column or row uses each element of the matrix once, so there is nothing to gain by packing it.
  if (is_plain && job.c.IsDense() && std::min(job.c.rows(), job.c.cols()) == 1) {
    const GemmJob upright = job.c.cols() == 1 ? job : WithTransposedRoles(job);
    return Matvec(call, job.alpha, upright.a, Column(upright.b, 0), job.beta, Column(upright.c, 0));
  }
  const Index most_slices =
      is_plain ? std::max<Index>(1, Index{kScratchCapBytes} / PartialBytes(job, call.precision())) : 1;
  TRY_ASSIGN(const GemmPlan plan, Plan(call, job, most_slices));
  return Launch(call, job, plan);
}

Status MultiplyInPlace(Call& call, Scalar alpha, const MatrixView& a, const MatrixView& b) {
  if (b.cols() == 1) return Matvec(call, alpha, a, Column(b, 0), 0.0, Column(b, 0), true);
  GemmJob job{.alpha = alpha, .a = a, .b = b, .beta = 0.0, .c = b, .overwritten = Overwritten::kB};
  if (b.transposed) job = WithTransposedRoles(job);
  TRY_ASSIGN(const GemmPlan plan, Plan(call, job, 1));
  return plan.can_overwrite ? Launch(call, job, plan) : MultiplyThroughCopy(call, alpha, a, b);
}

}  // namespace clblast::kernels
