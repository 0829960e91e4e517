// The kernel family that multiplies matrices.
#pragma once

#include "kernels/families/batch.hpp"

namespace clblast::kernels {

// Which factor, if any, is C itself. A set that cannot read it in place calls GemmThroughCopy.
enum class Overwritten { kNeither, kA, kB };

// C = alpha A B + beta C. A or B may be mirrored or triangular. Of a mirrored C only the stored part is
// computed. The sets never get a transposed C.
struct GemmJob {
  Scalar alpha;
  MatrixView a, b;
  Scalar beta;
  MatrixView c;
  bool adds_mirror_image = false;  // Adds (alpha A B)^T too, or (alpha A B)^H if C is Hermitian.
  Batch batch = {};
  const ImageView* image = nullptr;  // Supplies the elements of A.
  Overwritten overwritten = Overwritten::kNeither;
};

Status Gemm(Call& call, const GemmJob& job);

// B = alpha A B, for a triangular A.
Status MultiplyInPlace(Call& call, Scalar alpha, const MatrixView& a, const MatrixView& b);

// The rest is for the sets.

// For a job whose overwritten factor cannot be read in place: reads a copy of it, a panel at a time.
Status GemmThroughCopy(Call& call, const GemmJob& job, Index most_bytes);

inline bool IsOneDenseProduct(const GemmJob& job) {
  return job.batch.IsOneItem() && job.image == nullptr && !job.adds_mirror_image && job.a.IsDense() &&
         job.b.IsDense();
}

}  // namespace clblast::kernels
