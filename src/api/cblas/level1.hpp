// Level 1 reports no errors: a count below 1 means there is nothing to do.
#pragma once

#include <cmath>
#include <memory>

#include "api/cblas/checks.hpp"
#include "api/cblas/queue.hpp"

namespace clblast::cblas {

// An output with increment 0 is updated again and again, so each element must wait for the one before.
template <typename X, typename Y, typename Step>
void OverPairs(Index n, X* x, Index x_inc, Y* y, Index y_inc, const Step& step) {
  if (n <= 0) return;
  if (y_inc != 0 && (x_inc != 0 || std::is_const_v<X>))
    return step(n, Vector(x, n, x_inc), Vector(y, n, y_inc));
  const auto at = [&](Index i, Index inc) { return (inc < 0 ? i + 1 - n : i) * inc; };
  for (Index i = 0; i < n; ++i) step(1, Vector(x + at(i, x_inc), 1, 1), Vector(y + at(i, y_inc), 1, 1));
}

template <typename T>
void Swap(const char* name, Index n, T* x, Index x_inc, T* y, Index y_inc) {
  OverPairs(n, x, x_inc, y, y_inc,
            [&](Index count, const auto&... pair) { Run(name, clblast::Swap<T>, count, pair...); });
}

template <typename T>
void Copy(const char* name, Index n, const T* x, Index x_inc, T* y, Index y_inc) {
  // Of many copies onto one element, only the last shows.
  if (y_inc == 0 && n > 1) return Copy(name, 1, x + (x_inc < 0 ? 0 : (n - 1) * x_inc), 1, y, 1);
  OverPairs(n, x, x_inc, y, y_inc,
            [&](Index count, const auto&... pair) { Run(name, clblast::Copy<T>, count, pair...); });
}

template <typename T>
void Axpy(const char* name, Index n, T alpha, const T* x, Index x_inc, T* y, Index y_inc) {
  if (alpha == T{0}) return;
  OverPairs(n, x, x_inc, y, y_inc,
            [&](Index count, const auto&... pair) { Run(name, clblast::Axpy<T>, count, alpha, pair...); });
}

template <typename T>
void Rot(const char* name, Index n, T* x, Index x_inc, T* y, Index y_inc, T cos, T sin) {
  OverPairs(n, x, x_inc, y, y_inc,
            [&](Index count, const auto&... pair) { Run(name, clblast::Rot<T>, count, pair..., cos, sin); });
}

template <typename T>
void Rotm(const char* name, Index n, T* x, Index x_inc, T* y, Index y_inc, const T* param) {
  OverPairs(n, x, x_inc, y, y_inc, [&](Index count, const auto&... pair) {
    Run(name, clblast::Rotm<T>, count, pair..., Contiguous(param, 5));
  });
}

template <typename T>
void Scal(const char* name, Index n, T alpha, T* x, Index x_inc) {
  if (n > 0 && x_inc > 0) Run(name, clblast::Scal<T>, n, alpha, Vector(x, n, x_inc));
}

// Real factors act on the real and the imaginary parts alike.
template <typename T>
void RotByParts(const char* name, Index n, T* x, Index x_inc, T* y, Index y_inc, T cos, T sin) {
  if (x_inc == 1 && y_inc == 1) return Rot(name, 2 * n, x, 1, y, 1, cos, sin);
  for (int part = 0; part < 2 && n > 0; ++part)
    Rot(name, n, x + part, 2 * x_inc, y + part, 2 * y_inc, cos, sin);
}

template <typename T>
void ScalByParts(const char* name, Index n, T alpha, T* x, Index x_inc) {
  if (x_inc == 1) return Scal(name, 2 * n, alpha, x, 1);
  for (int part = 0; part < 2 && n > 0; ++part) Scal(name, n, alpha, x + part, 2 * x_inc);
}

template <typename T>
void Rotg(const char* name, T* a, T* b, T* c, T* s) {
  Run(name, clblast::Rotg<T>, Contiguous(a), Contiguous(b), Contiguous(c), Contiguous(s));
}

template <typename T>
void Rotmg(const char* name, T* d1, T* d2, T* x1, T y1, T* param) {
  Run(name, clblast::Rotmg<T>, Contiguous(d1), Contiguous(d2), Contiguous(x1),
      Contiguous(static_cast<const T*>(&y1)), Contiguous(param, 5));
}

// The OpenCL interface has no complex rotg. The range of long double keeps every step from overflowing.
template <typename T>
void ComplexRotg(const char* /*name*/, std::complex<T>* a, const std::complex<T>* b, T* c,
                 std::complex<T>* s) {
  using Wide = std::complex<long double>;
  const Wide f = *a;
  const Wide g = *b;
  const long double length = std::hypot(std::abs(f), std::abs(g));
  const Wide phase = f == Wide() ? 1 : f / std::abs(f);
  *c = static_cast<T>(g == Wide() ? 1 : std::abs(f) / length);
  *s = static_cast<std::complex<T>>(g == Wide() ? 0 : phase * std::conj(g) / length);
  if (g != Wide()) *a = static_cast<std::complex<T>>(phase * length);
}

template <typename T>
T Abs1(const char* /*name*/, std::complex<T> z) {
  return std::abs(z.real()) + std::abs(z.imag());
}

template <typename T, auto kDot = clblast::Dot<T>>
T Dot(const char* name, Index n, const T* x, Index x_inc, const T* y, Index y_inc) {
  T dot = 0;
  if (n > 0) Run(name, kDot, n, Contiguous(&dot), Vector(x, n, x_inc), Vector(y, n, y_inc));
  return dot;
}

template <typename T, auto kDot>
void DotThroughPointer(const char* name, Index n, const T* x, Index x_inc, const T* y, Index y_inc, T* dot) {
  *dot = Dot<T, kDot>(name, n, x, x_inc, y, y_inc);
}

// Widens a piece at a time, so that the memory taken stays small.
inline double WideDot(const char* name, Index n, const float* x, Index x_inc, const float* y, Index y_inc) {
  if (n <= 0) return 0;
  const Index piece = std::min<Index>(n, 1 << 18);
  const std::unique_ptr<double[]> wide(new (std::nothrow) double[2 * piece]);
  if (!wide)
    Abort(name,
          {.status = StatusCode::kOpenCLOutOfHostMemory, .subject = "host memory", .problem = "ran out"});
  const auto element = [&](const float* v, Index inc, Index i) { return v[(inc < 0 ? i + 1 - n : i) * inc]; };
  double sum = 0;
  for (Index done = 0; done < n; done += piece) {
    const Index count = std::min(piece, n - done);
    for (Index i = 0; i < count; ++i) {
      wide[i] = element(x, x_inc, done + i);
      wide[piece + i] = element(y, y_inc, done + i);
    }
    sum += Dot<double>(name, count, wide.get(), 1, &wide[piece], 1);
  }
  return sum;
}

inline float WideDotPlus(const char* name, Index n, float alpha, const float* x, Index x_inc, const float* y,
                         Index y_inc) {
  return static_cast<float>(alpha + WideDot(name, n, x, x_inc, y, y_inc));
}

template <typename T>
RealOf<T> Nrm2(const char* name, Index n, const T* x, Index x_inc) {
  T norm = 0;
  if (n > 0) Run(name, clblast::Nrm2<T>, n, Contiguous(&norm), Vector(x, n, x_inc));
  return std::real(norm);
}

template <typename T, auto kSum>
RealOf<T> RealSum(const char* name, Index n, const T* x, Index x_inc) {
  T sum = 0;
  if (n > 0 && x_inc > 0) Run(name, kSum, n, Contiguous(&sum), Vector(x, n, x_inc));
  return std::real(sum);
}

template <typename T, auto kSearch>
size_t Search(const char* name, Index n, const T* x, Index x_inc) {
  cl_uint index = 0;
  if (n > 0 && x_inc > 0) Run(name, kSearch, n, Contiguous(&index), Vector(x, n, x_inc));
  return index;
}

}  // namespace clblast::cblas
