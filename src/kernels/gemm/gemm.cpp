#include "kernels/gemm/gemm.hpp"

#include "kernels/common/encode.hpp"
#include "kernels/gemm/plan.hpp"
#include "kernels/matvec/matvec.hpp"

namespace clblast::kernels {
namespace {

// The same job with C's columns contiguous, by C^T = B^T A^T.
GemmJob WithTransposedRoles(GemmJob job) {
  std::swap(job.a, job.b);
  std::swap(job.batch.a_stride, job.batch.b_stride);
  for (MatrixView* view : {&job.a, &job.b, &job.c}) *view = Transposed(*view);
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
  const bool is_plain = IsOneDenseProduct(job);
  // A single column or row uses each element of the matrix once, so there is nothing to gain by packing it.
  if (is_plain && job.c.IsDense() && std::min(job.c.rows(), job.c.cols()) == 1) {
    const GemmJob upright = job.c.cols() == 1 ? job : WithTransposedRoles(job);
    return Matvec(call, job.alpha, upright.a, Column(upright.b, 0), job.beta, Column(upright.c, 0));
  }

  TRY(call.Open());
  const Precision precision = call.precision();
  const Index most_slices =
      is_plain ? std::max<Index>(1, Index{kScratchCapBytes} / PartialBytes(job, precision)) : 1;
  TRY_ASSIGN(const GemmPlan plan, call.device().uses_gpu_kernels ? PlanForGpu(call, job, most_slices)
                                                                 : PlanForCpu(call, job, most_slices));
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

}  // namespace clblast::kernels
