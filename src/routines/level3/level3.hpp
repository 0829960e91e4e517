#pragma once

#include "core/views.hpp"
#include "routines/arguments.hpp"
#include "runtime/call.hpp"

namespace clblast::routines {

Status Gemm(Call& call, Layout layout, Transpose a_operation, Transpose b_operation, size_t m, size_t n,
            size_t k, Scalar alpha, const Operand& a, const Operand& b, Scalar beta, const Operand& c);
Result<size_t> GemmTempBufferSize(Layout layout, Transpose a_operation, Transpose b_operation);

// With Mirror::kHermitian these are hemm, herk and her2k.
template <Mirror kMirror>
Status Symm(Call& call, Layout layout, Side side, Triangle triangle, size_t m, size_t n, Scalar alpha,
            const Operand& a, const Operand& b, Scalar beta, const Operand& c);
template <Mirror kMirror>
Status Syrk(Call& call, Layout layout, Triangle triangle, Transpose operation, size_t n, size_t k,
            Scalar alpha, const Operand& a, Scalar beta, const Operand& c);
template <Mirror kMirror>
Status Syr2k(Call& call, Layout layout, Triangle triangle, Transpose operation, size_t n, size_t k,
             Scalar alpha, const Operand& a, const Operand& b, Scalar beta, const Operand& c);

Status Trmm(Call& call, Layout layout, Side side, Triangle triangle, Transpose operation, Diagonal diagonal,
            size_t m, size_t n, Scalar alpha, const Operand& a, const Operand& b);
Status Trsm(Call& call, Layout layout, Side side, Triangle triangle, Transpose operation, Diagonal diagonal,
            size_t m, size_t n, Scalar alpha, const Operand& a, const Operand& b);

}  // namespace clblast::routines
