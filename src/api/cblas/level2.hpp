// The symmetric routines here are the Hermitian ones when T is complex.
#pragma once

#include "api/cblas/checks.hpp"
#include "api/cblas/general.hpp"

namespace clblast::cblas {

// Picks the function that exists for T.
#define SELF_ADJOINT(symmetric, hermitian, Scalar) \
  [] {                                             \
    if constexpr (kIsComplex<T>) {                 \
      return clblast::hermitian<Scalar>;           \
    } else {                                       \
      return clblast::symmetric<T>;                \
    }                                              \
  }()

// y = alpha A x + beta y
template <typename T>
Product VectorProduct(T alpha, const HostOperand& a, const T* x, Index x_inc, T beta, T* y, Index y_inc) {
  // Unlike level 3, Netlib leaves y unscaled if A has no columns.
  const T y_factor = a.cols() == 0 ? T{1} : beta;
  return {.alpha = ToScalar(alpha),
          .a = a,
          .b = Vector(x, a.cols(), x_inc),
          .beta = ToScalar(y_factor),
          .c = Vector(y, a.rows(), y_inc)};
}

template <typename T>
Status Gemv(Request& request, Layout layout, Transpose operation, Index m, Index n, T alpha, const T* a,
            Index a_ld, const T* x, Index x_inc, T beta, T* y, Index y_inc) {
  TRY(Require(request, {{1, IsValid(layout)},
                        {2, IsValid(operation)},
                        {3, m >= 0},
                        {4, n >= 0},
                        {7, Spans(a_ld, layout, m, n)},
                        {9, x_inc != 0},
                        {12, y_inc != 0}}));
  const HostOperand matrix = Applied(operation, Matrix(a, layout, m, n, a_ld));
  return Multiply<T>(request, VectorProduct(alpha, matrix, x, x_inc, beta, y, y_inc));
}

template <typename T>
Status Gbmv(Request& request, Layout layout, Transpose operation, Index m, Index n, Index kl, Index ku,
            T alpha, const T* a, Index a_ld, const T* x, Index x_inc, T beta, T* y, Index y_inc) {
  TRY(Require(request, {{1, IsValid(layout)},
                        {2, IsValid(operation)},
                        {3, m >= 0},
                        {4, n >= 0},
                        {5, kl >= 0},
                        {6, ku >= 0},
                        {9, a_ld > kl + ku},
                        {11, x_inc != 0},
                        {14, y_inc != 0}}));
  const HostOperand band = Applied(operation, Band(a, layout, m, n, kl, ku, a_ld));
  return Multiply<T>(request, VectorProduct(alpha, band, x, x_inc, beta, y, y_inc));
}

inline Status RequireSquare(Request& request, Layout layout, Triangle triangle, Index n, Requirements rest) {
  return Require(request, {{1, IsValid(layout)}, {2, IsValid(triangle)}, {3, n >= 0}}, rest);
}

// A is any form of triangle.
template <typename T>
Status MultiplySelfAdjoint(Request& request, Triangle triangle, Product product) {
  product.a = AsMirrored(kSelfAdjoint<T>, product.a);
  return MultiplyInBlocks(request, product, GeneralProduct<T>, [&](const Product& p) {
    const auto run = [&](auto routine, const auto& a, auto... bandwidth) {
      return Run(request, routine, a.layout, triangle, a.rows(), bandwidth..., Narrow<T>(p.alpha), a, p.b,
                 Narrow<T>(p.beta), p.c);
    };
    if (p.a.form == Form::kBand) return run(SELF_ADJOINT(Sbmv, Hbmv, T), p.a, p.a.bandwidth());
    if (p.a.form == Form::kPacked) return run(SELF_ADJOINT(Spmv, Hpmv, T), HostPlace{p.a});
    return run(SELF_ADJOINT(Symv, Hemv, T), p.a);
  });
}

template <typename T>
Status Symv(Request& request, Layout layout, Triangle triangle, Index n, T alpha, const T* a, Index a_ld,
            const T* x, Index x_inc, T beta, T* y, Index y_inc) {
  TRY(RequireSquare(request, layout, triangle, n,
                    {{6, Spans(a_ld, layout, n, n)}, {8, x_inc != 0}, {11, y_inc != 0}}));
  const HostOperand matrix = DenseTriangle(a, layout, triangle, n, a_ld);
  return MultiplySelfAdjoint<T>(request, triangle, VectorProduct(alpha, matrix, x, x_inc, beta, y, y_inc));
}

template <typename T>
Status Sbmv(Request& request, Layout layout, Triangle triangle, Index n, Index k, T alpha, const T* a,
            Index a_ld, const T* x, Index x_inc, T beta, T* y, Index y_inc) {
  TRY(RequireSquare(request, layout, triangle, n,
                    {{4, k >= 0}, {7, a_ld > k}, {9, x_inc != 0}, {12, y_inc != 0}}));
  const HostOperand band = BandTriangle(a, layout, triangle, n, k, a_ld);
  return MultiplySelfAdjoint<T>(request, triangle, VectorProduct(alpha, band, x, x_inc, beta, y, y_inc));
}

template <typename T>
Status Spmv(Request& request, Layout layout, Triangle triangle, Index n, T alpha, const T* a, const T* x,
            Index x_inc, T beta, T* y, Index y_inc) {
  TRY(RequireSquare(request, layout, triangle, n, {{7, x_inc != 0}, {10, y_inc != 0}}));
  const HostOperand packed = Packed(a, layout, triangle, n);
  return MultiplySelfAdjoint<T>(request, triangle, VectorProduct(alpha, packed, x, x_inc, beta, y, y_inc));
}

inline Status RequireTriangular(Request& request, Layout layout, Triangle triangle, Transpose operation,
                                Diagonal diagonal, Index n, Requirements rest) {
  return Require(request,
                 {{1, IsValid(layout)},
                  {2, IsValid(triangle)},
                  {3, IsValid(operation)},
                  {4, IsValid(diagonal)},
                  {5, n >= 0}},
                 rest);
}

// x = op(A) x, or x = inverse(op(A)) x, where A is any form of triangle.
template <typename T, Inversion kInversion>
Status MultiplyTriangular(Request& request, Triangle triangle, Transpose operation, Diagonal diagonal,
                          const HostOperand& matrix, T* x, Index x_inc) {
  constexpr bool kSolves = kInversion == Inversion::kInverse;
  const TriangularProduct product{.side = Side::kLeft,
                                  .inversion = kInversion,
                                  .alpha = 1,
                                  .a = AsTriangular(operation, diagonal, matrix),
                                  .b = Vector(x, matrix.rows(), x_inc)};
  return MultiplyInBlocks(request, product, GeneralProduct<T>, [&](const TriangularProduct& p) {
    const auto run = [&](auto routine, const auto& a, auto... bandwidth) {
      return Run(request, routine, a.layout, triangle, operation, diagonal, a.rows(), bandwidth..., a, p.b);
    };
    if (p.a.form == Form::kBand) return run(kSolves ? &Tbsv<T> : &Tbmv<T>, p.a, p.a.bandwidth());
    if (p.a.form == Form::kPacked) return run(kSolves ? &Tpsv<T> : &Tpmv<T>, HostPlace{p.a});
    return run(kSolves ? &Trsv<T> : &Trmv<T>, p.a);
  });
}

template <typename T, Inversion kInversion>
Status DenseTriangular(Request& request, Layout layout, Triangle triangle, Transpose operation,
                       Diagonal diagonal, Index n, const T* a, Index a_ld, T* x, Index x_inc) {
  TRY(RequireTriangular(request, layout, triangle, operation, diagonal, n,
                        {{7, Spans(a_ld, layout, n, n)}, {9, x_inc != 0}}));
  return MultiplyTriangular<T, kInversion>(request, triangle, operation, diagonal,
                                           DenseTriangle(a, layout, triangle, n, a_ld), x, x_inc);
}

template <typename T, Inversion kInversion>
Status BandTriangular(Request& request, Layout layout, Triangle triangle, Transpose operation,
                      Diagonal diagonal, Index n, Index k, const T* a, Index a_ld, T* x, Index x_inc) {
  TRY(RequireTriangular(request, layout, triangle, operation, diagonal, n,
                        {{6, k >= 0}, {8, a_ld > k}, {10, x_inc != 0}}));
  return MultiplyTriangular<T, kInversion>(request, triangle, operation, diagonal,
                                           BandTriangle(a, layout, triangle, n, k, a_ld), x, x_inc);
}

template <typename T, Inversion kInversion>
Status PackedTriangular(Request& request, Layout layout, Triangle triangle, Transpose operation,
                        Diagonal diagonal, Index n, const T* a, T* x, Index x_inc) {
  TRY(RequireTriangular(request, layout, triangle, operation, diagonal, n, {{8, x_inc != 0}}));
  return MultiplyTriangular<T, kInversion>(request, triangle, operation, diagonal,
                                           Packed(a, layout, triangle, n), x, x_inc);
}

// A = alpha x op(y) + A
template <typename T, Transpose kOperation>
Status Ger(Request& request, Layout layout, Index m, Index n, T alpha, const T* x, Index x_inc, const T* y,
           Index y_inc, T* a, Index a_ld) {
  TRY(Require(request, {{1, IsValid(layout)},
                        {2, m >= 0},
                        {3, n >= 0},
                        {6, x_inc != 0},
                        {8, y_inc != 0},
                        {10, Spans(a_ld, layout, m, n)}}));
  return Multiply<T>(request, {.alpha = ToScalar(alpha),
                               .a = Vector(x, m, x_inc),
                               .b = Applied(kOperation, Vector(y, n, y_inc)),
                               .beta = 1,
                               .c = Matrix(a, layout, m, n, a_ld)});
}

// A is a dense or packed triangle.
template <typename T>
Status AddRankOne(Request& request, Triangle triangle, RealOf<T> alpha, const HostOperand& x,
                  const HostOperand& matrix) {
  const Product product = SelfAdjointUpdate(kSelfAdjoint<T>, ToScalar(alpha), x, 1, matrix);
  return MultiplyInBlocks(request, product, GeneralProduct<T>, [&](const Product& p) {
    const auto run = [&](auto routine, const auto& a) {
      return Run(request, routine, a.layout, triangle, a.rows(), alpha, p.a, a);
    };
    if (p.c.form == Form::kPacked) return run(SELF_ADJOINT(Spr, Hpr, RealOf<T>), HostPlace{p.c});
    return run(SELF_ADJOINT(Syr, Her, RealOf<T>), p.c);
  });
}

template <typename T>
Status AddRankTwo(Request& request, Triangle triangle, T alpha, const HostOperand& x, const HostOperand& y,
                  const HostOperand& matrix) {
  const Product product = SelfAdjointUpdate(kSelfAdjoint<T>, ToScalar(alpha), x, y, 1, matrix);
  return MultiplyInBlocks(request, product, GeneralProduct<T>, [&](const Product& p) {
    const auto run = [&](auto routine, const auto& a) {
      return Run(request, routine, a.layout, triangle, a.rows(), alpha, p.a, p.b, a);
    };
    if (p.c.form == Form::kPacked) return run(SELF_ADJOINT(Spr2, Hpr2, T), HostPlace{p.c});
    return run(SELF_ADJOINT(Syr2, Her2, T), p.c);
  });
}

template <typename T>
Status Syr(Request& request, Layout layout, Triangle triangle, Index n, RealOf<T> alpha, const T* x,
           Index x_inc, T* a, Index a_ld) {
  TRY(RequireSquare(request, layout, triangle, n, {{6, x_inc != 0}, {8, Spans(a_ld, layout, n, n)}}));
  return AddRankOne<T>(request, triangle, alpha, Vector(x, n, x_inc),
                       DenseTriangle(a, layout, triangle, n, a_ld));
}

template <typename T>
Status Spr(Request& request, Layout layout, Triangle triangle, Index n, RealOf<T> alpha, const T* x,
           Index x_inc, T* a) {
  TRY(RequireSquare(request, layout, triangle, n, {{6, x_inc != 0}}));
  return AddRankOne<T>(request, triangle, alpha, Vector(x, n, x_inc), Packed(a, layout, triangle, n));
}

template <typename T>
Status Syr2(Request& request, Layout layout, Triangle triangle, Index n, T alpha, const T* x, Index x_inc,
            const T* y, Index y_inc, T* a, Index a_ld) {
  TRY(RequireSquare(request, layout, triangle, n,
                    {{6, x_inc != 0}, {8, y_inc != 0}, {10, Spans(a_ld, layout, n, n)}}));
  return AddRankTwo(request, triangle, alpha, Vector(x, n, x_inc), Vector(y, n, y_inc),
                    DenseTriangle(a, layout, triangle, n, a_ld));
}

template <typename T>
Status Spr2(Request& request, Layout layout, Triangle triangle, Index n, T alpha, const T* x, Index x_inc,
            const T* y, Index y_inc, T* a) {
  TRY(RequireSquare(request, layout, triangle, n, {{6, x_inc != 0}, {8, y_inc != 0}}));
  return AddRankTwo(request, triangle, alpha, Vector(x, n, x_inc), Vector(y, n, y_inc),
                    Packed(a, layout, triangle, n));
}

}  // namespace clblast::cblas
