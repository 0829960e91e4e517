// The kernel family that multiplies matrices.
#pragma once

#include "core/views.hpp"
#include "runtime/call.hpp"

namespace clblast::kernels {

struct Batch {
  Index count = 1;
  Index a_stride = 0;
  Index b_stride = 0;
  Index c_stride = 0;
  cl_mem table =
      nullptr;  // BatchItems, which replace offsets and scalars. A transposed C exchanges their A and B.
};

// Which factor, if any, is C itself.
enum class Overwritten { kNeither, kA, kB };

// C = alpha A B + beta C. A or B may be mirrored or triangular. Of a mirrored C only the stored part is
// computed.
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

}  // namespace clblast::kernels
