// CLBlast's own routines, under Netlib's conventions.
#include <algorithm>

#include "api/cblas/entry/entry_points.hpp"

// They are checked and routed as level 2 is.
#define LEVEL_X(function, count, ...) CBLAS_FUNCTION(function, count, Level::k2, __VA_ARGS__)

namespace clblast::cblas {
namespace {

constexpr int kNetlibCrossCorrelation = 141;
constexpr int kConjugateWithoutTransposing = 114;  // OpenBLAS's CblasConjNoTrans.

// An input that is scaled by zero need not even exist.
HostOperand ScaledBy(Scalar alpha, const HostOperand& input) {
  return alpha == 0.0 ? WithAccess(Access::kNone, input) : input;
}

template <typename T>
auto Had(Index n, T alpha, const T* x, Index x_inc, const T* y, Index y_inc, T beta, T* z, Index z_inc) {
  const auto job = [=]() -> Job {
    if (n == 0) return {};
    return {
        Operation::kMultiplyElements,
        alpha,
        beta,
        {ScaledBy(alpha, Vector(x, n, x_inc)), ScaledBy(alpha, Vector(y, n, y_inc)), Vector(z, n, z_inc)}};
  };
  return Checked{FirstBad({{1, n >= 0}, {9, z_inc != 0}}), job};
}

template <typename T>
auto Omatcopy(Layout layout, Transpose given_operation, Index m, Index n, T alpha, const T* a, Index a_ld,
              T* b, Index b_ld) {
  const bool only_conjugates = static_cast<int>(given_operation) == kConjugateWithoutTransposing;
  const Transpose operation = only_conjugates ? Transpose::kNo : given_operation;
  const int bad = FirstBad({{1, IsValid(layout)}, {2, IsValid(operation)}, {3, m >= 0}, {4, n >= 0}},
                           {{7, Spans(a_ld, layout, m, n)}, {9, Spans(b_ld, layout, m, n, operation)}});
  const auto job = [=]() -> Job {
    if (m == 0 || n == 0) return {};
    HostOperand from = Applied(operation, Matrix(a, layout, m, n, a_ld));
    from.view.conjugated |= only_conjugates;
    return {Operation::kCopyMatrix,
            alpha,
            0,
            {ScaledBy(alpha, from), Matrix(b, layout, from.rows(), from.cols(), b_ld)}};
  };
  return Checked{bad, job};
}

// A step that is never taken may be of any size.
ConvolutionAxis AxisOf(Index pixels, Index taps, Index pad, Index stride, Index dilation) {
  const Index outputs = CountOutputs(pixels + 2 * pad, dilation * (taps - 1) + 1, stride);
  return {.pixels = pixels,
          .taps = taps,
          .pad = pad,
          .stride = outputs == 1 ? 1 : stride,
          .dilation = taps == 1 ? 1 : dilation,
          .outputs = outputs};
}

template <typename T>
bool FitsInMemory(const ImageView& image) {
  constexpr auto kLongestArray = std::min<std::uint64_t>(std::uint64_t{1} << 56, PTRDIFF_MAX / sizeof(T));
  const Saturating pixels = Saturating(image.channels) * image.y.pixels * image.x.pixels;
  const Saturating columns =
      Saturating(image.channels) * image.y.taps * image.x.taps * image.y.outputs * image.x.outputs;
  return image.y.pixels == 0 || image.x.pixels == 0 ||
         std::max(pixels.value(), columns.value()) < kLongestArray;
}

template <typename T, Operation kOperation>
auto Rearrange(int mode, Index channels, Index height, Index width, Index kernel_h, Index kernel_w,
               Index pad_h, Index pad_w, Index stride_h, Index stride_w, Index dilation_h, Index dilation_w,
               const T* from, T* to) {
  // The two C headers number cross-correlation differently.
  const bool is_flipped = mode == CLBlastKernelModeConvolution;
  const bool is_named =
      is_flipped || mode == CLBlastKernelModeCrossCorrelation || mode == kNetlibCrossCorrelation;
  const auto make_image = [=] {
    return ImageView{.storage = {},
                     .offset = 0,
                     .channels = channels,
                     .y = AxisOf(height, kernel_h, pad_h, stride_h, dilation_h),
                     .x = AxisOf(width, kernel_w, pad_w, stride_w, dilation_w),
                     .flipped = is_flipped};
  };
  int bad = FirstBad({{1, is_named},
                      {2, channels >= 0},
                      {3, height >= 0},
                      {4, width >= 0},
                      {5, kernel_h > 0},
                      {6, kernel_w > 0}},
                     {{7, pad_h >= 0},
                      {8, pad_w >= 0},
                      {9, stride_h > 0},
                      {10, stride_w > 0},
                      {11, dilation_h > 0},
                      {12, dilation_w > 0}});
  if (bad == 0) bad = FirstBad({{2, FitsInMemory<T>(make_image())}});
  const auto job = [=]() -> Job {
    if (channels == 0 || height == 0 || width == 0) return {};
    const ImageView image = make_image();
    const Index columns = image.rows() * image.cols();
    if (kOperation == Operation::kFold)
      return {kOperation, 0, 0, {Vector(to, image.pixels()), Vector(from, columns)}, image};
    return {kOperation, 0, 0, {Vector(from, image.pixels()), Vector(to, columns)}, image};
  };
  return Checked{bad, job};
}

}  // namespace

LEVEL_X(cblas_shad, 9, Had<float>)
LEVEL_X(cblas_dhad, 9, Had<double>)
LEVEL_X(cblas_chad, 9, Had<Complex>)
LEVEL_X(cblas_zhad, 9, Had<DoubleComplex>)
LEVEL_X(cblas_somatcopy, 9, Omatcopy<float>)
LEVEL_X(cblas_domatcopy, 9, Omatcopy<double>)
LEVEL_X(cblas_comatcopy, 9, Omatcopy<Complex>)
LEVEL_X(cblas_zomatcopy, 9, Omatcopy<DoubleComplex>)
LEVEL_X(cblas_sim2col, 14, Rearrange<float, Operation::kUnfold>)
LEVEL_X(cblas_dim2col, 14, Rearrange<double, Operation::kUnfold>)
LEVEL_X(cblas_cim2col, 14, Rearrange<Complex, Operation::kUnfold>)
LEVEL_X(cblas_zim2col, 14, Rearrange<DoubleComplex, Operation::kUnfold>)
LEVEL_X(cblas_scol2im, 14, Rearrange<float, Operation::kFold>)
LEVEL_X(cblas_dcol2im, 14, Rearrange<double, Operation::kFold>)
LEVEL_X(cblas_ccol2im, 14, Rearrange<Complex, Operation::kFold>)
LEVEL_X(cblas_zcol2im, 14, Rearrange<DoubleComplex, Operation::kFold>)

}  // namespace clblast::cblas
