// CLBlast's own routines, under Netlib's conventions.
#pragma once

#include "api/cblas/checks.hpp"

namespace clblast::cblas {

template <typename T>
void Had(const char* name, Index n, T alpha, const T* x, Index x_inc, const T* y, Index y_inc, T beta, T* z,
         Index z_inc) {
  if (!Accepts(name, {{1, n >= 0}, {9, z_inc != 0}}) || n == 0) return;
  const bool is_read = alpha != T{0};
  Run(name, clblast::Had<T>, n, alpha, ReadIf(is_read, Vector(x, n, x_inc)),
      ReadIf(is_read, Vector(y, n, y_inc)), beta, Vector(z, n, z_inc));
}

template <typename T>
void Omatcopy(const char* name, Layout layout, Transpose operation, Index m, Index n, T alpha, const T* a,
              Index a_ld, T* b, Index b_ld) {
  if (!Accepts(name, {{1, IsValid(layout)},
                      {2, IsValid(operation)},
                      {3, m >= 0},
                      {4, n >= 0},
                      {7, Spans(a_ld, layout, m, n)},
                      {9, Spans(b_ld, layout, m, n, operation)}}))
    return;
  if (m == 0 || n == 0) return;
  Run(name, clblast::Omatcopy<T>, layout, operation, m, n, alpha,
      ReadIf(alpha != T{0}, Matrix(a, layout, m, n, a_ld)), Matrix(b, layout, m, n, b_ld, operation));
}

// Im2col, or with `kFolds` Col2im.
template <typename T, bool kFolds>
void Rearrange(const char* name, int mode, Index channels, Index height, Index width, Index kernel_h,
               Index kernel_w, Index pad_h, Index pad_w, Index stride_h, Index stride_w, Index dilation_h,
               Index dilation_w, const T* from, T* to) {
  constexpr int kNetlibCrossCorrelation = 141;
  const auto kernel_mode =
      mode == kNetlibCrossCorrelation ? KernelMode::kCrossCorrelation : static_cast<KernelMode>(mode);
  if (!Accepts(name,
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
                {12, dilation_w > 0}}))
    return;
  if (channels == 0 || height == 0 || width == 0) return;
  const Index out_h = CountOutputs(height + 2 * pad_h, dilation_h * (kernel_h - 1) + 1, stride_h);
  const Index out_w = CountOutputs(width + 2 * pad_w, dilation_w * (kernel_w - 1) + 1, stride_w);
  const size_t pixels = (Saturating(channels) * height * width).value();
  const size_t columns = (Saturating(channels) * kernel_h * kernel_w * out_h * out_w).value();
  // No array can be this long.
  if (!Accepts(name, {{2, std::max(pixels, columns) < size_t{1} << 56}})) return;
  Run(name, kFolds ? clblast::Col2im<T> : clblast::Im2col<T>, kernel_mode, channels, height, width, kernel_h,
      kernel_w, pad_h, pad_w, stride_h, stride_w, dilation_h, dilation_w,
      Contiguous(from, kFolds ? columns : pixels), Contiguous(to, kFolds ? pixels : columns));
}

}  // namespace clblast::cblas
