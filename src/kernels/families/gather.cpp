#include "kernels/families/gather.hpp"

#include "kernels/common/encode.hpp"
#include "kernels/kernel_set.hpp"

namespace clblast::kernels {

Status Gather(Call& call, const GatherJob& job) {
  TRY_ASSIGN(const KernelSet* const set, Open(call));
  if (!job.b.transposed) return set->gather(call, job);
  return set->gather(call, {.alpha = job.alpha, .a = Transposed(job.a), .b = Transposed(job.b)});
}

Status Unfold(Call& call, const UnfoldJob& job) {
  TRY_ASSIGN(const KernelSet* const set, Open(call));
  return set->unfold(call, job);
}

GatherArguments ArgumentsOf(const GatherJob& job, Precision precision) {
  return {.row_parts = 1,
          .tasks = {},
          .a = Encode(job.a),
          .b = Encode(job.b),
          .alpha = Encode(job.alpha, precision)};
}

}  // namespace clblast::kernels
