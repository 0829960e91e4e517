// The classic routines on images.
#include "api/classic/serve.hpp"

namespace clblast {
namespace classic {
namespace {

constexpr Role kImage = Renamed(kA, "im_buffer");
constexpr Role kColumns = Renamed(kB, "col_buffer");

Result<Geometry> CheckFilledGeometry(const Convolution& shape) {
  TRY(CheckEnums(shape.mode));
  TRY(RequirePositive({{"channels", shape.channels}, {"height", shape.height}, {"width", shape.width}}));
  TRY(RequirePositive({{"kernel_h", shape.kernel_h},
                       {"kernel_w", shape.kernel_w},
                       {"stride_h", shape.stride_h},
                       {"stride_w", shape.stride_w},
                       {"dilation_h", shape.dilation_h},
                       {"dilation_w", shape.dilation_w}},
                      kInvalidValue));
  return CheckGeometry(shape);
}

Result<Event> AdaptIm2col(const Request& request, const Convolution& shape, const Operand& image,
                          const Operand& columns) {
  TRY_ASSIGN(const Geometry& geometry, CheckFilledGeometry(shape));
  TRY_ASSIGN(const VectorView& pixels, CheckVector(request, kImage, image, geometry.pixels));
  TRY_ASSIGN(const VectorView& matrix,
             CheckVector(request, kColumns, columns, geometry.rows * geometry.cols));
  return Unfold(request, geometry.In(pixels), matrix);
}

Result<Event> AdaptCol2im(const Request& request, const Convolution& shape, const Operand& columns,
                          const Operand& image) {
  TRY_ASSIGN(const Geometry& geometry, CheckFilledGeometry(shape));
  TRY_ASSIGN(const VectorView& pixels, CheckVector(request, kImage, image, geometry.pixels));
  TRY_ASSIGN(const VectorView& matrix,
             CheckVector(request, kColumns, columns, geometry.rows * geometry.cols));
  return Fold(request, matrix, geometry.In(pixels));
}

Result<Event> AdaptConvgemm(const Request& request, const Convolution& shape, size_t num_kernels,
                            size_t batch_count, const Operand& images, const Operand& weights,
                            const Operand& result) {
  TRY(RequirePositive({{"batch_count", batch_count}}, kInvalidBatchCount));
  TRY(RequirePositive({{"num_kernels", num_kernels}}));
  TRY_ASSIGN(const Geometry& geometry, CheckFilledGeometry(shape));
  TRY_ASSIGN(const VectorView& b,
             CheckVector(request, Renamed(kB, "kernel_buffer"), weights, geometry.cols * num_kernels));
  TRY_ASSIGN(const VectorView& c, CheckVector(request, Renamed(kC, "result_buffer"), result,
                                              geometry.rows * num_kernels * batch_count));
  TRY_ASSIGN(const VectorView& a, CheckVector(request, kImage, images, geometry.pixels * batch_count));
  return Convolve(request, geometry.In(a), b, c,
                  {.images = static_cast<Index>(batch_count), .kernels = static_cast<Index>(num_kernels)});
}

}  // namespace
}  // namespace classic

template <typename T>
StatusCode Im2col(KernelMode kernel_mode, size_t channels, size_t height, size_t width, size_t kernel_h,
                  size_t kernel_w, size_t pad_h, size_t pad_w, size_t stride_h, size_t stride_w,
                  size_t dilation_h, size_t dilation_w, cl_mem im_buffer, size_t im_offset, cl_mem col_buffer,
                  size_t col_offset, cl_command_queue* queue, cl_event* event) {
  const checks::Convolution shape{kernel_mode, channels, height,   width,    kernel_h,   kernel_w,
                                  pad_h,       pad_w,    stride_h, stride_w, dilation_h, dilation_w};
  const ArrayIn im{{im_buffer, im_offset}};
  const ArrayOut col{{col_buffer, col_offset}};
  SERVE(T, Im2col, kX, AdaptIm2col, shape, im, col);
}
EXPORT_SDCZH(im2col, 18, Im2col);

template <typename T>
StatusCode Col2im(KernelMode kernel_mode, size_t channels, size_t height, size_t width, size_t kernel_h,
                  size_t kernel_w, size_t pad_h, size_t pad_w, size_t stride_h, size_t stride_w,
                  size_t dilation_h, size_t dilation_w, cl_mem col_buffer, size_t col_offset,
                  cl_mem im_buffer, size_t im_offset, cl_command_queue* queue, cl_event* event) {
  const checks::Convolution shape{kernel_mode, channels, height,   width,    kernel_h,   kernel_w,
                                  pad_h,       pad_w,    stride_h, stride_w, dilation_h, dilation_w};
  const ArrayIn col{{col_buffer, col_offset}};
  const ArrayOut im{{im_buffer, im_offset}};
  SERVE(T, Col2im, kX, AdaptCol2im, shape, col, im);
}
EXPORT_SDCZH(col2im, 18, Col2im);

template <typename T>
StatusCode Convgemm(KernelMode kernel_mode, size_t channels, size_t height, size_t width, size_t kernel_h,
                    size_t kernel_w, size_t pad_h, size_t pad_w, size_t stride_h, size_t stride_w,
                    size_t dilation_h, size_t dilation_w, size_t num_kernels, size_t batch_count,
                    cl_mem im_buffer, size_t im_offset, cl_mem kernel_buffer, size_t kernel_offset,
                    cl_mem result_buffer, size_t result_offset, cl_command_queue* queue, cl_event* event) {
  const checks::Convolution shape{kernel_mode, channels, height,   width,    kernel_h,   kernel_w,
                                  pad_h,       pad_w,    stride_h, stride_w, dilation_h, dilation_w};
  const ArrayIn im{{im_buffer, im_offset}};
  const ArrayIn kernel{{kernel_buffer, kernel_offset}};
  const ArrayOut result{{result_buffer, result_offset}};
  SERVE(T, Convgemm, kX, AdaptConvgemm, shape, num_kernels, batch_count, im, kernel, result);
}
EXPORT_SDH(convgemm, 22, Convgemm);

}  // namespace clblast
