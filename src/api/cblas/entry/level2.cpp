// The symmetric routines here are the Hermitian ones when T is complex.
#include "api/cblas/entry/entry_points.hpp"
#include "api/cblas/entry/products.hpp"

#define LEVEL_2(function, count, ...) CBLAS_FUNCTION(function, count, Level::k2, __VA_ARGS__)

namespace clblast::cblas {
namespace {

// y = alpha A x + beta y
template <typename T>
Job VectorProduct(T alpha, const HostOperand& a, const T* x, Index x_inc, T beta, T* y, Index y_inc) {
  // Unlike level 3, Netlib leaves y unscaled if A has no columns.
  if (a.cols() == 0) return {};
  return ProductJob(alpha, a, Vector(x, a.cols(), x_inc), beta, Vector(y, a.rows(), y_inc));
}

template <typename T>
auto Gemv(Layout layout, Transpose operation, Index m, Index n, T alpha, const T* a, Index a_ld, const T* x,
          Index x_inc, T beta, T* y, Index y_inc) {
  const int bad = FirstBad({{1, IsValid(layout)}, {2, IsValid(operation)}, {3, m >= 0}, {4, n >= 0}},
                           {{7, Spans(a_ld, layout, m, n)}, {9, x_inc != 0}, {12, y_inc != 0}});
  const auto job = [=] {
    return VectorProduct(alpha, Applied(operation, Matrix(a, layout, m, n, a_ld)), x, x_inc, beta, y, y_inc);
  };
  return Checked{bad, job};
}

template <typename T>
auto Gbmv(Layout layout, Transpose operation, Index m, Index n, Index kl, Index ku, T alpha, const T* a,
          Index a_ld, const T* x, Index x_inc, T beta, T* y, Index y_inc) {
  const int bad =
      FirstBad({{1, IsValid(layout)}, {2, IsValid(operation)}, {3, m >= 0}, {4, n >= 0}},
               {{5, kl >= 0}, {6, ku >= 0}, {9, a_ld > kl + ku}, {11, x_inc != 0}, {14, y_inc != 0}});
  const auto job = [=] {
    const HostOperand band = Applied(operation, Band(a, layout, m, n, kl, ku, a_ld));
    return VectorProduct(alpha, band, x, x_inc, beta, y, y_inc);
  };
  return Checked{bad, job};
}

int FirstBadOfSquare(Layout layout, Triangle triangle, Index n, Requirements rest) {
  return FirstBad({{1, IsValid(layout)}, {2, IsValid(triangle)}, {3, n >= 0}}, rest);
}

template <typename T>
auto Symv(Layout layout, Triangle triangle, Index n, T alpha, const T* a, Index a_ld, const T* x, Index x_inc,
          T beta, T* y, Index y_inc) {
  const int bad = FirstBadOfSquare(layout, triangle, n,
                                   {{6, Spans(a_ld, layout, n, n)}, {8, x_inc != 0}, {11, y_inc != 0}});
  const auto job = [=] {
    const HostOperand matrix = AsMirrored(kSelfAdjoint<T>, DenseTriangle(a, layout, triangle, n, a_ld));
    return VectorProduct(alpha, matrix, x, x_inc, beta, y, y_inc);
  };
  return Checked{bad, job};
}

template <typename T>
auto Sbmv(Layout layout, Triangle triangle, Index n, Index k, T alpha, const T* a, Index a_ld, const T* x,
          Index x_inc, T beta, T* y, Index y_inc) {
  const int bad =
      FirstBadOfSquare(layout, triangle, n, {{4, k >= 0}, {7, a_ld > k}, {9, x_inc != 0}, {12, y_inc != 0}});
  const auto job = [=] {
    const HostOperand band = AsMirrored(kSelfAdjoint<T>, BandTriangle(a, layout, triangle, n, k, a_ld));
    return VectorProduct(alpha, band, x, x_inc, beta, y, y_inc);
  };
  return Checked{bad, job};
}

template <typename T>
auto Spmv(Layout layout, Triangle triangle, Index n, T alpha, const T* a, const T* x, Index x_inc, T beta,
          T* y, Index y_inc) {
  const int bad = FirstBadOfSquare(layout, triangle, n, {{7, x_inc != 0}, {10, y_inc != 0}});
  const auto job = [=] {
    const HostOperand packed = AsMirrored(kSelfAdjoint<T>, Packed(a, layout, triangle, n));
    return VectorProduct(alpha, packed, x, x_inc, beta, y, y_inc);
  };
  return Checked{bad, job};
}

int FirstBadOfTriangular(Layout layout, Triangle triangle, Transpose operation, Diagonal diagonal, Index n,
                         Requirements rest) {
  return FirstBad({{1, IsValid(layout)},
                   {2, IsValid(triangle)},
                   {3, IsValid(operation)},
                   {4, IsValid(diagonal)},
                   {5, n >= 0}},
                  rest);
}

template <typename T, Operation kUse>
auto DenseTriangular(Layout layout, Triangle triangle, Transpose operation, Diagonal diagonal, Index n,
                     const T* a, Index a_ld, T* x, Index x_inc) {
  const int bad = FirstBadOfTriangular(layout, triangle, operation, diagonal, n,
                                       {{7, Spans(a_ld, layout, n, n)}, {9, x_inc != 0}});
  const auto job = [=] {
    return TriangularJob(kUse, Side::kLeft, operation, diagonal, 1,
                         DenseTriangle(a, layout, triangle, n, a_ld), Vector(x, n, x_inc));
  };
  return Checked{bad, job};
}

template <typename T, Operation kUse>
auto BandTriangular(Layout layout, Triangle triangle, Transpose operation, Diagonal diagonal, Index n,
                    Index k, const T* a, Index a_ld, T* x, Index x_inc) {
  const int bad = FirstBadOfTriangular(layout, triangle, operation, diagonal, n,
                                       {{6, k >= 0}, {8, a_ld > k}, {10, x_inc != 0}});
  const auto job = [=] {
    return TriangularJob(kUse, Side::kLeft, operation, diagonal, 1,
                         BandTriangle(a, layout, triangle, n, k, a_ld), Vector(x, n, x_inc));
  };
  return Checked{bad, job};
}

template <typename T, Operation kUse>
auto PackedTriangular(Layout layout, Triangle triangle, Transpose operation, Diagonal diagonal, Index n,
                      const T* a, T* x, Index x_inc) {
  const int bad = FirstBadOfTriangular(layout, triangle, operation, diagonal, n, {{8, x_inc != 0}});
  const auto job = [=] {
    return TriangularJob(kUse, Side::kLeft, operation, diagonal, 1, Packed(a, layout, triangle, n),
                         Vector(x, n, x_inc));
  };
  return Checked{bad, job};
}

// A = alpha x op(y) + A
template <typename T, Transpose kOperation>
auto Ger(Layout layout, Index m, Index n, T alpha, const T* x, Index x_inc, const T* y, Index y_inc, T* a,
         Index a_ld) {
  const int bad = FirstBad({{1, IsValid(layout)}, {2, m >= 0}, {3, n >= 0}},
                           {{6, x_inc != 0}, {8, y_inc != 0}, {10, Spans(a_ld, layout, m, n)}});
  const auto job = [=] {
    return ProductJob(alpha, Vector(x, m, x_inc), Applied(kOperation, Vector(y, n, y_inc)), 1,
                      Matrix(a, layout, m, n, a_ld));
  };
  return Checked{bad, job};
}

template <typename T>
auto Syr(Layout layout, Triangle triangle, Index n, RealOf<T> alpha, const T* x, Index x_inc, T* a,
         Index a_ld) {
  const int bad = FirstBadOfSquare(layout, triangle, n, {{6, x_inc != 0}, {8, Spans(a_ld, layout, n, n)}});
  const auto job = [=] {
    return UpdateJob(kSelfAdjoint<T>, alpha, Vector(x, n, x_inc), 1,
                     DenseTriangle(a, layout, triangle, n, a_ld));
  };
  return Checked{bad, job};
}

template <typename T>
auto Spr(Layout layout, Triangle triangle, Index n, RealOf<T> alpha, const T* x, Index x_inc, T* a) {
  const int bad = FirstBadOfSquare(layout, triangle, n, {{6, x_inc != 0}});
  const auto job = [=] {
    return UpdateJob(kSelfAdjoint<T>, alpha, Vector(x, n, x_inc), 1, Packed(a, layout, triangle, n));
  };
  return Checked{bad, job};
}

template <typename T>
auto Syr2(Layout layout, Triangle triangle, Index n, T alpha, const T* x, Index x_inc, const T* y,
          Index y_inc, T* a, Index a_ld) {
  const int bad = FirstBadOfSquare(layout, triangle, n,
                                   {{6, x_inc != 0}, {8, y_inc != 0}, {10, Spans(a_ld, layout, n, n)}});
  const auto job = [=] {
    return UpdateJob(kSelfAdjoint<T>, alpha, Vector(x, n, x_inc), Vector(y, n, y_inc), 1,
                     DenseTriangle(a, layout, triangle, n, a_ld));
  };
  return Checked{bad, job};
}

template <typename T>
auto Spr2(Layout layout, Triangle triangle, Index n, T alpha, const T* x, Index x_inc, const T* y,
          Index y_inc, T* a) {
  const int bad = FirstBadOfSquare(layout, triangle, n, {{6, x_inc != 0}, {8, y_inc != 0}});
  const auto job = [=] {
    return UpdateJob(kSelfAdjoint<T>, alpha, Vector(x, n, x_inc), Vector(y, n, y_inc), 1,
                     Packed(a, layout, triangle, n));
  };
  return Checked{bad, job};
}

}  // namespace

LEVEL_2(cblas_sgemv, 12, Gemv<float>)
LEVEL_2(cblas_dgemv, 12, Gemv<double>)
LEVEL_2(cblas_cgemv, 12, Gemv<Complex>)
LEVEL_2(cblas_zgemv, 12, Gemv<DoubleComplex>)
LEVEL_2(cblas_sgbmv, 14, Gbmv<float>)
LEVEL_2(cblas_dgbmv, 14, Gbmv<double>)
LEVEL_2(cblas_cgbmv, 14, Gbmv<Complex>)
LEVEL_2(cblas_zgbmv, 14, Gbmv<DoubleComplex>)
LEVEL_2(cblas_ssymv, 11, Symv<float>)
LEVEL_2(cblas_dsymv, 11, Symv<double>)
LEVEL_2(cblas_chemv, 11, Symv<Complex>)
LEVEL_2(cblas_zhemv, 11, Symv<DoubleComplex>)
LEVEL_2(cblas_ssbmv, 12, Sbmv<float>)
LEVEL_2(cblas_dsbmv, 12, Sbmv<double>)
LEVEL_2(cblas_chbmv, 12, Sbmv<Complex>)
LEVEL_2(cblas_zhbmv, 12, Sbmv<DoubleComplex>)
LEVEL_2(cblas_sspmv, 10, Spmv<float>)
LEVEL_2(cblas_dspmv, 10, Spmv<double>)
LEVEL_2(cblas_chpmv, 10, Spmv<Complex>)
LEVEL_2(cblas_zhpmv, 10, Spmv<DoubleComplex>)
LEVEL_2(cblas_strmv, 9, DenseTriangular<float, Operation::kTriangularProduct>)
LEVEL_2(cblas_dtrmv, 9, DenseTriangular<double, Operation::kTriangularProduct>)
LEVEL_2(cblas_ctrmv, 9, DenseTriangular<Complex, Operation::kTriangularProduct>)
LEVEL_2(cblas_ztrmv, 9, DenseTriangular<DoubleComplex, Operation::kTriangularProduct>)
LEVEL_2(cblas_strsv, 9, DenseTriangular<float, Operation::kSolve>)
LEVEL_2(cblas_dtrsv, 9, DenseTriangular<double, Operation::kSolve>)
LEVEL_2(cblas_ctrsv, 9, DenseTriangular<Complex, Operation::kSolve>)
LEVEL_2(cblas_ztrsv, 9, DenseTriangular<DoubleComplex, Operation::kSolve>)
LEVEL_2(cblas_stbmv, 10, BandTriangular<float, Operation::kTriangularProduct>)
LEVEL_2(cblas_dtbmv, 10, BandTriangular<double, Operation::kTriangularProduct>)
LEVEL_2(cblas_ctbmv, 10, BandTriangular<Complex, Operation::kTriangularProduct>)
LEVEL_2(cblas_ztbmv, 10, BandTriangular<DoubleComplex, Operation::kTriangularProduct>)
LEVEL_2(cblas_stbsv, 10, BandTriangular<float, Operation::kSolve>)
LEVEL_2(cblas_dtbsv, 10, BandTriangular<double, Operation::kSolve>)
LEVEL_2(cblas_ctbsv, 10, BandTriangular<Complex, Operation::kSolve>)
LEVEL_2(cblas_ztbsv, 10, BandTriangular<DoubleComplex, Operation::kSolve>)
LEVEL_2(cblas_stpmv, 8, PackedTriangular<float, Operation::kTriangularProduct>)
LEVEL_2(cblas_dtpmv, 8, PackedTriangular<double, Operation::kTriangularProduct>)
LEVEL_2(cblas_ctpmv, 8, PackedTriangular<Complex, Operation::kTriangularProduct>)
LEVEL_2(cblas_ztpmv, 8, PackedTriangular<DoubleComplex, Operation::kTriangularProduct>)
LEVEL_2(cblas_stpsv, 8, PackedTriangular<float, Operation::kSolve>)
LEVEL_2(cblas_dtpsv, 8, PackedTriangular<double, Operation::kSolve>)
LEVEL_2(cblas_ctpsv, 8, PackedTriangular<Complex, Operation::kSolve>)
LEVEL_2(cblas_ztpsv, 8, PackedTriangular<DoubleComplex, Operation::kSolve>)
LEVEL_2(cblas_sger, 10, Ger<float, Transpose::kYes>)
LEVEL_2(cblas_dger, 10, Ger<double, Transpose::kYes>)
LEVEL_2(cblas_cgeru, 10, Ger<Complex, Transpose::kYes>)
LEVEL_2(cblas_zgeru, 10, Ger<DoubleComplex, Transpose::kYes>)
LEVEL_2(cblas_cgerc, 10, Ger<Complex, Transpose::kConjugate>)
LEVEL_2(cblas_zgerc, 10, Ger<DoubleComplex, Transpose::kConjugate>)
LEVEL_2(cblas_ssyr, 8, Syr<float>)
LEVEL_2(cblas_dsyr, 8, Syr<double>)
LEVEL_2(cblas_cher, 8, Syr<Complex>)
LEVEL_2(cblas_zher, 8, Syr<DoubleComplex>)
LEVEL_2(cblas_sspr, 7, Spr<float>)
LEVEL_2(cblas_dspr, 7, Spr<double>)
LEVEL_2(cblas_chpr, 7, Spr<Complex>)
LEVEL_2(cblas_zhpr, 7, Spr<DoubleComplex>)
LEVEL_2(cblas_ssyr2, 10, Syr2<float>)
LEVEL_2(cblas_dsyr2, 10, Syr2<double>)
LEVEL_2(cblas_cher2, 10, Syr2<Complex>)
LEVEL_2(cblas_zher2, 10, Syr2<DoubleComplex>)
LEVEL_2(cblas_sspr2, 9, Spr2<float>)
LEVEL_2(cblas_dspr2, 9, Spr2<double>)
LEVEL_2(cblas_chpr2, 9, Spr2<Complex>)
LEVEL_2(cblas_zhpr2, 9, Spr2<DoubleComplex>)

}  // namespace clblast::cblas
