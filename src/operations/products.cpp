// Products and solves with matrices.
#include "kernels/kernel_set.hpp"
#include "operations/operations.hpp"
#include "operations/overlap/copies.hpp"
#include "operations/run.hpp"

namespace clblast::operations {
namespace {

// `use` gets an A that is apart from B.
template <typename Use>
Result<Event> UseTriangle(const Execution& execution, Scalar alpha, MatrixView& a, const MatrixView& b,
                          const Use& use) {
  if (IsEmpty(b)) return RunNothing(execution);
  return Run(execution, b.storage.element, [&](Call& call) -> Status {
    if (alpha == 0.0) return kernels::Gather(call, {.alpha = 0.0, .a = b, .b = b});
    // A vector that runs backwards is a matrix with a negative pitch, which Overlap does not take.
    TRY(b.ld < 0 ? Separate(call, a, Column(b, 0)) : Separate(call, a, b));
    return use(call);
  });
}

}  // namespace

Result<Event> Multiply(const Execution& execution, Scalar alpha, const MatrixView& a, const VectorView& x,
                       Scalar beta, const VectorView& y) {
  kernels::MatvecJob job{.alpha = alpha, .a = a, .x = x, .beta = beta, .y = y};
  if (x.length == 0) {
    job.alpha = 0.0;
    job.a = UnreadMatrix(y.storage, y.length, 1);
    job.x = {.storage = y.storage, .length = 1};
  }
  if (y.length == 0 || ChangesNothing(job.alpha, beta)) return RunNothing(execution);
  return Run(execution, PrecisionFor(job.a, job.x, y), [&](Call& call) -> Status {
    if (job.alpha != 0.0) {
      TRY(Separate(call, job.a, y));
      TRY(Separate(call, job.x, y));
    }
    return kernels::Matvec(call, job);
  });
}

Result<Event> AddOuterProduct(const Execution& execution, Scalar alpha, VectorView x, VectorView y,
                              const MatrixView& a, Terms terms) {
  if (IsEmpty(a) || alpha == 0.0) return RunNothing(execution);
  return Run(execution, a.storage.element, [&](Call& call) -> Status {
    TRY(Separate(call, x, a));
    TRY(Separate(call, y, a));
    return kernels::RankUpdate(call, {.alpha = alpha,
                                      .x = x,
                                      .y = y,
                                      .a = a,
                                      .adds_mirror_image = terms == Terms::kProductAndMirrorImage});
  });
}

Result<Event> Multiply(const Execution& execution, Scalar alpha, const MatrixView& a, const MatrixView& b,
                       Scalar beta, const MatrixView& c, Terms terms) {
  kernels::GemmJob job{.alpha = alpha,
                       .a = a,
                       .b = b,
                       .beta = beta,
                       .c = c,
                       .adds_mirror_image = terms == Terms::kProductAndMirrorImage};
  if (a.cols() == 0) {
    job.alpha = 0.0;
    job.a = UnreadMatrix(c.storage, c.rows(), 1);
    job.b = UnreadMatrix(c.storage, 1, c.cols());
  }
  if (IsEmpty(c) || ChangesNothing(job.alpha, beta)) return RunNothing(execution);
  return Run(execution, PrecisionFor(job.a, job.b, c), [&](Call& call) -> Status {
    if (job.alpha != 0.0) {
      TRY(Separate(call, job.a, c));
      TRY(Separate(call, job.b, c));
    }
    return kernels::Gemm(call, job);
  });
}

Result<Event> MultiplyInPlace(const Execution& execution, Scalar alpha, MatrixView a, const MatrixView& b) {
  return UseTriangle(execution, alpha, a, b,
                     [&](Call& call) { return kernels::MultiplyInPlace(call, alpha, a, b); });
}

Result<Event> Solve(const Execution& execution, Scalar alpha, MatrixView a, const MatrixView& b) {
  return UseTriangle(execution, alpha, a, b,
                     [&](Call& call) { return kernels::Solve(call, {.alpha = alpha, .a = a, .x = b}); });
}

}  // namespace clblast::operations
