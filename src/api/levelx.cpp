#include "routines/levelx/levelx.hpp"

#include "api/instantiate.hpp"
#include "api/serve.hpp"

namespace clblast {

template <typename T>
StatusCode Had(size_t n, T alpha, cl_mem x_buffer, size_t x_offset, size_t x_inc, cl_mem y_buffer,
               size_t y_offset, size_t y_inc, T beta, cl_mem z_buffer, size_t z_offset, size_t z_inc,
               cl_command_queue* queue, cl_event* event) {
  static constexpr Routine kRoutine{"Had", 'x', "n alpha x y beta z*"};
  return Serve<T, kRoutine, routines::Had>(queue, event, n, alpha, Operand{x_buffer, x_offset, x_inc},
                                           Operand{y_buffer, y_offset, y_inc}, beta,
                                           Operand{z_buffer, z_offset, z_inc});
}
INSTANTIATE_SDCZH(Had);

template <typename T>
StatusCode Omatcopy(Layout layout, Transpose a_transpose, size_t m, size_t n, T alpha, cl_mem a_buffer,
                    size_t a_offset, size_t a_ld, cl_mem b_buffer, size_t b_offset, size_t b_ld,
                    cl_command_queue* queue, cl_event* event) {
  static constexpr Routine kRoutine{"Omatcopy", 'x', "layout a_transpose m n alpha a b*"};
  return Serve<T, kRoutine, routines::Omatcopy>(queue, event, layout, a_transpose, m, n, alpha,
                                                Operand{a_buffer, a_offset, a_ld},
                                                Operand{b_buffer, b_offset, b_ld});
}
INSTANTIATE_SDCZH(Omatcopy);

template <typename T>
StatusCode Im2col(KernelMode kernel_mode, size_t channels, size_t height, size_t width, size_t kernel_h,
                  size_t kernel_w, size_t pad_h, size_t pad_w, size_t stride_h, size_t stride_w,
                  size_t dilation_h, size_t dilation_w, cl_mem im_buffer, size_t im_offset, cl_mem col_buffer,
                  size_t col_offset, cl_command_queue* queue, cl_event* event) {
  static constexpr Routine kRoutine{"Im2col", 'x', "shape im col*"};
  return Serve<T, kRoutine, routines::Im2col>(
      queue, event,
      Convolution{kernel_mode, channels, height, width, kernel_h, kernel_w, pad_h, pad_w, stride_h, stride_w,
                  dilation_h, dilation_w},
      Place{im_buffer, im_offset}, Place{col_buffer, col_offset});
}
INSTANTIATE_SDCZH(Im2col);

template <typename T>
StatusCode Col2im(KernelMode kernel_mode, size_t channels, size_t height, size_t width, size_t kernel_h,
                  size_t kernel_w, size_t pad_h, size_t pad_w, size_t stride_h, size_t stride_w,
                  size_t dilation_h, size_t dilation_w, cl_mem col_buffer, size_t col_offset,
                  cl_mem im_buffer, size_t im_offset, cl_command_queue* queue, cl_event* event) {
  static constexpr Routine kRoutine{"Col2im", 'x', "shape col im*"};
  return Serve<T, kRoutine, routines::Col2im>(
      queue, event,
      Convolution{kernel_mode, channels, height, width, kernel_h, kernel_w, pad_h, pad_w, stride_h, stride_w,
                  dilation_h, dilation_w},
      Place{col_buffer, col_offset}, Place{im_buffer, im_offset});
}
INSTANTIATE_SDCZH(Col2im);

template <typename T>
StatusCode Convgemm(KernelMode kernel_mode, size_t channels, size_t height, size_t width, size_t kernel_h,
                    size_t kernel_w, size_t pad_h, size_t pad_w, size_t stride_h, size_t stride_w,
                    size_t dilation_h, size_t dilation_w, size_t num_kernels, size_t batch_count,
                    cl_mem im_buffer, size_t im_offset, cl_mem kernel_buffer, size_t kernel_offset,
                    cl_mem result_buffer, size_t result_offset, cl_command_queue* queue, cl_event* event) {
  static constexpr Routine kRoutine{"Convgemm", 'x', "shape num_kernels batch_count im kernel result*"};
  return Serve<T, kRoutine, routines::Convgemm>(
      queue, event,
      Convolution{kernel_mode, channels, height, width, kernel_h, kernel_w, pad_h, pad_w, stride_h, stride_w,
                  dilation_h, dilation_w},
      num_kernels, batch_count, Place{im_buffer, im_offset}, Place{kernel_buffer, kernel_offset},
      Place{result_buffer, result_offset});
}
INSTANTIATE_SDH(Convgemm);

template <typename T>
StatusCode AxpyBatched(size_t n, const T* alphas, cl_mem x_buffer, const size_t* x_offsets, size_t x_inc,
                       cl_mem y_buffer, const size_t* y_offsets, size_t y_inc, size_t batch_count,
                       cl_command_queue* queue, cl_event* event) {
  static constexpr Routine kRoutine{"AxpyBatched", 'x', "n alphas x y* batch_count"};
  return Serve<T, kRoutine, routines::AxpyBatched>(queue, event, n, alphas,
                                                   BatchedOperand{x_buffer, x_offsets, x_inc},
                                                   BatchedOperand{y_buffer, y_offsets, y_inc}, batch_count);
}
INSTANTIATE_SDCZH(AxpyBatched);

template <typename T>
StatusCode GemmBatched(Layout layout, Transpose a_transpose, Transpose b_transpose, size_t m, size_t n,
                       size_t k, const T* alphas, cl_mem a_buffer, const size_t* a_offsets, size_t a_ld,
                       cl_mem b_buffer, const size_t* b_offsets, size_t b_ld, const T* betas, cl_mem c_buffer,
                       const size_t* c_offsets, size_t c_ld, size_t batch_count, cl_command_queue* queue,
                       cl_event* event) {
  static constexpr Routine kRoutine{"GemmBatched", 'x',
                                    "layout a_transpose b_transpose m n k alphas a b betas c* batch_count"};
  return Serve<T, kRoutine, routines::GemmBatched>(queue, event, layout, a_transpose, b_transpose, m, n, k,
                                                   alphas, BatchedOperand{a_buffer, a_offsets, a_ld},
                                                   BatchedOperand{b_buffer, b_offsets, b_ld}, betas,
                                                   BatchedOperand{c_buffer, c_offsets, c_ld}, batch_count);
}
INSTANTIATE_SDCZH(GemmBatched);

template <typename T>
StatusCode GemmStridedBatched(Layout layout, Transpose a_transpose, Transpose b_transpose, size_t m, size_t n,
                              size_t k, T alpha, cl_mem a_buffer, size_t a_offset, size_t a_ld,
                              size_t a_stride, cl_mem b_buffer, size_t b_offset, size_t b_ld, size_t b_stride,
                              T beta, cl_mem c_buffer, size_t c_offset, size_t c_ld, size_t c_stride,
                              size_t batch_count, cl_command_queue* queue, cl_event* event) {
  static constexpr Routine kRoutine{
      "GemmStridedBatched", 'x',
      "layout a_transpose b_transpose m n k alpha a a_stride b b_stride beta c* c_stride batch_count"};
  return Serve<T, kRoutine, routines::GemmStridedBatched>(
      queue, event, layout, a_transpose, b_transpose, m, n, k, alpha, Operand{a_buffer, a_offset, a_ld},
      a_stride, Operand{b_buffer, b_offset, b_ld}, b_stride, beta, Operand{c_buffer, c_offset, c_ld},
      c_stride, batch_count);
}
INSTANTIATE_SDCZH(GemmStridedBatched);

}  // namespace clblast
