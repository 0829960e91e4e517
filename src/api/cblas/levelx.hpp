// CLBlast's own routines, under Netlib's conventions.
#pragma once

#include "api/cblas/blocks.hpp"
#include "api/cblas/checks.hpp"
#include "api/cblas/staging.hpp"

namespace clblast::cblas {

template <typename T>
Status Had(Request& request, Index n, T alpha, const T* x, Index x_inc, const T* y, Index y_inc, T beta, T* z,
           Index z_inc) {
  TRY(Require(request, {{1, n >= 0}, {9, z_inc != 0}}));
  if (n == 0) return {};
  const bool is_read = alpha != T{0};
  return ForEachBlock(
      {ReadIf(is_read, Vector(x, n, x_inc)), ReadIf(is_read, Vector(y, n, y_inc)), Vector(z, n, z_inc)},
      [&](Operands block) {
        return Run(request, clblast::Had<T>, block[0].rows(), alpha, block[0], block[1], beta, block[2]);
      });
}

// OpenBLAS's CblasConjNoTrans.
inline constexpr auto kConjugateOnly = static_cast<Transpose>(114);

// The OpenCL routine conjugates only as it transposes, so this transposes twice.
template <typename T>
Status CopyConjugated(Request& request, T alpha, const HostOperand& a, const HostOperand& b) {
  const auto m = static_cast<size_t>(a.rows());
  const auto n = static_cast<size_t>(a.cols());
  const std::array operands{a, WithAccess(Access::kNone, Matrix<T>(nullptr, a.layout, a.cols(), a.rows(), 0)),
                            b};
  return Stage(request, operands, [&](const DeviceOperand* staged, cl_command_queue* queue) {
    const auto copy = [&](Transpose operation, size_t rows, size_t cols, T factor,
                          const DeviceOperand* from) {
      const DeviceOperand* to = from + 1;
      return clblast::Omatcopy<T>(a.layout, operation, rows, cols, factor, from->buffer, from->offset,
                                  from->step, to->buffer, to->offset, to->step, queue);
    };
    const StatusCode status = copy(Transpose::kConjugate, m, n, alpha, staged);
    return status != StatusCode::kSuccess ? status : copy(Transpose::kYes, n, m, T{1}, staged + 1);
  });
}

template <typename T>
Status Omatcopy(Request& request, Layout layout, Transpose given_operation, Index m, Index n, T alpha,
                const T* a, Index a_ld, T* b, Index b_ld) {
  const Transpose operation = given_operation == kConjugateOnly ? Transpose::kNo : given_operation;
  TRY(Require(request, {{1, IsValid(layout)},
                        {2, IsValid(operation)},
                        {3, m >= 0},
                        {4, n >= 0},
                        {7, Spans(a_ld, layout, m, n)},
                        {9, Spans(b_ld, layout, m, n, operation)}}));
  if (m == 0 || n == 0) return {};
  return ForEachBlock(
      {ReadIf(alpha != T{0}, Matrix(a, layout, m, n, a_ld)), Matrix(b, layout, m, n, b_ld, operation)},
      [&](Operands block) {
        if (kIsComplex<T> && given_operation == kConjugateOnly)
          return CopyConjugated(request, alpha, block[0], block[1]);
        return Run(request, clblast::Omatcopy<T>, layout, operation, block[0].rows(), block[0].cols(), alpha,
                   block[0], block[1]);
      });
}

enum class Folding { kIm2col, kCol2im };

template <typename T, Folding kFolding>
Status Rearrange(Request& request, int mode, Index channels, Index height, Index width, Index kernel_h,
                 Index kernel_w, Index pad_h, Index pad_w, Index stride_h, Index stride_w, Index dilation_h,
                 Index dilation_w, const T* from, T* to) {
  constexpr int kNetlibCrossCorrelation = 141;
  const auto kernel_mode =
      mode == kNetlibCrossCorrelation ? KernelMode::kCrossCorrelation : static_cast<KernelMode>(mode);
  TRY(Require(request,
              {{1, kernel_mode == KernelMode::kCrossCorrelation || kernel_mode == KernelMode::kConvolution},
               {2, channels >= 0},
               {3, height >= 0},
               {4, width >= 0},
               {5, kernel_h > 0},
               {6, kernel_w > 0},
               {7, pad_h >= 0},
               {8, pad_w >= 0},
               {9, stride_h > 0},
               {10, stride_w > 0},
               {11, dilation_h > 0},
               {12, dilation_w > 0}}));
  if (channels == 0 || height == 0 || width == 0) return {};
  const Index out_h = CountOutputs(height + 2 * pad_h, dilation_h * (kernel_h - 1) + 1, stride_h);
  const Index out_w = CountOutputs(width + 2 * pad_w, dilation_w * (kernel_w - 1) + 1, stride_w);
  const auto pixels = (Saturating(channels) * height * width).value();
  const auto columns = (Saturating(channels) * kernel_h * kernel_w * out_h * out_w).value();
  constexpr auto kLongestArray = std::min<std::uint64_t>(std::uint64_t{1} << 56, PTRDIFF_MAX / sizeof(T));
  TRY(Require(request, {{2, std::max(pixels, columns) < kLongestArray}}));
  constexpr bool kFolds = kFolding == Folding::kCol2im;
  return Run(request, kFolds ? &Col2im<T> : &Im2col<T>, kernel_mode, channels, height, width, kernel_h,
             kernel_w, pad_h, pad_w, stride_h, stride_w, dilation_h, dilation_w,
             Contiguous(from, static_cast<Index>(kFolds ? columns : pixels)),
             Contiguous(to, static_cast<Index>(kFolds ? pixels : columns)));
}

}  // namespace clblast::cblas
