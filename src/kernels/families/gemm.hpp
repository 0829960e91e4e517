// The kernel family that multiplies matrices.
#pragma once

#include "kernels/common/arguments.h"
#include "runtime/call.hpp"

namespace clblast::kernels {

struct Batch {
  Index count = 1;
  Index a_stride = 0;
  Index b_stride = 0;
  Index c_stride = 0;
  // BatchItems, which replace offsets and scalars. A transposed C exchanges their A and B.
  cl_mem table = nullptr;
};

// Which factor, if any, is C itself.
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

// 1 for a job whose depth cannot be sliced.
Index MostSlices(const GemmJob& job, Precision precision);

struct GemmPlan {
  Variant variant;
  Grid grid;
  Index slices;  // Of the depth. With more than one, a second launch merges them.
  Index row_parts = 1;
  Index col_parts = 1;
  Index row_slope = kFlat;
};

Status LaunchGemm(Call& call, const GemmJob& job, const GemmPlan& plan);

// FillCache's products.
Status WarmUpProducts(Call& call, const Storage& zeros);

}  // namespace clblast::kernels
