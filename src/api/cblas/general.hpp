// Products in which no matrix is a triangle. They are routines of their own, and most blocks of the others.
#pragma once

#include "api/cblas/blocks.hpp"
#include "api/cblas/staging.hpp"

namespace clblast::cblas {

template <typename T>
Status MatrixTimesVector(Request& request, const Product& p) {
  const Transpose operation = p.a.operation();
  const HostOperand a = Applied(operation, p.a);  // Doing it twice undoes it.
  if (a.form == Form::kBand) {
    return Run(request, clblast::Gbmv<T>, a.layout, operation, a.rows(), a.cols(), a.below(), a.above(),
               Narrow<T>(p.alpha), a, p.b, Narrow<T>(p.beta), p.c);
  }
  return Run(request, clblast::Gemv<T>, a.layout, operation, a.rows(), a.cols(), Narrow<T>(p.alpha), a, p.b,
             Narrow<T>(p.beta), p.c);
}

template <typename T>
Status VectorTimesVector(Request& request, const Product& p) {
  const auto routine = [&] {
    if constexpr (kIsComplex<T>) {
      return p.b.view.conjugated ? &clblast::Gerc<T> : &clblast::Geru<T>;
    } else {
      return &clblast::Ger<T>;
    }
  }();
  return Run(request, routine, p.c.layout, p.c.rows(), p.c.cols(), Narrow<T>(p.alpha), p.a, p.b, p.c);
}

template <typename T>
Status GeneralProduct(Request& request, const Product& p) {
  if (p.c.form == Form::kVector) return MatrixTimesVector<T>(request, p);
  if (p.a.form == Form::kVector) return VectorTimesVector<T>(request, p);
  const auto with_default_argument = [](auto... arguments) { return clblast::Gemm<T>(arguments...); };
  return Run(request, with_default_argument, p.c.layout, p.a.operation(), p.b.operation(), p.c.rows(),
             p.c.cols(), p.a.cols(), Narrow<T>(p.alpha), p.a, p.b, Narrow<T>(p.beta), p.c);
}

template <typename T>
Status Multiply(Request& request, const Product& product) {
  return MultiplyInBlocks(request, product, GeneralProduct<T>,
                          [&](const Product& block) { return GeneralProduct<T>(request, block); });
}

}  // namespace clblast::cblas
