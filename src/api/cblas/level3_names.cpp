// The exported names of level 3, for C and for Fortran.
#include "api/cblas/entry_points.hpp"
#include "api/cblas/fortran.hpp"
#include "api/cblas/level3.hpp"

// Fortran's function has no layout, so it has one argument fewer.
#define LEVEL_3(routine, count, fortran_count, extent_of, ...)                  \
  CBLAS_FUNCTION(cblas_##routine, count, Kind::kLevel3, extent_of, __VA_ARGS__) \
  FORTRAN_FUNCTION(routine##_, fortran_count, extent_of, __VA_ARGS__)

namespace clblast::cblas {
namespace {

constexpr auto kGemmExtent = [](Layout, Transpose, Transpose, Index m, Index n, Index k, const auto&...) {
  return Extent{.m = m, .n = n, .k = k};
};
constexpr auto kSymmExtent = [](Layout, Side side, Triangle, Index m, Index n, const auto&...) {
  return Extent{.m = m, .n = n, .k = side == Side::kLeft ? m : n};
};
constexpr auto kUpdateExtent = [](Layout, Triangle, Transpose, Index n, Index k, const auto&...) {
  return Extent{.m = n, .n = n, .k = k};
};
constexpr auto kTriangularExtent = [](Layout layout, Side side, Triangle triangle, Transpose, Diagonal,
                                      Index m, Index n,
                                      const auto&...) { return kSymmExtent(layout, side, triangle, m, n); };

}  // namespace

LEVEL_3(sgemm, 14, 13, kGemmExtent, Gemm<float>)
LEVEL_3(dgemm, 14, 13, kGemmExtent, Gemm<double>)
LEVEL_3(cgemm, 14, 13, kGemmExtent, Gemm<Complex>)
LEVEL_3(zgemm, 14, 13, kGemmExtent, Gemm<DoubleComplex>)
LEVEL_3(ssymm, 13, 12, kSymmExtent, Symm<float, Mirror::kSymmetric>)
LEVEL_3(dsymm, 13, 12, kSymmExtent, Symm<double, Mirror::kSymmetric>)
LEVEL_3(csymm, 13, 12, kSymmExtent, Symm<Complex, Mirror::kSymmetric>)
LEVEL_3(zsymm, 13, 12, kSymmExtent, Symm<DoubleComplex, Mirror::kSymmetric>)
LEVEL_3(chemm, 13, 12, kSymmExtent, Symm<Complex, Mirror::kHermitian>)
LEVEL_3(zhemm, 13, 12, kSymmExtent, Symm<DoubleComplex, Mirror::kHermitian>)
LEVEL_3(ssyrk, 11, 10, kUpdateExtent, Syrk<float, float>)
LEVEL_3(dsyrk, 11, 10, kUpdateExtent, Syrk<double, double>)
LEVEL_3(csyrk, 11, 10, kUpdateExtent, Syrk<Complex, Complex>)
LEVEL_3(zsyrk, 11, 10, kUpdateExtent, Syrk<DoubleComplex, DoubleComplex>)
LEVEL_3(cherk, 11, 10, kUpdateExtent, Syrk<Complex, float>)
LEVEL_3(zherk, 11, 10, kUpdateExtent, Syrk<DoubleComplex, double>)
LEVEL_3(ssyr2k, 13, 12, kUpdateExtent, Syr2k<float, float>)
LEVEL_3(dsyr2k, 13, 12, kUpdateExtent, Syr2k<double, double>)
LEVEL_3(csyr2k, 13, 12, kUpdateExtent, Syr2k<Complex, Complex>)
LEVEL_3(zsyr2k, 13, 12, kUpdateExtent, Syr2k<DoubleComplex, DoubleComplex>)
LEVEL_3(cher2k, 13, 12, kUpdateExtent, Syr2k<Complex, float>)
LEVEL_3(zher2k, 13, 12, kUpdateExtent, Syr2k<DoubleComplex, double>)
LEVEL_3(strmm, 12, 11, kTriangularExtent, MatrixTriangular<float, Inversion::kNone>)
LEVEL_3(dtrmm, 12, 11, kTriangularExtent, MatrixTriangular<double, Inversion::kNone>)
LEVEL_3(ctrmm, 12, 11, kTriangularExtent, MatrixTriangular<Complex, Inversion::kNone>)
LEVEL_3(ztrmm, 12, 11, kTriangularExtent, MatrixTriangular<DoubleComplex, Inversion::kNone>)
LEVEL_3(strsm, 12, 11, kTriangularExtent, MatrixTriangular<float, Inversion::kInverse>)
LEVEL_3(dtrsm, 12, 11, kTriangularExtent, MatrixTriangular<double, Inversion::kInverse>)
LEVEL_3(ctrsm, 12, 11, kTriangularExtent, MatrixTriangular<Complex, Inversion::kInverse>)
LEVEL_3(ztrsm, 12, 11, kTriangularExtent, MatrixTriangular<DoubleComplex, Inversion::kInverse>)

}  // namespace clblast::cblas
