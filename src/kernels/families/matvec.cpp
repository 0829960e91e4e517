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

MatvecArguments ArgumentsOf(const MatvecJob& job, Precision precision) {
  // conj(A) x is computed as conj(A conj(x)), so no kernel conjugates the matrix.
  return {.a = Encode(job.a),
          .x = Encode(Conjugated(job.x, job.a.conjugated)),
          .y = Encode(Conjugated(job.y, job.a.conjugated)),
          .alpha = Encode(job.alpha, precision),
          .beta = Encode(job.beta, precision),
          .batch = Encode(job.batch)};
}

}  // namespace clblast::kernels
