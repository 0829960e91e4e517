#include "kernels/families/matvec.hpp"

#include "kernels/common/encode.hpp"
#include "kernels/kernel_set.hpp"

namespace clblast::kernels {

Status Matvec(Call& call, const MatvecJob& job) {
  TRY_ASSIGN(const KernelSet* const set, Open(call));
  if (job.a.mirror == Mirror::kZeros || !job.a.transposed) return set->matvec(call, job);
  MatvecJob upright = job;
  upright.a = Conjugated(Transposed(job.a), job.a.mirror == Mirror::kHermitian);
  return set->matvec(call, upright);
}

MatvecArguments ArgumentsOf(const MatvecJob& job, Precision precision, Index slices) {
  MatvecArguments arguments{};
  arguments.stage = kStageWhole;
  arguments.slices = slices;
  // conj(A) x is computed as conj(A conj(x)), so no kernel conjugates the matrix.
  arguments.a = Encode(job.a);
  arguments.x = Encode(Conjugated(job.x, job.a.conjugated));
  arguments.y = Encode(Conjugated(job.y, job.a.conjugated));
  arguments.alpha = Encode(job.alpha, precision);
  arguments.beta = Encode(job.beta, precision);
  return arguments;
}

Status LaunchMatvec(Call& call, const MatvecJob& job, const MatvecPlan& plan) {
  MatvecArguments arguments = ArgumentsOf(job, call.precision(), plan.slices);
  arguments.output_slope = plan.output_slope;
  arguments.slice_slope = plan.slice_slope;
  cl_mem a = job.a.storage.buffer;
  cl_mem x = job.x.storage.buffer;
  cl_mem y = job.y.storage.buffer;
  const bool reads_all_first = plan.grid.groups == 1 && job.y.length <= plan.tile_outputs;
  if (plan.slices == 1 && (!job.in_place || reads_all_first))
    return call.Launch(plan.variant, plan.grid, arguments, {a, x, y});

  TRY_ASSIGN(cl_mem partials, LeasePartials(call, job, plan.slices));
  arguments.stage = kStagePartial;
  TRY(call.Launch(plan.variant, plan.grid, arguments, {a, x, partials}));
  arguments.stage = kStageMerge;
  arguments.output_slope = kFlat;
  return call.Launch(plan.variant, plan.merging_grid, arguments, {a, partials, y});
}

}  // namespace clblast::kernels
