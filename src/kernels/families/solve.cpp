#include "kernels/families/solve.hpp"

#include "kernels/common/encode.hpp"
#include "kernels/kernel_set.hpp"

namespace clblast::kernels {
namespace {

MatrixView DiagonalBlock(const MatrixView& a, Index first, Index size) {
  MatrixView block = Block(a, first, first, size, size);
  block.below = std::min(block.below, a.below);
  block.above = std::min(block.above, a.above);
  block.unit_diagonal = a.unit_diagonal;
  return block;
}

}  // namespace

Status Solve(Call& call, const SolveJob& job) {
  TRY_ASSIGN(const KernelSet* const set, Open(call));
  return set->solve(call, job);
}

Status SolveByHalves(Call& call, const SolveJob& job) {
  const auto& [alpha, a, x] = job;
  const Index n = a.rows();
  const Index early_size = RoundUp(n / 2, 64);
  const Index late_size = n - early_size;
  const bool is_forward = (a.above == 0) != a.transposed;
  const Index early = is_forward ? 0 : late_size;
  const Index late = is_forward ? early_size : 0;
  const MatrixView early_x = Block(x, early, 0, early_size, x.cols());
  const MatrixView late_x = Block(x, late, 0, late_size, x.cols());
  TRY(Solve(call, {.alpha = alpha, .a = DiagonalBlock(a, early, early_size), .x = early_x}));
  TRY(Gemm(call, {.alpha = -1.0,
                  .a = Block(a, late, early, late_size, early_size),
                  .b = early_x,
                  .beta = alpha,
                  .c = late_x}));
  return Solve(call, {.alpha = 1.0, .a = DiagonalBlock(a, late, late_size), .x = late_x});
}

Status LaunchSolve(Call& call, const SolveJob& job, const Variant& variant, Grid grid) {
  const SolveArguments arguments{
      .a = Encode(job.a), .x = Encode(job.x), .alpha = Encode(job.alpha, call.precision())};
  return call.Launch(variant, grid, arguments, {job.a.storage.buffer, job.x.storage.buffer});
}

}  // namespace clblast::kernels
