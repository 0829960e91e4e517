// The symmetric routines here are the Hermitian ones when T is complex.
#pragma once

#include "api/cblas/checks.hpp"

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

// y = alpha A x + beta y, for A with these rows and columns. `leading` are the arguments before alpha.
template <typename T, typename Function, typename A, typename... Leading>
void Multiply(const char* name, Function function, Index rows, Index cols, T alpha, const A& a, const T* x,
              Index x_inc, T beta, T* y, Index y_inc, Leading... leading) {
  const bool is_read = alpha != T{0};
  if (rows == 0 || cols == 0 || (!is_read && beta == T{1})) return;
  Run(name, function, leading..., alpha, ReadIf(is_read, a), ReadIf(is_read, Vector(x, cols, x_inc)), beta,
      Vector(y, rows, y_inc));
}

template <typename T>
void Gemv(const char* name, Layout layout, Transpose operation, Index m, Index n, T alpha, const T* a,
          Index a_ld, const T* x, Index x_inc, T beta, T* y, Index y_inc) {
  if (!Accepts(name, {{1, IsValid(layout)},
                      {2, IsValid(operation)},
                      {3, m >= 0},
                      {4, n >= 0},
                      {7, Spans(a_ld, layout, m, n)},
                      {9, x_inc != 0},
                      {12, y_inc != 0}}))
    return;
  const bool is_plain = operation == Transpose::kNo;
  Multiply(name, clblast::Gemv<T>, is_plain ? m : n, is_plain ? n : m, alpha, Matrix(a, layout, m, n, a_ld),
           x, x_inc, beta, y, y_inc, layout, operation, m, n);
}

template <typename T>
void Gbmv(const char* name, Layout layout, Transpose operation, Index m, Index n, Index kl, Index ku, T alpha,
          const T* a, Index a_ld, const T* x, Index x_inc, T beta, T* y, Index y_inc) {
  if (!Accepts(name, {{1, IsValid(layout)},
                      {2, IsValid(operation)},
                      {3, m >= 0},
                      {4, n >= 0},
                      {5, kl >= 0},
                      {6, ku >= 0},
                      {9, a_ld > kl + ku},
                      {11, x_inc != 0},
                      {14, y_inc != 0}}))
    return;
  const bool is_plain = operation == Transpose::kNo;
  Multiply(name, clblast::Gbmv<T>, is_plain ? m : n, is_plain ? n : m, alpha,
           Band(a, layout, m, n, kl, ku, a_ld), x, x_inc, beta, y, y_inc, layout, operation, m, n, kl, ku);
}

inline bool AcceptsSquare(const char* name, Layout layout, Triangle triangle, Index n,
                          std::initializer_list<Requirement> rest) {
  return Accepts(name, {{1, IsValid(layout)}, {2, IsValid(triangle)}, {3, n >= 0}}) && Accepts(name, rest);
}

template <typename T>
void Symv(const char* name, Layout layout, Triangle triangle, Index n, T alpha, const T* a, Index a_ld,
          const T* x, Index x_inc, T beta, T* y, Index y_inc) {
  if (!AcceptsSquare(name, layout, triangle, n,
                     {{6, Spans(a_ld, layout, n, n)}, {8, x_inc != 0}, {11, y_inc != 0}}))
    return;
  Multiply(name, SELF_ADJOINT(Symv, Hemv, T), n, n, alpha, DenseTriangle(a, layout, triangle, n, a_ld), x,
           x_inc, beta, y, y_inc, layout, triangle, n);
}

template <typename T>
void Sbmv(const char* name, Layout layout, Triangle triangle, Index n, Index k, T alpha, const T* a,
          Index a_ld, const T* x, Index x_inc, T beta, T* y, Index y_inc) {
  if (!AcceptsSquare(name, layout, triangle, n,
                     {{4, k >= 0}, {7, a_ld > k}, {9, x_inc != 0}, {12, y_inc != 0}}))
    return;
  Multiply(name, SELF_ADJOINT(Sbmv, Hbmv, T), n, n, alpha, BandTriangle(a, layout, triangle, n, k, a_ld), x,
           x_inc, beta, y, y_inc, layout, triangle, n, k);
}

template <typename T>
void Spmv(const char* name, Layout layout, Triangle triangle, Index n, T alpha, const T* a, const T* x,
          Index x_inc, T beta, T* y, Index y_inc) {
  if (!AcceptsSquare(name, layout, triangle, n, {{7, x_inc != 0}, {10, y_inc != 0}})) return;
  Multiply(name, SELF_ADJOINT(Spmv, Hpmv, T), n, n, alpha, Packed(a, layout, triangle, n), x, x_inc, beta, y,
           y_inc, layout, triangle, n);
}

// False too if there is nothing to do.
inline bool AcceptsTriangular(const char* name, Layout layout, Triangle triangle, Transpose operation,
                              Diagonal diagonal, Index n, std::initializer_list<Requirement> rest) {
  return Accepts(name, {{1, IsValid(layout)},
                        {2, IsValid(triangle)},
                        {3, IsValid(operation)},
                        {4, IsValid(diagonal)},
                        {5, n >= 0}}) &&
         Accepts(name, rest) && n > 0;
}

template <typename T, auto kRoutine>
void DenseTriangular(const char* name, Layout layout, Triangle triangle, Transpose operation,
                     Diagonal diagonal, Index n, const T* a, Index a_ld, T* x, Index x_inc) {
  if (!AcceptsTriangular(name, layout, triangle, operation, diagonal, n,
                         {{7, Spans(a_ld, layout, n, n)}, {9, x_inc != 0}}))
    return;
  Run(name, kRoutine, layout, triangle, operation, diagonal, n,
      WithDiagonal(diagonal, DenseTriangle(a, layout, triangle, n, a_ld)), Vector(x, n, x_inc));
}

template <typename T, auto kRoutine>
void BandTriangular(const char* name, Layout layout, Triangle triangle, Transpose operation,
                    Diagonal diagonal, Index n, Index k, const T* a, Index a_ld, T* x, Index x_inc) {
  if (!AcceptsTriangular(name, layout, triangle, operation, diagonal, n,
                         {{6, k >= 0}, {8, a_ld > k}, {10, x_inc != 0}}))
    return;
  Run(name, kRoutine, layout, triangle, operation, diagonal, n, k,
      WithDiagonal(diagonal, BandTriangle(a, layout, triangle, n, k, a_ld)), Vector(x, n, x_inc));
}

template <typename T, auto kRoutine>
void PackedTriangular(const char* name, Layout layout, Triangle triangle, Transpose operation,
                      Diagonal diagonal, Index n, const T* a, T* x, Index x_inc) {
  if (!AcceptsTriangular(name, layout, triangle, operation, diagonal, n, {{8, x_inc != 0}})) return;
  Run(name, kRoutine, layout, triangle, operation, diagonal, n,
      WithDiagonal(diagonal, Packed(a, layout, triangle, n)), Vector(x, n, x_inc));
}

template <typename T, auto kRoutine>
void Ger(const char* name, Layout layout, Index m, Index n, T alpha, const T* x, Index x_inc, const T* y,
         Index y_inc, T* a, Index a_ld) {
  if (!Accepts(name, {{1, IsValid(layout)},
                      {2, m >= 0},
                      {3, n >= 0},
                      {6, x_inc != 0},
                      {8, y_inc != 0},
                      {10, Spans(a_ld, layout, m, n)}}))
    return;
  if (m == 0 || n == 0 || alpha == T{0}) return;
  Run(name, kRoutine, layout, m, n, alpha, Vector(x, m, x_inc), Vector(y, n, y_inc),
      Matrix(a, layout, m, n, a_ld));
}

template <typename T>
void Syr(const char* name, Layout layout, Triangle triangle, Index n, RealOf<T> alpha, const T* x,
         Index x_inc, T* a, Index a_ld) {
  if (!AcceptsSquare(name, layout, triangle, n, {{6, x_inc != 0}, {8, Spans(a_ld, layout, n, n)}}) ||
      n == 0 || alpha == 0)
    return;
  Run(name, SELF_ADJOINT(Syr, Her, RealOf<T>), layout, triangle, n, alpha, Vector(x, n, x_inc),
      DenseTriangle(a, layout, triangle, n, a_ld));
}

template <typename T>
void Spr(const char* name, Layout layout, Triangle triangle, Index n, RealOf<T> alpha, const T* x,
         Index x_inc, T* a) {
  if (!AcceptsSquare(name, layout, triangle, n, {{6, x_inc != 0}}) || n == 0 || alpha == 0) return;
  Run(name, SELF_ADJOINT(Spr, Hpr, RealOf<T>), layout, triangle, n, alpha, Vector(x, n, x_inc),
      Packed(a, layout, triangle, n));
}

template <typename T>
void Syr2(const char* name, Layout layout, Triangle triangle, Index n, T alpha, const T* x, Index x_inc,
          const T* y, Index y_inc, T* a, Index a_ld) {
  if (!AcceptsSquare(name, layout, triangle, n,
                     {{6, x_inc != 0}, {8, y_inc != 0}, {10, Spans(a_ld, layout, n, n)}}) ||
      n == 0 || alpha == T{0})
    return;
  Run(name, SELF_ADJOINT(Syr2, Her2, T), layout, triangle, n, alpha, Vector(x, n, x_inc), Vector(y, n, y_inc),
      DenseTriangle(a, layout, triangle, n, a_ld));
}

template <typename T>
void Spr2(const char* name, Layout layout, Triangle triangle, Index n, T alpha, const T* x, Index x_inc,
          const T* y, Index y_inc, T* a) {
  if (!AcceptsSquare(name, layout, triangle, n, {{6, x_inc != 0}, {8, y_inc != 0}}) || n == 0 ||
      alpha == T{0})
    return;
  Run(name, SELF_ADJOINT(Spr2, Hpr2, T), layout, triangle, n, alpha, Vector(x, n, x_inc), Vector(y, n, y_inc),
      Packed(a, layout, triangle, n));
}

}  // namespace clblast::cblas
