#include "routines/level3/level3.hpp"

#include "api/instantiate.hpp"
#include "api/serve.hpp"

namespace clblast {

template <typename T>
StatusCode Gemm(Layout layout, Transpose a_transpose, Transpose b_transpose, size_t m, size_t n, size_t k,
                T alpha, cl_mem a_buffer, size_t a_offset, size_t a_ld, cl_mem b_buffer, size_t b_offset,
                size_t b_ld, T beta, cl_mem c_buffer, size_t c_offset, size_t c_ld, cl_command_queue* queue,
                cl_event* event, cl_mem /*temp_buffer*/) {
  static constexpr Routine kRoutine{"Gemm", '3', "layout a_transpose b_transpose m n k alpha a b beta c*"};
  return Serve<T, kRoutine, routines::Gemm>(
      queue, event, layout, a_transpose, b_transpose, m, n, k, alpha, Operand{a_buffer, a_offset, a_ld},
      Operand{b_buffer, b_offset, b_ld}, beta, Operand{c_buffer, c_offset, c_ld});
}
INSTANTIATE_SDCZH(Gemm);

template <typename T>
StatusCode Symm(Layout layout, Side side, Triangle triangle, size_t m, size_t n, T alpha, cl_mem a_buffer,
                size_t a_offset, size_t a_ld, cl_mem b_buffer, size_t b_offset, size_t b_ld, T beta,
                cl_mem c_buffer, size_t c_offset, size_t c_ld, cl_command_queue* queue, cl_event* event) {
  static constexpr Routine kRoutine{"Symm", '3', "layout side triangle m n alpha a b beta c*"};
  return Serve<T, kRoutine, routines::Symm<Mirror::kSymmetric>>(
      queue, event, layout, side, triangle, m, n, alpha, Operand{a_buffer, a_offset, a_ld},
      Operand{b_buffer, b_offset, b_ld}, beta, Operand{c_buffer, c_offset, c_ld});
}
INSTANTIATE_SDCZH(Symm);

template <typename T>
StatusCode Hemm(Layout layout, Side side, Triangle triangle, size_t m, size_t n, T alpha, cl_mem a_buffer,
                size_t a_offset, size_t a_ld, cl_mem b_buffer, size_t b_offset, size_t b_ld, T beta,
                cl_mem c_buffer, size_t c_offset, size_t c_ld, cl_command_queue* queue, cl_event* event) {
  static constexpr Routine kRoutine{"Hemm", '3', "layout side triangle m n alpha a b beta c*"};
  return Serve<T, kRoutine, routines::Symm<Mirror::kHermitian>>(
      queue, event, layout, side, triangle, m, n, alpha, Operand{a_buffer, a_offset, a_ld},
      Operand{b_buffer, b_offset, b_ld}, beta, Operand{c_buffer, c_offset, c_ld});
}
INSTANTIATE_CZ(Hemm);

template <typename T>
StatusCode Syrk(Layout layout, Triangle triangle, Transpose a_transpose, size_t n, size_t k, T alpha,
                cl_mem a_buffer, size_t a_offset, size_t a_ld, T beta, cl_mem c_buffer, size_t c_offset,
                size_t c_ld, cl_command_queue* queue, cl_event* event) {
  static constexpr Routine kRoutine{"Syrk", '3', "layout triangle a_transpose n k alpha a beta c*"};
  return Serve<T, kRoutine, routines::Syrk<Mirror::kSymmetric>>(
      queue, event, layout, triangle, a_transpose, n, k, alpha, Operand{a_buffer, a_offset, a_ld}, beta,
      Operand{c_buffer, c_offset, c_ld});
}
INSTANTIATE_SDCZH(Syrk);

template <typename T>
StatusCode Herk(Layout layout, Triangle triangle, Transpose a_transpose, size_t n, size_t k, T alpha,
                cl_mem a_buffer, size_t a_offset, size_t a_ld, T beta, cl_mem c_buffer, size_t c_offset,
                size_t c_ld, cl_command_queue* queue, cl_event* event) {
  static constexpr Routine kRoutine{"Herk", '3', "layout triangle a_transpose n k alpha a beta c*"};
  return Serve<std::complex<T>, kRoutine, routines::Syrk<Mirror::kHermitian>>(
      queue, event, layout, triangle, a_transpose, n, k, alpha, Operand{a_buffer, a_offset, a_ld}, beta,
      Operand{c_buffer, c_offset, c_ld});
}
INSTANTIATE_SD(Herk);

template <typename T>
StatusCode Syr2k(Layout layout, Triangle triangle, Transpose ab_transpose, size_t n, size_t k, T alpha,
                 cl_mem a_buffer, size_t a_offset, size_t a_ld, cl_mem b_buffer, size_t b_offset, size_t b_ld,
                 T beta, cl_mem c_buffer, size_t c_offset, size_t c_ld, cl_command_queue* queue,
                 cl_event* event) {
  static constexpr Routine kRoutine{"Syr2k", '3', "layout triangle ab_transpose n k alpha a b beta c*"};
  return Serve<T, kRoutine, routines::Syr2k<Mirror::kSymmetric>>(
      queue, event, layout, triangle, ab_transpose, n, k, alpha, Operand{a_buffer, a_offset, a_ld},
      Operand{b_buffer, b_offset, b_ld}, beta, Operand{c_buffer, c_offset, c_ld});
}
INSTANTIATE_SDCZH(Syr2k);

template <typename T, typename U>
StatusCode Her2k(Layout layout, Triangle triangle, Transpose ab_transpose, size_t n, size_t k, T alpha,
                 cl_mem a_buffer, size_t a_offset, size_t a_ld, cl_mem b_buffer, size_t b_offset, size_t b_ld,
                 U beta, cl_mem c_buffer, size_t c_offset, size_t c_ld, cl_command_queue* queue,
                 cl_event* event) {
  static constexpr Routine kRoutine{"Her2k", '3', "layout triangle ab_transpose n k alpha a b beta c*"};
  return Serve<T, kRoutine, routines::Syr2k<Mirror::kHermitian>>(
      queue, event, layout, triangle, ab_transpose, n, k, alpha, Operand{a_buffer, a_offset, a_ld},
      Operand{b_buffer, b_offset, b_ld}, beta, Operand{c_buffer, c_offset, c_ld});
}
INSTANTIATE(Her2k, Complex, float);
INSTANTIATE(Her2k, DoubleComplex, double);

template <typename T>
StatusCode Trmm(Layout layout, Side side, Triangle triangle, Transpose a_transpose, Diagonal diagonal,
                size_t m, size_t n, T alpha, cl_mem a_buffer, size_t a_offset, size_t a_ld, cl_mem b_buffer,
                size_t b_offset, size_t b_ld, cl_command_queue* queue, cl_event* event) {
  static constexpr Routine kRoutine{"Trmm", '3', "layout side triangle a_transpose diagonal m n alpha a b*"};
  return Serve<T, kRoutine, routines::Trmm>(queue, event, layout, side, triangle, a_transpose, diagonal, m, n,
                                            alpha, Operand{a_buffer, a_offset, a_ld},
                                            Operand{b_buffer, b_offset, b_ld});
}
INSTANTIATE_SDCZH(Trmm);

template <typename T>
StatusCode Trsm(Layout layout, Side side, Triangle triangle, Transpose a_transpose, Diagonal diagonal,
                size_t m, size_t n, T alpha, cl_mem a_buffer, size_t a_offset, size_t a_ld, cl_mem b_buffer,
                size_t b_offset, size_t b_ld, cl_command_queue* queue, cl_event* event) {
  static constexpr Routine kRoutine{"Trsm", '3', "layout side triangle a_transpose diagonal m n alpha a b*"};
  return Serve<T, kRoutine, routines::Trsm>(queue, event, layout, side, triangle, a_transpose, diagonal, m, n,
                                            alpha, Operand{a_buffer, a_offset, a_ld},
                                            Operand{b_buffer, b_offset, b_ld});
}
INSTANTIATE_SDCZ(Trsm);

template <typename T>
StatusCode GemmTempBufferSize(Layout layout, Transpose a_transpose, Transpose b_transpose, size_t /*m*/,
                              size_t /*n*/, size_t /*k*/, size_t /*a_offset*/, size_t /*a_ld*/,
                              size_t /*b_offset*/, size_t /*b_ld*/, size_t /*c_offset*/, size_t /*c_ld*/,
                              cl_command_queue* queue, size_t& temp_buffer_size) {
  return Logged(StatusOf({"GemmTempBufferSize"}, [&]() -> Status {
    TRY(routines::CheckQueuePointer(queue, kPrecisionOf<T>));
    TRY_ASSIGN(temp_buffer_size, routines::GemmTempBufferSize(layout, a_transpose, b_transpose));
    return {};
  }));
}
INSTANTIATE_SDCZH(GemmTempBufferSize);

}  // namespace clblast
