#include "kernels/families/rank_update.hpp"

#include "kernels/common/encode.hpp"
#include "kernels/kernel_set.hpp"

namespace clblast::kernels {

Status RankUpdate(Call& call, const RankUpdateJob& job) {
  TRY_ASSIGN(const KernelSet* const set, Open(call));
  if (!job.a.transposed) return set->rank_update(call, job);
  return set->rank_update(call, {.alpha = job.alpha,
                                 .x = job.y,
                                 .y = job.x,
                                 .a = Transposed(job.a),
                                 .adds_mirror_image = job.adds_mirror_image});
}

RankUpdateArguments ArgumentsOf(const RankUpdateJob& job, Precision precision) {
  return {.row_parts = 1,
          .col_slope = kFlat,
          .tasks = {},
          .a = Encode(job.a),
          .x = Encode(job.x),
          .y = Encode(job.y),
          .alpha = Encode(job.alpha, precision)};
}

}  // namespace clblast::kernels
