// Level 1 reports no errors: a count below 1 means there is nothing to do.
#include <algorithm>

#include "api/cblas/entry/entry_points.hpp"
#include "api/cblas/entry/products.hpp"

#define LEVEL_1(function, count, ...) CBLAS_FUNCTION(function, count, Level::k1, __VA_ARGS__)

namespace clblast::cblas {
namespace {

using enum Operation;

constexpr Index kRotationParameters = 5;

Job UnlessEmpty(const Job& job) { return job.operands[0].rows() > 0 ? job : Job{}; }

template <typename T>
Job Rotg(T* a, T* b, RealOf<T>* cos, T* sin) {
  return {kIsComplex<T> ? kMakeComplexRotation : kMakeRotation,
          0,
          0,
          {Vector(a), Vector(b), Vector(cos), Vector(sin)}};
}

template <typename T>
Job Rotmg(T* d1, T* d2, T* x1, T y1, T* param) {
  return {
      kMakeModifiedRotation, y1, 0, {Vector(d1), Vector(d2), Vector(x1), Vector(param, kRotationParameters)}};
}

template <typename T>
Job Rot(Index n, T* x, Index x_inc, T* y, Index y_inc, RealOf<T> cos, RealOf<T> sin) {
  return UnlessEmpty({kRotate, cos, sin, {Vector(x, n, x_inc), Vector(y, n, y_inc)}});
}

template <typename T>
Job Rotm(Index n, T* x, Index x_inc, T* y, Index y_inc, const T* param) {
  return UnlessEmpty({kRotateModified,
                      0,
                      0,
                      {Vector(x, n, x_inc), Vector(y, n, y_inc), Vector(param, kRotationParameters)}});
}

template <typename T>
Job Swap(Index n, T* x, Index x_inc, T* y, Index y_inc) {
  return UnlessEmpty({kSwap, 0, 0, {Vector(x, n, x_inc), Vector(y, n, y_inc)}});
}

template <typename T, typename Factor>
Job Scal(Index n, Factor alpha, T* x, Index x_inc) {
  if (x_inc <= 0) return {};
  return UnlessEmpty({kIsComplex<Factor> ? kScale : kScaleByReal, ToScalar(alpha), 0, {Vector(x, n, x_inc)}});
}

template <typename T>
Job Copy(Index n, const T* x, Index x_inc, T* y, Index y_inc) {
  // Of many copies onto one element, only the last shows.
  if (y_inc == 0 && n > 1) return Copy(1, x + std::max<Index>(0, (n - 1) * x_inc), 1, y, 1);
  return UnlessEmpty({kCopy, 0, 0, {Vector(x, n, x_inc), Vector(y, n, y_inc)}});
}

template <typename T>
Job Axpy(Index n, T alpha, const T* x, Index x_inc, T* y, Index y_inc) {
  if (alpha == T{0}) return {};
  return UnlessEmpty({kAdd, ToScalar(alpha), 0, {Vector(x, n, x_inc), Vector(y, n, y_inc)}});
}

template <typename T>
Job Dot(Index n, const T* x, Index x_inc, const T* y, Index y_inc) {
  return UnlessEmpty({kDot, 0, 0, {Vector(x, n, x_inc), Vector(y, n, y_inc)}});
}

template <typename T, Transpose kOperation>
Job DotThroughPointer(Index n, const T* x, Index x_inc, const T* y, Index y_inc, T* dot) {
  if (n <= 0) {
    *dot = 0;
    return {};
  }
  return {
      kDot,
      0,
      0,
      {Applied(kOperation, Applied(Transpose::kYes, Vector(x, n, x_inc))), Vector(y, n, y_inc), Vector(dot)}};
}

Job WideDotPlus(Index n, float alpha, const float* x, Index x_inc, const float* y, Index y_inc) {
  return {kWideDot, alpha, 0, {Vector(x, n, x_inc), Vector(y, n, y_inc)}};
}

Job WideDot(Index n, const float* x, Index x_inc, const float* y, Index y_inc) {
  return UnlessEmpty(WideDotPlus(n, 0, x, x_inc, y, y_inc));
}

template <typename T>
Job Nrm2(Index n, const T* x, Index x_inc) {
  return UnlessEmpty({kNorm, 0, 0, {Vector(x, n, x_inc)}});
}

template <typename T, Operation kOperation>
Job Reduce(Index n, const T* x, Index x_inc) {
  if (x_inc <= 0) return {};
  return UnlessEmpty({kOperation, 0, 0, {Vector(x, n, x_inc)}});
}

template <typename T>
Job Abs1(const T* z) {
  return {kAbsoluteParts, 0, 0, {Vector(z)}};
}

}  // namespace

LEVEL_1(cblas_srotg, 4, Rotg<float>)
LEVEL_1(cblas_drotg, 4, Rotg<double>)
LEVEL_1(cblas_crotg, 4, Rotg<Complex>)
LEVEL_1(cblas_zrotg, 4, Rotg<DoubleComplex>)
LEVEL_1(cblas_srotmg, 5, Rotmg<float>)
LEVEL_1(cblas_drotmg, 5, Rotmg<double>)
LEVEL_1(cblas_srot, 7, Rot<float>)
LEVEL_1(cblas_drot, 7, Rot<double>)
LEVEL_1(cblas_csrot, 7, Rot<Complex>)
LEVEL_1(cblas_zdrot, 7, Rot<DoubleComplex>)
LEVEL_1(cblas_srotm, 6, Rotm<float>)
LEVEL_1(cblas_drotm, 6, Rotm<double>)
LEVEL_1(cblas_sswap, 5, Swap<float>)
LEVEL_1(cblas_dswap, 5, Swap<double>)
LEVEL_1(cblas_cswap, 5, Swap<Complex>)
LEVEL_1(cblas_zswap, 5, Swap<DoubleComplex>)
LEVEL_1(cblas_sscal, 4, Scal<float, float>)
LEVEL_1(cblas_dscal, 4, Scal<double, double>)
LEVEL_1(cblas_cscal, 4, Scal<Complex, Complex>)
LEVEL_1(cblas_zscal, 4, Scal<DoubleComplex, DoubleComplex>)
LEVEL_1(cblas_csscal, 4, Scal<Complex, float>)
LEVEL_1(cblas_zdscal, 4, Scal<DoubleComplex, double>)
LEVEL_1(cblas_scopy, 5, Copy<float>)
LEVEL_1(cblas_dcopy, 5, Copy<double>)
LEVEL_1(cblas_ccopy, 5, Copy<Complex>)
LEVEL_1(cblas_zcopy, 5, Copy<DoubleComplex>)
LEVEL_1(cblas_saxpy, 6, Axpy<float>)
LEVEL_1(cblas_daxpy, 6, Axpy<double>)
LEVEL_1(cblas_caxpy, 6, Axpy<Complex>)
LEVEL_1(cblas_zaxpy, 6, Axpy<DoubleComplex>)
LEVEL_1(cblas_sdot, 5, Dot<float>)
LEVEL_1(cblas_ddot, 5, Dot<double>)
LEVEL_1(cblas_dsdot, 5, WideDot)
LEVEL_1(cblas_sdsdot, 6, WideDotPlus)
LEVEL_1(cblas_cdotu_sub, 6, DotThroughPointer<Complex, Transpose::kYes>)
LEVEL_1(cblas_zdotu_sub, 6, DotThroughPointer<DoubleComplex, Transpose::kYes>)
LEVEL_1(cblas_cdotc_sub, 6, DotThroughPointer<Complex, Transpose::kConjugate>)
LEVEL_1(cblas_zdotc_sub, 6, DotThroughPointer<DoubleComplex, Transpose::kConjugate>)
LEVEL_1(cblas_snrm2, 3, Nrm2<float>)
LEVEL_1(cblas_dnrm2, 3, Nrm2<double>)
LEVEL_1(cblas_scnrm2, 3, Nrm2<Complex>)
LEVEL_1(cblas_dznrm2, 3, Nrm2<DoubleComplex>)
LEVEL_1(cblas_sasum, 3, Reduce<float, kAbsoluteSum>)
LEVEL_1(cblas_dasum, 3, Reduce<double, kAbsoluteSum>)
LEVEL_1(cblas_scasum, 3, Reduce<Complex, kAbsoluteSum>)
LEVEL_1(cblas_dzasum, 3, Reduce<DoubleComplex, kAbsoluteSum>)
LEVEL_1(cblas_scabs1, 1, Abs1<Complex>)
LEVEL_1(cblas_dcabs1, 1, Abs1<DoubleComplex>)
LEVEL_1(cblas_ssum, 3, Reduce<float, kSum>)
LEVEL_1(cblas_dsum, 3, Reduce<double, kSum>)
LEVEL_1(cblas_scsum, 3, Reduce<Complex, kSum>)
LEVEL_1(cblas_dzsum, 3, Reduce<DoubleComplex, kSum>)
LEVEL_1(cblas_isamax, 3, Reduce<float, kAbsoluteMax>)
LEVEL_1(cblas_idamax, 3, Reduce<double, kAbsoluteMax>)
LEVEL_1(cblas_icamax, 3, Reduce<Complex, kAbsoluteMax>)
LEVEL_1(cblas_izamax, 3, Reduce<DoubleComplex, kAbsoluteMax>)
LEVEL_1(cblas_isamin, 3, Reduce<float, kAbsoluteMin>)
LEVEL_1(cblas_idamin, 3, Reduce<double, kAbsoluteMin>)
LEVEL_1(cblas_icamin, 3, Reduce<Complex, kAbsoluteMin>)
LEVEL_1(cblas_izamin, 3, Reduce<DoubleComplex, kAbsoluteMin>)
LEVEL_1(cblas_ismax, 3, Reduce<float, kMax>)
LEVEL_1(cblas_idmax, 3, Reduce<double, kMax>)
LEVEL_1(cblas_icmax, 3, Reduce<Complex, kMax>)
LEVEL_1(cblas_izmax, 3, Reduce<DoubleComplex, kMax>)
LEVEL_1(cblas_ismin, 3, Reduce<float, kMin>)
LEVEL_1(cblas_idmin, 3, Reduce<double, kMin>)
LEVEL_1(cblas_icmin, 3, Reduce<Complex, kMin>)
LEVEL_1(cblas_izmin, 3, Reduce<DoubleComplex, kMin>)

}  // namespace clblast::cblas
