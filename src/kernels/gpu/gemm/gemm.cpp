// The GPU set's matrix products, and FillCache's launches of them.
#include <array>
#include <optional>

#include "kernels/families/warm_up.hpp"
#include "kernels/gpu/gemm/plan/choice.hpp"
#include "kernels/gpu/gemm/plan/launch.hpp"
#include "kernels/gpu/matvec/matvec.hpp"
#include "kernels/gpu/set.hpp"

namespace clblast::kernels::gpu {
namespace {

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

// Offsets of a factor that between them get every size of load.
constexpr std::array<Index, 4> kOffsets{0, 4, 2, 1};

Status WarmUpForms(Call& call, const GemmJob& idle) {
  for (const Index offset : kOffsets) {
    GemmJob job = idle;
    job.b.offset = offset;
    for (const MatrixView& a : {job.a, Transposed(job.a)}) {
      for (const MatrixView& b : {job.b, Transposed(job.b)})
        TRY(WarmUpRows(call, {.alpha = job.alpha, .a = a, .b = b, .beta = job.beta, .c = job.c}));
    }
    job.adds_mirror_image = true;
    TRY(WarmUpRows(call, job));
  }
  return {};
}

Status WarmUpConvolutions(Call& call, const Storage& zeros) {
  ImageView image = SinglePixel(zeros);
  GemmJob job = IdleJob(zeros, zeros);
  job.image = &image;
  // The second takes positions of 64 bits.
  for (const Index pad : {Index{0}, Index{1} << 32}) {
    image.x.pad = pad;
    for (const Index offset : kOffsets) {
      job.b.offset = offset;
      TRY(WarmUpRows(call, job));
    }
  }
  return {};
}

}  // namespace

Status RunGemm(Call& call, const GemmJob& job) {
  if (job.a.storage.element != job.b.storage.element) {
    if (const std::optional<MatvecJob> batch = AsVectors(job)) return RunMatvec(call, *batch);
  }
  TRY_ASSIGN(const Plan plan, PlanProduct(call, job));
  if (NeedsCopy(job, plan.kernel.design.tile)) return GemmThroughCopy(call, job, kMostCopiedBytes);
  return LaunchProduct(call, job, plan);
}

Status WarmUpGemm(Call& call, const Storage& zeros) {
  TRY(WarmUpForms(call, IdleJob(zeros, zeros)));
  if (call.precision() == Precision::kHalf) {
    // Only the matrix units' kernels are built for each type of factor.
    for (const Precision factors : {Precision::kHalf, kBfloat16})
      TRY(WarmUpForms(call, IdleJob(Retyped(zeros, factors), Retyped(zeros, Precision::kSingle))));
  }
  if (IsComplex(call.precision())) return {};
  return WarmUpConvolutions(call, zeros);
}

}  // namespace clblast::kernels::gpu
