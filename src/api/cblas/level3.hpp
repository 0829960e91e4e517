// With k = 0 the product is empty, so C is only scaled: that is the same as alpha = 0 with any depth.
#pragma once

#include "api/cblas/checks.hpp"

namespace clblast::cblas {

template <typename T>
void Gemm(const char* name, Layout layout, Transpose a_operation, Transpose b_operation, Index m, Index n,
          Index k, T alpha, const T* a, Index a_ld, const T* b, Index b_ld, T beta, T* c, Index c_ld) {
  if (!Accepts(name, {{1, IsValid(layout)},
                      {2, IsValid(a_operation)},
                      {3, IsValid(b_operation)},
                      {4, m >= 0},
                      {5, n >= 0},
                      {6, k >= 0},
                      {9, Spans(a_ld, layout, m, k, a_operation)},
                      {11, Spans(b_ld, layout, k, n, b_operation)},
                      {14, Spans(c_ld, layout, m, n)}}))
    return;
  const bool is_read = k > 0 && alpha != T{0};
  if (m == 0 || n == 0 || (!is_read && beta == T{1})) return;
  const Index depth = is_read ? k : 1;
  const auto gemm = [](auto... arguments) {
    return clblast::Gemm<T>(arguments...);
  };  // Supplies the default argument.
  Run(name, gemm, layout, a_operation, b_operation, m, n, depth, is_read ? alpha : T{0},
      ReadIf(is_read, Matrix(a, layout, m, depth, a_ld, a_operation)),
      ReadIf(is_read, Matrix(b, layout, depth, n, b_ld, b_operation)), beta, Matrix(c, layout, m, n, c_ld));
}

template <typename T, auto kRoutine>
void Symm(const char* name, Layout layout, Side side, Triangle triangle, Index m, Index n, T alpha,
          const T* a, Index a_ld, const T* b, Index b_ld, T beta, T* c, Index c_ld) {
  const Index size = side == Side::kLeft ? m : n;
  if (!Accepts(name, {{1, IsValid(layout)},
                      {2, IsValid(side)},
                      {3, IsValid(triangle)},
                      {4, m >= 0},
                      {5, n >= 0},
                      {8, Spans(a_ld, layout, size, size)},
                      {10, Spans(b_ld, layout, m, n)},
                      {13, Spans(c_ld, layout, m, n)}}))
    return;
  if (alpha == T{0})
    return Gemm<T>(name, layout, Transpose::kNo, Transpose::kNo, m, n, 0, 0, a, std::max<Index>(m, 1), b,
                   std::max<Index>(n, 1), beta, c, c_ld);
  if (m == 0 || n == 0) return;
  Run(name, kRoutine, layout, side, triangle, m, n, alpha, DenseTriangle(a, layout, triangle, size, a_ld),
      Matrix(b, layout, m, n, b_ld), beta, Matrix(c, layout, m, n, c_ld));
}

// The updates of a triangle are Hermitian if T is complex and beta is real.
template <typename T, typename Beta>
inline constexpr bool kIsHermitian = kIsComplex<T> && !kIsComplex<Beta>;

template <typename T, typename Beta>
bool AcceptsUpdate(const char* name, Layout layout, Triangle triangle, Transpose operation, Index n, Index k,
                   Index a_ld, std::initializer_list<Requirement> rest) {
  const bool suits_c =
      !kIsComplex<T> || operation != (kIsHermitian<T, Beta> ? Transpose::kYes : Transpose::kConjugate);
  return Accepts(name, {{1, IsValid(layout)},
                        {2, IsValid(triangle)},
                        {3, IsValid(operation) && suits_c},
                        {4, n >= 0},
                        {5, k >= 0},
                        {8, Spans(a_ld, layout, n, k, operation)}}) &&
         Accepts(name, rest);
}

template <typename T, typename Factor>
void Syrk(const char* name, Layout layout, Triangle triangle, Transpose operation, Index n, Index k,
          Factor alpha, const T* a, Index a_ld, Factor beta, T* c, Index c_ld) {
  if (!AcceptsUpdate<T, Factor>(name, layout, triangle, operation, n, k, a_ld,
                                {{11, Spans(c_ld, layout, n, n)}}))
    return;
  const bool is_read = k > 0 && alpha != Factor{0};
  if (n == 0 || (!is_read && beta == Factor{1})) return;
  const Index depth = is_read ? k : 1;
  const auto run = [&](auto function) {
    Run(name, function, layout, triangle, operation, n, depth, is_read ? alpha : Factor{0},
        ReadIf(is_read, Matrix(a, layout, n, depth, a_ld, operation)), beta,
        DenseTriangle(c, layout, triangle, n, c_ld));
  };
  if constexpr (kIsHermitian<T, Factor>) {
    run(clblast::Herk<Factor>);
  } else {
    run(clblast::Syrk<T>);
  }
}

template <typename T, typename Beta>
void Syr2k(const char* name, Layout layout, Triangle triangle, Transpose operation, Index n, Index k, T alpha,
           const T* a, Index a_ld, const T* b, Index b_ld, Beta beta, T* c, Index c_ld) {
  if (!AcceptsUpdate<T, Beta>(name, layout, triangle, operation, n, k, a_ld,
                              {{10, Spans(b_ld, layout, n, k, operation)}, {13, Spans(c_ld, layout, n, n)}}))
    return;
  if (k == 0 || alpha == T{0})
    return Syrk<T, Beta>(name, layout, triangle, operation, n, k, 0, a, a_ld, beta, c, c_ld);
  if (n == 0) return;
  const auto run = [&](auto function) {
    Run(name, function, layout, triangle, operation, n, k, alpha, Matrix(a, layout, n, k, a_ld, operation),
        Matrix(b, layout, n, k, b_ld, operation), beta, DenseTriangle(c, layout, triangle, n, c_ld));
  };
  if constexpr (kIsHermitian<T, Beta>) {
    run(clblast::Her2k<T, Beta>);
  } else {
    run(clblast::Syr2k<T>);
  }
}

template <typename T, auto kRoutine>
void MatrixTriangular(const char* name, Layout layout, Side side, Triangle triangle, Transpose operation,
                      Diagonal diagonal, Index m, Index n, T alpha, const T* a, Index a_ld, T* b,
                      Index b_ld) {
  const Index size = side == Side::kLeft ? m : n;
  if (!Accepts(name, {{1, IsValid(layout)},
                      {2, IsValid(side)},
                      {3, IsValid(triangle)},
                      {4, IsValid(operation)},
                      {5, IsValid(diagonal)},
                      {6, m >= 0},
                      {7, n >= 0},
                      {10, Spans(a_ld, layout, size, size)},
                      {12, Spans(b_ld, layout, m, n)}}))
    return;
  if (m == 0 || n == 0) return;
  Run(name, kRoutine, layout, side, triangle, operation, diagonal, m, n, alpha,
      ReadIf(alpha != T{0}, WithDiagonal(diagonal, DenseTriangle(a, layout, triangle, size, a_ld))),
      Matrix(b, layout, m, n, b_ld));
}

}  // namespace clblast::cblas
