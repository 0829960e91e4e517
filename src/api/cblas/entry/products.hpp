// The jobs that levels 2 and 3 share, with Netlib's quick returns.
#pragma once

#include "api/cblas/job.hpp"

namespace clblast::cblas {

template <typename T>
using RealOf = decltype(std::real(T{}));

template <typename T>
inline constexpr bool kIsComplex = IsComplex(kPrecisionOf<T>);

// How a matrix of T equals its own adjoint.
template <typename T>
inline constexpr Mirror kSelfAdjoint = kIsComplex<T> ? Mirror::kHermitian : Mirror::kSymmetric;

// C = alpha A B + beta C
inline Job ProductJob(Scalar alpha, const HostOperand& a, const HostOperand& b, Scalar beta,
                      const HostOperand& c, Operation operation = Operation::kProduct) {
  if (a.cols() == 0) alpha = 0;
  if (c.rows() == 0 || c.cols() == 0 || (alpha == 0.0 && beta == 1.0)) return {};
  return {operation, alpha, beta, {a, b, c}};
}

// C = alpha A adjoint(A) + beta C, where `c` is a triangle.
inline Job UpdateJob(Mirror mirror, Scalar alpha, const HostOperand& a, Scalar beta, const HostOperand& c) {
  return ProductJob(alpha, a, Adjoint(mirror, a), beta, AsMirrored(mirror, c));
}

// C = alpha A adjoint(B), plus the adjoint of that, plus beta C.
inline Job UpdateJob(Mirror mirror, Scalar alpha, const HostOperand& a, const HostOperand& b, Scalar beta,
                     const HostOperand& c) {
  return ProductJob(alpha, a, Adjoint(mirror, b), beta, AsMirrored(mirror, c), Operation::kProductAndAdjoint);
}

// `use` is kTriangularProduct or kSolve. Transposing everything turns the right side into the left.
inline Job TriangularJob(Operation use, Side side, Transpose operation, Diagonal diagonal, Scalar alpha,
                         const HostOperand& a, const HostOperand& b) {
  if (b.rows() == 0 || b.cols() == 0) return {};
  const bool is_right = side == Side::kRight;
  return {use,
          alpha,
          0,
          {WithView(a, Transposed(Triangular(a.view, operation, diagonal), is_right)),
           WithView(b, Transposed(b.view, is_right))}};
}

}  // namespace clblast::cblas
