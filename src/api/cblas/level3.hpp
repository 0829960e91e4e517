#pragma once

#include "api/cblas/checks.hpp"
#include "api/cblas/general.hpp"

namespace clblast::cblas {

template <typename T>
Status Gemm(Request& request, Layout layout, Transpose a_operation, Transpose b_operation, Index m, Index n,
            Index k, T alpha, const T* a, Index a_ld, const T* b, Index b_ld, T beta, T* c, Index c_ld) {
  TRY(Require(request, {{1, IsValid(layout)},
                        {2, IsValid(a_operation)},
                        {3, IsValid(b_operation)},
                        {4, m >= 0},
                        {5, n >= 0},
                        {6, k >= 0},
                        {9, Spans(a_ld, layout, m, k, a_operation)},
                        {11, Spans(b_ld, layout, k, n, b_operation)},
                        {14, Spans(c_ld, layout, m, n)}}));
  return Multiply<T>(request, {.alpha = ToScalar(alpha),
                               .a = Matrix(a, layout, m, k, a_ld, a_operation),
                               .b = Matrix(b, layout, k, n, b_ld, b_operation),
                               .beta = ToScalar(beta),
                               .c = Matrix(c, layout, m, n, c_ld)});
}

template <typename T, Mirror kMirror>
Status Symm(Request& request, Layout layout, Side side, Triangle triangle, Index m, Index n, T alpha,
            const T* a, Index a_ld, const T* b, Index b_ld, T beta, T* c, Index c_ld) {
  const bool is_left = side == Side::kLeft;
  const Index size = is_left ? m : n;
  TRY(Require(request, {{1, IsValid(layout)},
                        {2, IsValid(side)},
                        {3, IsValid(triangle)},
                        {4, m >= 0},
                        {5, n >= 0},
                        {8, Spans(a_ld, layout, size, size)},
                        {10, Spans(b_ld, layout, m, n)},
                        {13, Spans(c_ld, layout, m, n)}}));
  Product product{.alpha = ToScalar(alpha),
                  .a = AsMirrored(kMirror, DenseTriangle(a, layout, triangle, size, a_ld)),
                  .b = Matrix(b, layout, m, n, b_ld),
                  .beta = ToScalar(beta),
                  .c = Matrix(c, layout, m, n, c_ld)};
  if (!is_left) std::swap(product.a, product.b);
  return MultiplyInBlocks(request, product, GeneralProduct<T>, [&](const Product& p) {
    const auto run = [&](auto routine) {
      return Run(request, routine, layout, side, triangle, p.c.rows(), p.c.cols(), alpha, is_left ? p.a : p.b,
                 is_left ? p.b : p.a, Narrow<T>(p.beta), p.c);
    };
    if constexpr (kMirror == Mirror::kHermitian) {
      return run(clblast::Hemm<T>);
    } else {
      return run(clblast::Symm<T>);
    }
  });
}

// The updates of a triangle are Hermitian if T is complex and beta is real.
template <typename T, typename Beta>
inline constexpr Mirror kUpdateMirror = kIsComplex<Beta> ? Mirror::kSymmetric : kSelfAdjoint<T>;

template <typename T, typename Beta>
Status RequireUpdate(Request& request, Layout layout, Triangle triangle, Transpose operation, Index n,
                     Index k, Index a_ld, Requirements rest) {
  const Transpose unsuited =
      kUpdateMirror<T, Beta> == Mirror::kHermitian ? Transpose::kYes : Transpose::kConjugate;
  return Require(request,
                 {{1, IsValid(layout)},
                  {2, IsValid(triangle)},
                  {3, IsValid(operation) && (!kIsComplex<T> || operation != unsuited)},
                  {4, n >= 0},
                  {5, k >= 0},
                  {8, Spans(a_ld, layout, n, k, operation)}},
                 rest);
}

template <typename T, typename Factor>
Status Syrk(Request& request, Layout layout, Triangle triangle, Transpose operation, Index n, Index k,
            Factor alpha, const T* a, Index a_ld, Factor beta, T* c, Index c_ld) {
  TRY(RequireUpdate<T, Factor>(request, layout, triangle, operation, n, k, a_ld,
                               {{11, Spans(c_ld, layout, n, n)}}));
  const Product product =
      SelfAdjointUpdate(kUpdateMirror<T, Factor>, ToScalar(alpha), Matrix(a, layout, n, k, a_ld, operation),
                        ToScalar(beta), DenseTriangle(c, layout, triangle, n, c_ld));
  return MultiplyInBlocks(request, product, GeneralProduct<T>, [&](const Product& p) {
    const auto run = [&](auto routine) {
      return Run(request, routine, layout, triangle, operation, p.a.rows(), p.a.cols(),
                 Narrow<Factor>(p.alpha), p.a, Narrow<Factor>(p.beta), p.c);
    };
    if constexpr (kUpdateMirror<T, Factor> == Mirror::kHermitian) {
      return run(clblast::Herk<Factor>);
    } else {
      return run(clblast::Syrk<T>);
    }
  });
}

template <typename T, typename Beta>
Status Syr2k(Request& request, Layout layout, Triangle triangle, Transpose operation, Index n, Index k,
             T alpha, const T* a, Index a_ld, const T* b, Index b_ld, Beta beta, T* c, Index c_ld) {
  TRY(RequireUpdate<T, Beta>(request, layout, triangle, operation, n, k, a_ld,
                             {{10, Spans(b_ld, layout, n, k, operation)}, {13, Spans(c_ld, layout, n, n)}}));
  const Product product = SelfAdjointUpdate(
      kUpdateMirror<T, Beta>, ToScalar(alpha), Matrix(a, layout, n, k, a_ld, operation),
      Matrix(b, layout, n, k, b_ld, operation), ToScalar(beta), DenseTriangle(c, layout, triangle, n, c_ld));
  return MultiplyInBlocks(request, product, GeneralProduct<T>, [&](const Product& p) {
    const auto run = [&](auto routine) {
      return Run(request, routine, layout, triangle, operation, p.a.rows(), p.a.cols(), Narrow<T>(p.alpha),
                 p.a, p.b, Narrow<Beta>(p.beta), p.c);
    };
    if constexpr (kUpdateMirror<T, Beta> == Mirror::kHermitian) {
      return run(clblast::Her2k<T, Beta>);
    } else {
      return run(clblast::Syr2k<T>);
    }
  });
}

template <typename T, Inversion kInversion>
Status MatrixTriangular(Request& request, Layout layout, Side side, Triangle triangle, Transpose operation,
                        Diagonal diagonal, Index m, Index n, T alpha, const T* a, Index a_ld, T* b,
                        Index b_ld) {
  const Index size = side == Side::kLeft ? m : n;
  TRY(Require(request, {{1, IsValid(layout)},
                        {2, IsValid(side)},
                        {3, IsValid(triangle)},
                        {4, IsValid(operation)},
                        {5, IsValid(diagonal)},
                        {6, m >= 0},
                        {7, n >= 0},
                        {10, Spans(a_ld, layout, size, size)},
                        {12, Spans(b_ld, layout, m, n)}}));
  const TriangularProduct product{
      .side = side,
      .inversion = kInversion,
      .alpha = ToScalar(alpha),
      .a = AsTriangular(operation, diagonal, DenseTriangle(a, layout, triangle, size, a_ld)),
      .b = Matrix(b, layout, m, n, b_ld)};
  return MultiplyInBlocks(request, product, GeneralProduct<T>, [&](const TriangularProduct& p) {
    return Run(request, kInversion == Inversion::kInverse ? &Trsm<T> : &Trmm<T>, layout, side, triangle,
               operation, diagonal, p.b.rows(), p.b.cols(), Narrow<T>(p.alpha), p.a, p.b);
  });
}

}  // namespace clblast::cblas
