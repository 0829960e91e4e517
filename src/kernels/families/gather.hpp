// The kernel family that rearranges elements.
#pragma once

#include "kernels/common/arguments.h"
#include "runtime/call.hpp"

namespace clblast::kernels {

// B = alpha A, for dense matrices. The sets never get a transposed B, and get an alpha of zero only as a
// fill, in which A is B.
struct GatherJob {
  Scalar alpha;
  MatrixView a, b;
  bool fills = false;  // Instead, every element of B becomes alpha, and A is not read.
};

Status Gather(Call& call, const GatherJob& job);

// Writes out the matrix that an image stands for; `columns` is contiguous.
struct UnfoldJob {
  const ImageView& image;
  const VectorView& columns;
  bool folds = false;  // Instead, adds each element of that matrix to the pixel that it came from.

  [[nodiscard]] Memory source() const { return (folds ? columns.storage : image.storage).buffer; }
  [[nodiscard]] Memory target() const { return (folds ? image.storage : columns.storage).buffer; }
};

Status Unfold(Call& call, const UnfoldJob& job);

// For the sets, which fill in their own fields.
GatherArguments ArgumentsOf(const GatherJob& job, Precision precision);

}  // namespace clblast::kernels
