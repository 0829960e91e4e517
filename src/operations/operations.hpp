// The native operations, of which every interface is an adapter. Structure belongs to the operand, so one
// product serves gemm, symm, hemm and syrk, and one solve serves trsm, trsv, tbsv and tpsv.
//
// The views come from api/checks. Their shapes agree, and outputs are not conjugated. They have one element
// type, but copies, Dot and the Multiply of every kind take any mix of half, bfloat16 and float. They may be
// empty. Every input is read before any output is written, whatever overlaps.
#pragma once

#include "operations/batch.hpp"
#include "operations/group.hpp"
#include "runtime/call.hpp"

namespace clblast::operations {

Result<Event> Swap(const Execution& execution, const VectorView& x, const VectorView& y);
Result<Event> Scale(const Execution& execution, Scalar alpha, const VectorView& x);
Result<Event> Copy(const Execution& execution, VectorView x, const VectorView& y);
Result<Event> Fill(const Execution& execution, Scalar value, const VectorView& x);
// y += alpha x
Result<Event> Add(const Execution& execution, Scalar alpha, VectorView x, const VectorView& y);
// y = alpha x + beta y
Result<Event> ScaleAndAdd(const Execution& execution, Scalar alpha, VectorView x, Scalar beta,
                          const VectorView& y);
// z = alpha x y + beta z
Result<Event> MultiplyElements(const Execution& execution, Scalar alpha, VectorView x, VectorView y,
                               Scalar beta, const VectorView& z);

inline constexpr size_t kRotationParameters = 5;
Result<Event> Rotate(const Execution& execution, const VectorView& x, const VectorView& y, Scalar cos,
                     Scalar sin);
Result<Event> RotateModified(const Execution& execution, const VectorView& x, const VectorView& y,
                             VectorView parameters);
Result<Event> MakeRotation(const Execution& execution, const VectorView& a, const VectorView& b,
                           const VectorView& cos, const VectorView& sin);
Result<Event> MakeModifiedRotation(const Execution& execution, const VectorView& d1, const VectorView& d2,
                                   const VectorView& x1, const VectorView& y1, const VectorView& parameters);

enum class Measure { kNorm, kAbsoluteSum, kSum };
enum class Extreme { kAbsoluteMax, kAbsoluteMin, kMax, kMin };

// A result is a vector of one element, of the type that is written.
constexpr Precision ResultType(Measure measure, Precision element) {
  if (measure == Measure::kSum || !IsComplex(element)) return element;
  return IsDouble(element) ? Precision::kDouble : Precision::kSingle;
}

Result<Event> Dot(const Execution& execution, VectorView x, VectorView y, const VectorView& result);
Result<Event> Reduce(const Execution& execution, Measure measure, VectorView x, const VectorView& result);
Result<Event> Search(const Execution& execution, Extreme extreme, const VectorView& x,
                     const VectorView& result);

// Whether an update adds its product alone, or also that product's transpose, conjugated if the output is
// Hermitian.
enum class Terms { kProduct, kProductAndMirrorImage };

// y = alpha A x + beta y, for A in any structure and storage.
Result<Event> Multiply(const Execution& execution, Scalar alpha, const MatrixView& a, const VectorView& x,
                       Scalar beta, const VectorView& y);
// A += alpha x y^T, over the stored elements.
Result<Event> AddOuterProduct(const Execution& execution, Scalar alpha, VectorView x, VectorView y,
                              const MatrixView& a, Terms terms);

// B = alpha A, for dense matrices.
Result<Event> Copy(const Execution& execution, Scalar alpha, MatrixView a, const MatrixView& b);
Result<Event> Fill(const Execution& execution, Scalar value, const MatrixView& a);
// C = alpha A B + beta C. Either A or B is mirrored or triangular, or C is mirrored, or none is.
Result<Event> Multiply(const Execution& execution, Scalar alpha, const MatrixView& a, const MatrixView& b,
                       Scalar beta, const MatrixView& c, Terms terms = Terms::kProduct);

// B = alpha A B, and B = alpha A^-1 B, for a triangular A. With a single column, A may be in any storage.
Result<Event> MultiplyInPlace(const Execution& execution, Scalar alpha, MatrixView a, const MatrixView& b);
Result<Event> Solve(const Execution& execution, Scalar alpha, MatrixView a, const MatrixView& b);
using UseOfTriangle = decltype(Solve);

// Columns, weights and results are contiguous.
Result<Event> Unfold(const Execution& execution, const ImageView& image, const VectorView& columns);
Result<Event> Fold(const Execution& execution, VectorView columns, const ImageView& image);

struct ConvolutionCounts {
  Index images, kernels;
};
Result<Event> Convolve(const Execution& execution, const ImageView& images, VectorView weights,
                       const VectorView& result, ConvolutionCounts counts);

// Items are dense, and not conjugated if they are vectors.
Result<Event> AddBatch(const Execution& execution, Index count, const Scalars& alpha,
                       const Items<VectorView>& x, const Items<VectorView>& y);
Result<Event> MultiplyBatch(const Execution& execution, Index count, const Scalars& alpha, const Matrices& a,
                            const Matrices& b, const Scalars& beta, const Matrices& c);
Result<Event> MultiplyBatch(const Execution& execution, Index count, const Scalars& alpha, const Matrices& a,
                            const Items<VectorView>& x, const Scalars& beta, const Items<VectorView>& y);
// B = alpha A^-1 B, for triangular As.
Result<Event> SolveBatch(const Execution& execution, Index count, const Scalars& alpha, const Matrices& a,
                         const Matrices& b);

Result<Event> MultiplyGroup(const Execution& execution, const Group& group);

}  // namespace clblast::operations
