// Level 3, for C and for Fortran.
#include <utility>

#include "api/cblas/entry/entry_points.hpp"
#include "api/cblas/entry/fortran.hpp"
#include "api/cblas/entry/products.hpp"

// Fortran's function has no layout, so it has one argument fewer.
#define LEVEL_3(routine, count, fortran_count, ...)              \
  CBLAS_FUNCTION(cblas_##routine, count, Level::k3, __VA_ARGS__) \
  FORTRAN_FUNCTION(routine##_, fortran_count, __VA_ARGS__)

namespace clblast::cblas {
namespace {

template <typename T>
auto Gemm(Layout layout, Transpose a_operation, Transpose b_operation, Index m, Index n, Index k, T alpha,
          const T* a, Index a_ld, const T* b, Index b_ld, T beta, T* c, Index c_ld) {
  const int bad = FirstBad({{1, IsValid(layout)},
                            {2, IsValid(a_operation)},
                            {3, IsValid(b_operation)},
                            {4, m >= 0},
                            {5, n >= 0},
                            {6, k >= 0},
                            {9, Spans(a_ld, layout, m, k, a_operation)},
                            {11, Spans(b_ld, layout, k, n, b_operation)},
                            {14, Spans(c_ld, layout, m, n)}});
  const auto job = [=] {
    return ProductJob(alpha, Matrix(a, layout, m, k, a_ld, a_operation),
                      Matrix(b, layout, k, n, b_ld, b_operation), beta, Matrix(c, layout, m, n, c_ld));
  };
  return Checked{bad, job, Extent{.m = m, .n = n, .k = k}};
}

template <typename T, Mirror kMirror>
auto Symm(Layout layout, Side side, Triangle triangle, Index m, Index n, T alpha, const T* a, Index a_ld,
          const T* b, Index b_ld, T beta, T* c, Index c_ld) {
  const Index order = side == Side::kLeft ? m : n;
  const int bad = FirstBad({{1, IsValid(layout)},
                            {2, IsValid(side)},
                            {3, IsValid(triangle)},
                            {4, m >= 0},
                            {5, n >= 0},
                            {8, Spans(a_ld, layout, order, order)},
                            {10, Spans(b_ld, layout, m, n)},
                            {13, Spans(c_ld, layout, m, n)}});
  const auto job = [=] {
    HostOperand left = AsMirrored(kMirror, DenseTriangle(a, layout, triangle, order, a_ld));
    HostOperand right = Matrix(b, layout, m, n, b_ld);
    if (side == Side::kRight) std::swap(left, right);
    return ProductJob(alpha, left, right, beta, Matrix(c, layout, m, n, c_ld));
  };
  return Checked{bad, job, Extent{.m = m, .n = n, .k = order}};
}

// The updates of a triangle are Hermitian if T is complex and beta is real.
template <typename T, typename Beta>
constexpr Mirror kUpdateMirror = kIsComplex<Beta> ? Mirror::kSymmetric : kSelfAdjoint<T>;

template <typename T, typename Beta>
int FirstBadOfUpdate(Layout layout, Triangle triangle, Transpose operation, Index n, Index k, Index a_ld,
                     Requirements rest) {
  const Transpose unsuited =
      kUpdateMirror<T, Beta> == Mirror::kHermitian ? Transpose::kYes : Transpose::kConjugate;
  return FirstBad({{1, IsValid(layout)},
                   {2, IsValid(triangle)},
                   {3, IsValid(operation) && (!kIsComplex<T> || operation != unsuited)},
                   {4, n >= 0},
                   {5, k >= 0},
                   {8, Spans(a_ld, layout, n, k, operation)}},
                  rest);
}

template <typename T, typename Factor>
auto Syrk(Layout layout, Triangle triangle, Transpose operation, Index n, Index k, Factor alpha, const T* a,
          Index a_ld, Factor beta, T* c, Index c_ld) {
  const int bad =
      FirstBadOfUpdate<T, Factor>(layout, triangle, operation, n, k, a_ld, {{11, Spans(c_ld, layout, n, n)}});
  const auto job = [=] {
    return UpdateJob(kUpdateMirror<T, Factor>, alpha, Matrix(a, layout, n, k, a_ld, operation), beta,
                     DenseTriangle(c, layout, triangle, n, c_ld));
  };
  return Checked{bad, job, Extent{.m = n, .n = n, .k = k}};
}

template <typename T, typename Beta>
auto Syr2k(Layout layout, Triangle triangle, Transpose operation, Index n, Index k, T alpha, const T* a,
           Index a_ld, const T* b, Index b_ld, Beta beta, T* c, Index c_ld) {
  const int bad = FirstBadOfUpdate<T, Beta>(
      layout, triangle, operation, n, k, a_ld,
      {{10, Spans(b_ld, layout, n, k, operation)}, {13, Spans(c_ld, layout, n, n)}});
  const auto job = [=] {
    return UpdateJob(kUpdateMirror<T, Beta>, alpha, Matrix(a, layout, n, k, a_ld, operation),
                     Matrix(b, layout, n, k, b_ld, operation), beta,
                     DenseTriangle(c, layout, triangle, n, c_ld));
  };
  return Checked{bad, job, Extent{.m = n, .n = n, .k = k}};
}

template <typename T, Operation kUse>
auto MatrixTriangular(Layout layout, Side side, Triangle triangle, Transpose operation, Diagonal diagonal,
                      Index m, Index n, T alpha, const T* a, Index a_ld, T* b, Index b_ld) {
  const Index order = side == Side::kLeft ? m : n;
  const int bad = FirstBad(
      {{1, IsValid(layout)},
       {2, IsValid(side)},
       {3, IsValid(triangle)},
       {4, IsValid(operation)},
       {5, IsValid(diagonal)}},
      {{6, m >= 0}, {7, n >= 0}, {10, Spans(a_ld, layout, order, order)}, {12, Spans(b_ld, layout, m, n)}});
  const auto job = [=] {
    return TriangularJob(kUse, side, operation, diagonal, alpha,
                         DenseTriangle(a, layout, triangle, order, a_ld), Matrix(b, layout, m, n, b_ld));
  };
  return Checked{bad, job, Extent{.m = m, .n = n, .k = order}};
}

}  // namespace

LEVEL_3(sgemm, 14, 13, Gemm<float>)
LEVEL_3(dgemm, 14, 13, Gemm<double>)
LEVEL_3(cgemm, 14, 13, Gemm<Complex>)
LEVEL_3(zgemm, 14, 13, Gemm<DoubleComplex>)
LEVEL_3(ssymm, 13, 12, Symm<float, Mirror::kSymmetric>)
LEVEL_3(dsymm, 13, 12, Symm<double, Mirror::kSymmetric>)
LEVEL_3(csymm, 13, 12, Symm<Complex, Mirror::kSymmetric>)
LEVEL_3(zsymm, 13, 12, Symm<DoubleComplex, Mirror::kSymmetric>)
LEVEL_3(chemm, 13, 12, Symm<Complex, Mirror::kHermitian>)
LEVEL_3(zhemm, 13, 12, Symm<DoubleComplex, Mirror::kHermitian>)
LEVEL_3(ssyrk, 11, 10, Syrk<float, float>)
LEVEL_3(dsyrk, 11, 10, Syrk<double, double>)
LEVEL_3(csyrk, 11, 10, Syrk<Complex, Complex>)
LEVEL_3(zsyrk, 11, 10, Syrk<DoubleComplex, DoubleComplex>)
LEVEL_3(cherk, 11, 10, Syrk<Complex, float>)
LEVEL_3(zherk, 11, 10, Syrk<DoubleComplex, double>)
LEVEL_3(ssyr2k, 13, 12, Syr2k<float, float>)
LEVEL_3(dsyr2k, 13, 12, Syr2k<double, double>)
LEVEL_3(csyr2k, 13, 12, Syr2k<Complex, Complex>)
LEVEL_3(zsyr2k, 13, 12, Syr2k<DoubleComplex, DoubleComplex>)
LEVEL_3(cher2k, 13, 12, Syr2k<Complex, float>)
LEVEL_3(zher2k, 13, 12, Syr2k<DoubleComplex, double>)
LEVEL_3(strmm, 12, 11, MatrixTriangular<float, Operation::kTriangularProduct>)
LEVEL_3(dtrmm, 12, 11, MatrixTriangular<double, Operation::kTriangularProduct>)
LEVEL_3(ctrmm, 12, 11, MatrixTriangular<Complex, Operation::kTriangularProduct>)
LEVEL_3(ztrmm, 12, 11, MatrixTriangular<DoubleComplex, Operation::kTriangularProduct>)
LEVEL_3(strsm, 12, 11, MatrixTriangular<float, Operation::kSolve>)
LEVEL_3(dtrsm, 12, 11, MatrixTriangular<double, Operation::kSolve>)
LEVEL_3(ctrsm, 12, 11, MatrixTriangular<Complex, Operation::kSolve>)
LEVEL_3(ztrsm, 12, 11, MatrixTriangular<DoubleComplex, Operation::kSolve>)

}  // namespace clblast::cblas
