#pragma once

#include "routines/arguments.hpp"
#include "runtime/call.hpp"

namespace clblast::routines {

Status Had(Call& call, size_t n, Scalar alpha, const Operand& x, const Operand& y, Scalar beta,
           const Operand& z);
Status Omatcopy(Call& call, Layout layout, Transpose operation, size_t m, size_t n, Scalar alpha,
                const Operand& a, const Operand& b);

Status Im2col(Call& call, const Convolution& shape, const Place& image, const Place& columns);
Status Col2im(Call& call, const Convolution& shape, const Place& columns, const Place& image);
Status Convgemm(Call& call, const Convolution& shape, size_t num_kernels, size_t batch_count,
                const Place& images, const Place& weights, const Place& result);

Status AxpyBatched(Call& call, size_t n, ScalarArray alphas, const BatchedOperand& x, const BatchedOperand& y,
                   size_t batch_count);
Status GemmBatched(Call& call, Layout layout, Transpose a_operation, Transpose b_operation, size_t m,
                   size_t n, size_t k, ScalarArray alphas, const BatchedOperand& a, const BatchedOperand& b,
                   ScalarArray betas, const BatchedOperand& c, size_t batch_count);
Status GemmStridedBatched(Call& call, Layout layout, Transpose a_operation, Transpose b_operation, size_t m,
                          size_t n, size_t k, Scalar alpha, const Operand& a, size_t a_stride,
                          const Operand& b, size_t b_stride, Scalar beta, const Operand& c, size_t c_stride,
                          size_t batch_count);

}  // namespace clblast::routines
