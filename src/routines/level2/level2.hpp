// The symmetric routines here are the Hermitian ones when the precision is complex.
#pragma once

#include "routines/arguments.hpp"
#include "runtime/call.hpp"

namespace clblast::routines {

Status Gemv(Call& call, Layout layout, Transpose operation, size_t m, size_t n, Scalar alpha,
            const Operand& a, const Operand& x, Scalar beta, const Operand& y);
Status Gbmv(Call& call, Layout layout, Transpose operation, size_t m, size_t n, size_t kl, size_t ku,
            Scalar alpha, const Operand& a, const Operand& x, Scalar beta, const Operand& y);
Status Symv(Call& call, Layout layout, Triangle triangle, size_t n, Scalar alpha, const Operand& a,
            const Operand& x, Scalar beta, const Operand& y);
Status Sbmv(Call& call, Layout layout, Triangle triangle, size_t n, size_t k, Scalar alpha, const Operand& a,
            const Operand& x, Scalar beta, const Operand& y);
Status Spmv(Call& call, Layout layout, Triangle triangle, size_t n, Scalar alpha, const Place& a,
            const Operand& x, Scalar beta, const Operand& y);

// Each triangular storage serves a product (trmv) and a solve (trsv).
enum class Use { kMultiply, kSolve };

template <Use kUse>
Status DenseTriangular(Call& call, Layout layout, Triangle triangle, Transpose operation, Diagonal diagonal,
                       size_t n, const Operand& a, const Operand& x);
template <Use kUse>
Status BandTriangular(Call& call, Layout layout, Triangle triangle, Transpose operation, Diagonal diagonal,
                      size_t n, size_t k, const Operand& a, const Operand& x);
template <Use kUse>
Status PackedTriangular(Call& call, Layout layout, Triangle triangle, Transpose operation, Diagonal diagonal,
                        size_t n, const Place& a, const Operand& x);

Status Ger(Call& call, Layout layout, size_t m, size_t n, Scalar alpha, const Operand& x, const Operand& y,
           const Operand& a);
Status Gerc(Call& call, Layout layout, size_t m, size_t n, Scalar alpha, const Operand& x, const Operand& y,
            const Operand& a);
Status Syr(Call& call, Layout layout, Triangle triangle, size_t n, Scalar alpha, const Operand& x,
           const Operand& a);
Status Spr(Call& call, Layout layout, Triangle triangle, size_t n, Scalar alpha, const Operand& x,
           const Place& a);
Status Syr2(Call& call, Layout layout, Triangle triangle, size_t n, Scalar alpha, const Operand& x,
            const Operand& y, const Operand& a);
Status Spr2(Call& call, Layout layout, Triangle triangle, size_t n, Scalar alpha, const Operand& x,
            const Operand& y, const Place& a);

}  // namespace clblast::routines
