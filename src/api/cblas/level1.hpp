// Level 1 reports no errors: a count below 1 means there is nothing to do.
#pragma once

#include <cmath>
#include <functional>
#include <memory>
#include <new>
#include <numeric>
#include <utility>

#include "api/cblas/blocks.hpp"
#include "api/cblas/staging.hpp"

namespace clblast::cblas {

// An output with increment 0 is updated again and again, so each element must wait for the one before.
template <typename X, typename Y, typename Step>
Status OverPairs(Index n, X* x, Index x_inc, Y* y, Index y_inc, const Step& step) {
  if (n <= 0) return {};
  if (y_inc != 0 && (x_inc != 0 || std::is_const_v<X>)) {
    return ForEachBlock({Vector(x, n, x_inc), Vector(y, n, y_inc)},
                        [&](Operands pair) { return step(pair[0].rows(), pair[0], pair[1]); });
  }
  for (Index i = 0; i < n; ++i)
    TRY(step(1, Vector(x + ElementPosition(i, n, x_inc), 1, 1),
             Vector(y + ElementPosition(i, n, y_inc), 1, 1)));
  return {};
}

template <typename T>
Status Swap(Request& request, Index n, T* x, Index x_inc, T* y, Index y_inc) {
  return OverPairs(n, x, x_inc, y, y_inc, [&](Index count, const auto&... pair) {
    return Run(request, clblast::Swap<T>, count, pair...);
  });
}

template <typename T>
Status Copy(Request& request, Index n, const T* x, Index x_inc, T* y, Index y_inc) {
  // Of many copies onto one element, only the last shows.
  if (y_inc == 0 && n > 1) return Copy(request, 1, x + ElementPosition(n - 1, n, x_inc), 1, y, 1);
  return OverPairs(n, x, x_inc, y, y_inc, [&](Index count, const auto&... pair) {
    return Run(request, clblast::Copy<T>, count, pair...);
  });
}

template <typename T>
Status Axpy(Request& request, Index n, T alpha, const T* x, Index x_inc, T* y, Index y_inc) {
  if (alpha == T{0}) return {};
  return OverPairs(n, x, x_inc, y, y_inc, [&](Index count, const auto&... pair) {
    return Run(request, clblast::Axpy<T>, count, alpha, pair...);
  });
}

template <typename T>
Status Rot(Request& request, Index n, T* x, Index x_inc, T* y, Index y_inc, T cos, T sin) {
  return OverPairs(n, x, x_inc, y, y_inc, [&](Index count, const auto&... pair) {
    return Run(request, clblast::Rot<T>, count, pair..., cos, sin);
  });
}

inline constexpr Index kRotationParameters = 5;

template <typename T>
Status Rotm(Request& request, Index n, T* x, Index x_inc, T* y, Index y_inc, const T* param) {
  return OverPairs(n, x, x_inc, y, y_inc, [&](Index count, const auto&... pair) {
    return Run(request, clblast::Rotm<T>, count, pair..., Contiguous(param, kRotationParameters));
  });
}

template <typename T>
Status Scal(Request& request, Index n, T alpha, T* x, Index x_inc) {
  if (n <= 0 || x_inc <= 0) return {};
  return ForEachBlock({Vector(x, n, x_inc)}, [&](Operands block) {
    return Run(request, clblast::Scal<T>, block[0].rows(), alpha, block[0]);
  });
}

// Real factors act on the real and the imaginary parts alike.
template <typename T>
Status RotByParts(Request& request, Index n, T* x, Index x_inc, T* y, Index y_inc, T cos, T sin) {
  if (x_inc == 1 && y_inc == 1) return Rot(request, 2 * n, x, 1, y, 1, cos, sin);
  for (int part = 0; part < 2 && n > 0; ++part)
    TRY(Rot(request, n, x + part, 2 * x_inc, y + part, 2 * y_inc, cos, sin));
  return {};
}

template <typename T>
Status ScalByParts(Request& request, Index n, T alpha, T* x, Index x_inc) {
  if (x_inc == 1) return Scal(request, 2 * n, alpha, x, 1);
  for (int part = 0; part < 2 && n > 0; ++part) TRY(Scal(request, n, alpha, x + part, 2 * x_inc));
  return {};
}

template <typename T>
Status Rotg(Request& request, T* a, T* b, T* c, T* s) {
  return Run(request, clblast::Rotg<T>, Contiguous(a), Contiguous(b), Contiguous(c), Contiguous(s));
}

template <typename T>
Status Rotmg(Request& request, T* d1, T* d2, T* x1, T y1, T* param) {
  return Run(request, clblast::Rotmg<T>, Contiguous(d1), Contiguous(d2), Contiguous(x1),
             Contiguous(static_cast<const T*>(&y1)), Contiguous(param, kRotationParameters));
}

// The OpenCL interface has no complex rotg. Where long double has a wider range, no step can overflow.
template <typename T>
Status ComplexRotg(Request& /*request*/, std::complex<T>* a, const std::complex<T>* b, T* c,
                   std::complex<T>* s) {
  using Wide = std::complex<long double>;
  const Wide f = *a;
  const Wide g = *b;
  const long double length = std::hypot(std::abs(f), std::abs(g));
  const Wide phase = f == Wide() ? 1 : f / std::abs(f);
  *c = static_cast<T>(g == Wide() ? 1 : std::abs(f) / length);
  *s = static_cast<std::complex<T>>(g == Wide() ? 0 : phase * std::conj(g) / length);
  if (g != Wide()) *a = static_cast<std::complex<T>>(phase * length);
  return {};
}

template <typename T>
Result<T> Abs1(Request& /*request*/, std::complex<T> z) {
  return std::abs(z.real()) + std::abs(z.imag());
}

// Runs a routine that gives one number on each block of the vectors, and adds the numbers up with `add`.
template <typename T, typename Routine, typename Add, typename... Vectors>
Result<T> Reduce(Request& request, Routine routine, const Add& add, const Vectors&... vectors) {
  T total = 0;
  const auto reduce_block = [&](Operands block) -> Status {
    T part = 0;
    if constexpr (sizeof...(vectors) == 1) {
      TRY(Run(request, routine, block[0].rows(), Contiguous(&part), block[0]));
    } else {
      TRY(Run(request, routine, block[0].rows(), Contiguous(&part), block[0], block[1]));
    }
    total = add(total, part);
    return {};
  };
  TRY(ForEachBlock({vectors...}, reduce_block));
  return total;
}

template <typename T, auto kDot = clblast::Dot<T>>
Result<T> Dot(Request& request, Index n, const T* x, Index x_inc, const T* y, Index y_inc) {
  if (n <= 0) return T{0};
  return Reduce<T>(request, kDot, std::plus<T>(), Vector(x, n, x_inc), Vector(y, n, y_inc));
}

template <typename T, auto kDot>
Status DotThroughPointer(Request& request, Index n, const T* x, Index x_inc, const T* y, Index y_inc,
                         T* dot) {
  TRY_ASSIGN(*dot, Dot<T, kDot>(request, n, x, x_inc, y, y_inc));
  return {};
}

// A device without doubles cannot do this sum, which costs less here than widening the numbers did.
inline Result<double> DotOfWidened(Request& request, Index n, const double* x, const double* y) {
  const auto dot = Attempt([&] { return Dot<double>(request, n, x, 1, y, 1); });
  if (dot) return *dot;
  if (dot.error().status != StatusCode::kNoDoublePrecision) return Propagate(dot.error());
  request.has_used_device = false;
  return std::inner_product(x, x + n, y, 0.0);
}

// Widens a piece at a time, so that the memory taken stays small.
inline Result<double> WideDot(Request& request, Index n, const float* x, Index x_inc, const float* y,
                              Index y_inc) {
  if (n <= 0) return 0.0;
  constexpr Index kLongestPiece = 1 << 18;
  const Index piece = std::min(n, kLongestPiece);
  const std::unique_ptr<double[]> wide(new (std::nothrow) double[static_cast<size_t>(2 * piece)]);
  if (!wide) return Fail(StatusCode::kOpenCLOutOfHostMemory, "host memory", "ran out");
  double* const wide_x = wide.get();
  double* const wide_y = wide_x + piece;
  double sum = 0;
  for (Index done = 0; done < n; done += piece) {
    const Index count = std::min(piece, n - done);
    for (Index i = 0; i < count; ++i) {
      wide_x[i] = x[ElementPosition(done + i, n, x_inc)];
      wide_y[i] = y[ElementPosition(done + i, n, y_inc)];
    }
    TRY_ASSIGN(const double part, DotOfWidened(request, count, wide_x, wide_y));
    sum += part;
  }
  return sum;
}

inline Result<float> WideDotPlus(Request& request, Index n, float alpha, const float* x, Index x_inc,
                                 const float* y, Index y_inc) {
  TRY_ASSIGN(const double dot, WideDot(request, n, x, x_inc, y, y_inc));
  return static_cast<float>(alpha + dot);
}

template <typename T>
bool IsNan(T number) {
  return std::isnan(std::real(number)) || std::isnan(std::imag(number));
}

template <typename T>
Result<RealOf<T>> Nrm2(Request& request, Index n, const T* x, Index x_inc) {
  if (n <= 0) return RealOf<T>{0};
  // hypot would let an infinity hide a NaN.
  const auto add = [](T a, T b) { return IsNan(a + b) ? a + b : T(std::hypot(std::real(a), std::real(b))); };
  TRY_ASSIGN(const T norm, Reduce<T>(request, clblast::Nrm2<T>, add, Vector(x, n, x_inc)));
  return std::real(norm);
}

template <typename T, auto kSum>
Result<RealOf<T>> RealSum(Request& request, Index n, const T* x, Index x_inc) {
  if (n <= 0 || x_inc <= 0) return RealOf<T>{0};
  TRY_ASSIGN(const T sum, Reduce<T>(request, kSum, std::plus<T>(), Vector(x, n, x_inc)));
  return std::real(sum);
}

// The routine also judges between the winners of two blocks, so that its rules are written nowhere else.
template <typename T, auto kSearch>
Result<size_t> Search(Request& request, Index n, const T* x, Index x_inc) {
  if (n <= 0 || x_inc <= 0) return size_t{0};
  const auto search = [&](const T* among, Index count, Index inc) -> Result<Index> {
    cl_uint index = 0;
    TRY(Run(request, kSearch, count, Contiguous(&index), Vector(among, count, inc)));
    return Index{index};
  };
  Index best = 0;
  Index end = 0;
  const auto search_block = [&](Operands block) -> Status {
    Index first = std::exchange(end, end + block[0].rows());
    if (first == 0) {
      TRY_ASSIGN(best, search(x, end, x_inc));
      return {};
    }
    // A NaN wins only as the very first element.
    while (first + 1 < end && IsNan(x[first * x_inc])) ++first;
    TRY_ASSIGN(const Index found, search(x + first * x_inc, end - first, x_inc));
    const std::array<T, 2> winners{x[best * x_inc], x[(first + found) * x_inc]};
    TRY_ASSIGN(const Index winner, search(winners.data(), 2, 1));
    if (winner == 1) best = first + found;
    return {};
  };
  TRY(ForEachBlock({Vector(x, n, x_inc)}, search_block));
  return static_cast<size_t>(best);
}

}  // namespace clblast::cblas
