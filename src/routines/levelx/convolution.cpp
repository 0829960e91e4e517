#include "kernels/families/gather.hpp"
#include "kernels/families/gemm.hpp"
#include "routines/checks.hpp"
#include "routines/levelx/levelx.hpp"

namespace clblast::routines {
namespace {

constexpr Role kImage = Renamed(kA, "im_buffer");

// Kernels add and subtract a few coordinates in signed 64-bit arithmetic.
constexpr size_t kMostCoordinate = size_t{1} << 60;

Result<ConvolutionAxis> CheckAxis(size_t pixels, size_t taps, size_t pad, size_t stride, size_t dilation) {
  const size_t span = (Saturating(dilation) * (taps - 1) + 1).value();
  const size_t padded = (Saturating(pad) * 2 + pixels).value();
  if (std::max(span, padded) > kMostCoordinate) {
    return Fail(kInvalidValue, "the padded image or the dilated kernel", "is wider than {}", kMostCoordinate);
  }
  const size_t outputs = CountOutputs(padded, span, stride);
  const auto index = [](size_t value) { return static_cast<Index>(value); };
  return ConvolutionAxis{index(pixels),
                         index(taps),
                         index(pad),
                         outputs == 1 ? 1 : index(stride),
                         taps == 1 ? 1 : index(dilation),
                         index(outputs)};
}

// An image that has no storage yet, and the sizes that buffers are checked against.
struct Geometry {
  ImageView image;
  Saturating pixels, rows, cols;
};

Result<Geometry> CheckGeometry(const Convolution& shape) {
  TRY(CheckEnums(shape.mode));
  TRY(RequirePositive({{"channels", shape.channels}, {"height", shape.height}, {"width", shape.width}}));
  TRY(RequirePositive({{"kernel_h", shape.kernel_h},
                       {"kernel_w", shape.kernel_w},
                       {"stride_h", shape.stride_h},
                       {"stride_w", shape.stride_w},
                       {"dilation_h", shape.dilation_h},
                       {"dilation_w", shape.dilation_w}},
                      kInvalidValue));
  TRY_ASSIGN(const ConvolutionAxis y,
             CheckAxis(shape.height, shape.kernel_h, shape.pad_h, shape.stride_h, shape.dilation_h));
  TRY_ASSIGN(const ConvolutionAxis x,
             CheckAxis(shape.width, shape.kernel_w, shape.pad_w, shape.stride_w, shape.dilation_w));
  return Geometry{{{}, 0, static_cast<Index>(shape.channels), y, x, shape.mode == KernelMode::kConvolution},
                  Saturating(shape.channels) * shape.height * shape.width,
                  Saturating(y.outputs) * x.outputs,
                  Saturating(shape.channels) * shape.kernel_h * shape.kernel_w};
}

ImageView Placed(ImageView image, const VectorView& pixels) {
  image.storage = pixels.storage;
  image.offset = pixels.offset;
  return image;
}

Status Rearrange(Call& call, bool folds, const Convolution& shape, const Place& image, const Place& columns) {
  TRY_ASSIGN(const Geometry geometry, CheckGeometry(shape));
  TRY_ASSIGN(const VectorView pixels, CheckContiguous(call, kImage, image, geometry.pixels));
  TRY_ASSIGN(const VectorView matrix,
             CheckContiguous(call, Renamed(kB, "col_buffer"), columns, geometry.rows * geometry.cols));
  TRY(RequireApart(call, pixels, matrix));
  const ImageView view = Placed(geometry.image, pixels);
  return kernels::Unfold(call, {view, matrix, folds});
}

}  // namespace

Status Im2col(Call& call, const Convolution& shape, const Place& image, const Place& columns) {
  return Rearrange(call, false, shape, image, columns);
}

Status Col2im(Call& call, const Convolution& shape, const Place& columns, const Place& image) {
  return Rearrange(call, true, shape, image, columns);
}

Status Convgemm(Call& call, const Convolution& shape, size_t num_kernels, size_t batch_count,
                const Place& images, const Place& weights, const Place& result) {
  TRY(RequirePositive({{"batch_count", batch_count}}, kInvalidBatchCount));
  TRY(RequirePositive({{"num_kernels", num_kernels}}));
  TRY_ASSIGN(const Geometry geometry, CheckGeometry(shape));
  TRY_ASSIGN(const VectorView b,
             CheckContiguous(call, Renamed(kB, "kernel_buffer"), weights, geometry.cols * num_kernels));
  TRY_ASSIGN(const VectorView c, CheckContiguous(call, Renamed(kC, "result_buffer"), result,
                                                 geometry.rows * num_kernels * batch_count));
  TRY_ASSIGN(const VectorView a, CheckContiguous(call, kImage, images, geometry.pixels * batch_count));
  TRY(RequireApart(call, c, a, b));

  const ImageView image = Placed(geometry.image, a);
  const Index m = image.rows();
  const auto n = static_cast<Index>(num_kernels);
  const Index k = image.cols();
  return kernels::Gemm(call, {.alpha = 1.0,
                              .a = DenseMatrix(a.storage, a.offset, m, k, 0),
                              .b = DenseMatrix(b.storage, b.offset, k, n, k),
                              .beta = 0.0,
                              .c = DenseMatrix(c.storage, c.offset, m, n, m),
                              .batch = {static_cast<Index>(batch_count), image.pixels(), 0, m * n},
                              .image = &image});
}

}  // namespace clblast::routines
