#include "kernels/families/gather.hpp"

#include "kernels/common/encode.hpp"
#include "kernels/kernel_set.hpp"

namespace clblast::kernels {

Status Gather(Call& call, const GatherJob& job) {
  TRY_ASSIGN(const KernelSet* const set, Open(call));
  const MatrixView b = Transposed(job.b, job.b.transposed);
  if (job.fills) return set->gather(call, {.alpha = job.alpha, .a = b, .b = b, .fills = true});
  if (job.alpha == 0.0) return set->gather(call, {.alpha = 0.0, .a = b, .b = b, .fills = true});
  return set->gather(call, {.alpha = job.alpha, .a = Transposed(job.a, job.b.transposed), .b = b});
}

Status Unfold(Call& call, const UnfoldJob& job) {
  TRY_ASSIGN(const KernelSet* const set, Open(call));
  return set->unfold(call, job);
}

GatherArguments ArgumentsOf(const GatherJob& job, Precision precision) {
  return {.row_parts = 1,
          .tasks = {},
          .fills = job.fills,
          .a = Encode(job.a),
          .b = Encode(job.b),
          .alpha = Encode(job.alpha, precision)};
}

}  // namespace clblast::kernels
