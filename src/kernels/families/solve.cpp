#include "kernels/families/solve.hpp"

#include <algorithm>

#include "kernels/kernel_set.hpp"

namespace clblast::kernels {
namespace {

// A block of a triangle in any storage, which keeps the limits of the band.
MatrixView Part(const MatrixView& a, Index row, Index col, Index rows, Index cols) {
  MatrixView part = Block(a, row, col, rows, cols);
  const Index stored_col = a.transposed ? row : col;
  const Index diagonals_down = a.transposed ? col - row : row - col;
  part.curve = a.curve;
  part.ld += a.curve * stored_col;
  part.below = std::min(part.below, a.below - diagonals_down);
  part.above = std::min(part.above, a.above + diagonals_down);
  part.unit_diagonal = a.unit_diagonal && row == col;
  return part;
}

// Unknowns from `first`.
struct Half {
  Index first, size;
};

Status SolveHalf(Call& call, Scalar alpha, const SolveJob& job, Half half) {
  return Solve(call, {.alpha = alpha,
                      .a = Part(job.a, half.first, half.first, half.size, half.size),
                      .x = Block(job.x, half.first, 0, half.size, job.x.cols()),
                      .batch = job.batch});
}

// As much of a half as lies within `reach` of the other.
Half Beside(Half half, Half other, Index reach) {
  const Index size = std::min(half.size, reach);
  return {.first = half.first < other.first ? other.first - size : half.first, .size = size};
}

// Scales the late half's right-hand sides, and subtracts what the early half contributes.
Status Eliminate(Call& call, const SolveJob& job, Half early, Half late) {
  const Index band = job.a.below + job.a.above;
  const Half terms = Beside(early, late, band);
  const Half outputs = job.alpha == 1.0 ? Beside(late, early, band) : late;
  const MatrixView a = Part(job.a, outputs.first, terms.first, outputs.size, terms.size);
  const MatrixView solved = Block(job.x, terms.first, 0, terms.size, job.x.cols());
  const MatrixView rest = Block(job.x, outputs.first, 0, outputs.size, job.x.cols());
  Batch batch = job.batch;
  batch.b_stride = batch.c_stride;
  if (job.x.cols() > 1)
    return Gemm(call, {.alpha = -1.0, .a = a, .b = solved, .beta = job.alpha, .c = rest, .batch = batch});
  return Matvec(call, {.alpha = -1.0,
                       .a = a,
                       .x = Column(solved, 0),
                       .beta = job.alpha,
                       .y = Column(rest, 0),
                       .batch = batch});
}

}  // namespace

Status Solve(Call& call, const SolveJob& job) {
  TRY_ASSIGN(const KernelSet* const set, Open(call));
  return set->solve(call, job);
}

Status SolveByHalves(Call& call, const SolveJob& job) {
  // The products are fastest on whole tiles.
  constexpr Index kGrain = 64;
  const Index n = job.a.rows();
  const Index early_size = RoundUp(n / 2, kGrain);
  const Index late_size = n - early_size;
  const bool is_forward = (job.a.above == 0) != job.a.transposed;
  const Half early{.first = is_forward ? 0 : late_size, .size = early_size};
  const Half late{.first = is_forward ? early_size : 0, .size = late_size};
  TRY(SolveHalf(call, job.alpha, job, early));
  TRY(Eliminate(call, job, early, late));
  return SolveHalf(call, 1.0, job, late);
}

}  // namespace clblast::kernels
