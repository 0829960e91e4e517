#include "kernels/families/gemm.hpp"

#include <algorithm>
#include <utility>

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
  return set->gemm(call, job);
}

Status GemmThroughCopy(Call& call, const GemmJob& job, Index most_bytes) {
  const GemmJob from_left = job.overwritten == Overwritten::kA ? WithTransposedRoles(job) : job;
  const MatrixView& b = from_left.b;
  const Index column_bytes = b.rows() * StoredBytes(b.storage.element);
  const Index widest = std::max<Index>(1, most_bytes / column_bytes);
  const Index width = CeilDiv(b.cols(), CeilDiv(b.cols(), widest));
  TRY_ASSIGN(const Storage scratch, call.HoldScratch(Saturating(width * column_bytes).value()));
  for (Index col = 0; col < b.cols(); col += width) {
    const MatrixView panel = Block(b, 0, col, b.rows(), std::min(width, b.cols() - col));
    const MatrixView copy = Transposed(
        DenseMatrix(scratch, 0, panel.stored_rows, panel.stored_cols, panel.stored_rows), panel.transposed);
    TRY(Gather(call, {.alpha = 1.0, .a = panel, .b = copy}));
    TRY(Gemm(call, {.alpha = job.alpha, .a = from_left.a, .b = copy, .beta = 0.0, .c = panel}));
  }
  return {};
}

}  // namespace clblast::kernels
