#include "routines/level2/level2.hpp"

#include "api/instantiate.hpp"
#include "api/serve.hpp"

namespace clblast {

template <typename T>
StatusCode Gemv(Layout layout, Transpose a_transpose, size_t m, size_t n, T alpha, cl_mem a_buffer,
                size_t a_offset, size_t a_ld, cl_mem x_buffer, size_t x_offset, size_t x_inc, T beta,
                cl_mem y_buffer, size_t y_offset, size_t y_inc, cl_command_queue* queue, cl_event* event) {
  static constexpr Routine kRoutine{"Gemv", '2', "layout a_transpose m n alpha a x beta y*"};
  return Serve<T, kRoutine, routines::Gemv>(
      queue, event, layout, a_transpose, m, n, alpha, Operand{a_buffer, a_offset, a_ld},
      Operand{x_buffer, x_offset, x_inc}, beta, Operand{y_buffer, y_offset, y_inc});
}
INSTANTIATE_SDCZH(Gemv);

template <typename T>
StatusCode Gbmv(Layout layout, Transpose a_transpose, size_t m, size_t n, size_t kl, size_t ku, T alpha,
                cl_mem a_buffer, size_t a_offset, size_t a_ld, cl_mem x_buffer, size_t x_offset, size_t x_inc,
                T beta, cl_mem y_buffer, size_t y_offset, size_t y_inc, cl_command_queue* queue,
                cl_event* event) {
  static constexpr Routine kRoutine{"Gbmv", '2', "layout a_transpose m n kl ku alpha a x beta y*"};
  return Serve<T, kRoutine, routines::Gbmv>(
      queue, event, layout, a_transpose, m, n, kl, ku, alpha, Operand{a_buffer, a_offset, a_ld},
      Operand{x_buffer, x_offset, x_inc}, beta, Operand{y_buffer, y_offset, y_inc});
}
INSTANTIATE_SDCZH(Gbmv);

template <typename T>
StatusCode Symv(Layout layout, Triangle triangle, size_t n, T alpha, cl_mem a_buffer, size_t a_offset,
                size_t a_ld, cl_mem x_buffer, size_t x_offset, size_t x_inc, T beta, cl_mem y_buffer,
                size_t y_offset, size_t y_inc, cl_command_queue* queue, cl_event* event) {
  static constexpr Routine kRoutine{"Symv", '2', "layout triangle n alpha a x beta y*"};
  return Serve<T, kRoutine, routines::Symv>(
      queue, event, layout, triangle, n, alpha, Operand{a_buffer, a_offset, a_ld},
      Operand{x_buffer, x_offset, x_inc}, beta, Operand{y_buffer, y_offset, y_inc});
}
INSTANTIATE_SDH(Symv);

template <typename T>
StatusCode Hemv(Layout layout, Triangle triangle, size_t n, T alpha, cl_mem a_buffer, size_t a_offset,
                size_t a_ld, cl_mem x_buffer, size_t x_offset, size_t x_inc, T beta, cl_mem y_buffer,
                size_t y_offset, size_t y_inc, cl_command_queue* queue, cl_event* event) {
  static constexpr Routine kRoutine{"Hemv", '2', "layout triangle n alpha a x beta y*"};
  return Serve<T, kRoutine, routines::Symv>(
      queue, event, layout, triangle, n, alpha, Operand{a_buffer, a_offset, a_ld},
      Operand{x_buffer, x_offset, x_inc}, beta, Operand{y_buffer, y_offset, y_inc});
}
INSTANTIATE_CZ(Hemv);

template <typename T>
StatusCode Sbmv(Layout layout, Triangle triangle, size_t n, size_t k, T alpha, cl_mem a_buffer,
                size_t a_offset, size_t a_ld, cl_mem x_buffer, size_t x_offset, size_t x_inc, T beta,
                cl_mem y_buffer, size_t y_offset, size_t y_inc, cl_command_queue* queue, cl_event* event) {
  static constexpr Routine kRoutine{"Sbmv", '2', "layout triangle n k alpha a x beta y*"};
  return Serve<T, kRoutine, routines::Sbmv>(
      queue, event, layout, triangle, n, k, alpha, Operand{a_buffer, a_offset, a_ld},
      Operand{x_buffer, x_offset, x_inc}, beta, Operand{y_buffer, y_offset, y_inc});
}
INSTANTIATE_SDH(Sbmv);

template <typename T>
StatusCode Hbmv(Layout layout, Triangle triangle, size_t n, size_t k, T alpha, cl_mem a_buffer,
                size_t a_offset, size_t a_ld, cl_mem x_buffer, size_t x_offset, size_t x_inc, T beta,
                cl_mem y_buffer, size_t y_offset, size_t y_inc, cl_command_queue* queue, cl_event* event) {
  static constexpr Routine kRoutine{"Hbmv", '2', "layout triangle n k alpha a x beta y*"};
  return Serve<T, kRoutine, routines::Sbmv>(
      queue, event, layout, triangle, n, k, alpha, Operand{a_buffer, a_offset, a_ld},
      Operand{x_buffer, x_offset, x_inc}, beta, Operand{y_buffer, y_offset, y_inc});
}
INSTANTIATE_CZ(Hbmv);

template <typename T>
StatusCode Spmv(Layout layout, Triangle triangle, size_t n, T alpha, cl_mem ap_buffer, size_t ap_offset,
                cl_mem x_buffer, size_t x_offset, size_t x_inc, T beta, cl_mem y_buffer, size_t y_offset,
                size_t y_inc, cl_command_queue* queue, cl_event* event) {
  static constexpr Routine kRoutine{"Spmv", '2', "layout triangle n alpha ap x beta y*"};
  return Serve<T, kRoutine, routines::Spmv>(queue, event, layout, triangle, n, alpha,
                                            Place{ap_buffer, ap_offset}, Operand{x_buffer, x_offset, x_inc},
                                            beta, Operand{y_buffer, y_offset, y_inc});
}
INSTANTIATE_SDH(Spmv);

template <typename T>
StatusCode Hpmv(Layout layout, Triangle triangle, size_t n, T alpha, cl_mem ap_buffer, size_t ap_offset,
                cl_mem x_buffer, size_t x_offset, size_t x_inc, T beta, cl_mem y_buffer, size_t y_offset,
                size_t y_inc, cl_command_queue* queue, cl_event* event) {
  static constexpr Routine kRoutine{"Hpmv", '2', "layout triangle n alpha ap x beta y*"};
  return Serve<T, kRoutine, routines::Spmv>(queue, event, layout, triangle, n, alpha,
                                            Place{ap_buffer, ap_offset}, Operand{x_buffer, x_offset, x_inc},
                                            beta, Operand{y_buffer, y_offset, y_inc});
}
INSTANTIATE_CZ(Hpmv);

template <typename T>
StatusCode Trmv(Layout layout, Triangle triangle, Transpose a_transpose, Diagonal diagonal, size_t n,
                cl_mem a_buffer, size_t a_offset, size_t a_ld, cl_mem x_buffer, size_t x_offset, size_t x_inc,
                cl_command_queue* queue, cl_event* event) {
  static constexpr Routine kRoutine{"Trmv", '2', "layout triangle a_transpose diagonal n a x*"};
  return Serve<T, kRoutine, routines::DenseTriangular<routines::Use::kMultiply>>(
      queue, event, layout, triangle, a_transpose, diagonal, n, Operand{a_buffer, a_offset, a_ld},
      Operand{x_buffer, x_offset, x_inc});
}
INSTANTIATE_SDCZH(Trmv);

template <typename T>
StatusCode Trsv(Layout layout, Triangle triangle, Transpose a_transpose, Diagonal diagonal, size_t n,
                cl_mem a_buffer, size_t a_offset, size_t a_ld, cl_mem x_buffer, size_t x_offset, size_t x_inc,
                cl_command_queue* queue, cl_event* event) {
  static constexpr Routine kRoutine{"Trsv", '2', "layout triangle a_transpose diagonal n a x*"};
  return Serve<T, kRoutine, routines::DenseTriangular<routines::Use::kSolve>>(
      queue, event, layout, triangle, a_transpose, diagonal, n, Operand{a_buffer, a_offset, a_ld},
      Operand{x_buffer, x_offset, x_inc});
}
INSTANTIATE_SDCZ(Trsv);

template <typename T>
StatusCode Tbmv(Layout layout, Triangle triangle, Transpose a_transpose, Diagonal diagonal, size_t n,
                size_t k, cl_mem a_buffer, size_t a_offset, size_t a_ld, cl_mem x_buffer, size_t x_offset,
                size_t x_inc, cl_command_queue* queue, cl_event* event) {
  static constexpr Routine kRoutine{"Tbmv", '2', "layout triangle a_transpose diagonal n k a x*"};
  return Serve<T, kRoutine, routines::BandTriangular<routines::Use::kMultiply>>(
      queue, event, layout, triangle, a_transpose, diagonal, n, k, Operand{a_buffer, a_offset, a_ld},
      Operand{x_buffer, x_offset, x_inc});
}
INSTANTIATE_SDCZH(Tbmv);

template <typename T>
StatusCode Tbsv(Layout layout, Triangle triangle, Transpose a_transpose, Diagonal diagonal, size_t n,
                size_t k, cl_mem a_buffer, size_t a_offset, size_t a_ld, cl_mem x_buffer, size_t x_offset,
                size_t x_inc, cl_command_queue* queue, cl_event* event) {
  static constexpr Routine kRoutine{"Tbsv", '2', "layout triangle a_transpose diagonal n k a x*"};
  return Serve<T, kRoutine, routines::BandTriangular<routines::Use::kSolve>>(
      queue, event, layout, triangle, a_transpose, diagonal, n, k, Operand{a_buffer, a_offset, a_ld},
      Operand{x_buffer, x_offset, x_inc});
}
INSTANTIATE_SDCZ(Tbsv);

template <typename T>
StatusCode Tpmv(Layout layout, Triangle triangle, Transpose a_transpose, Diagonal diagonal, size_t n,
                cl_mem ap_buffer, size_t ap_offset, cl_mem x_buffer, size_t x_offset, size_t x_inc,
                cl_command_queue* queue, cl_event* event) {
  static constexpr Routine kRoutine{"Tpmv", '2', "layout triangle a_transpose diagonal n ap x*"};
  return Serve<T, kRoutine, routines::PackedTriangular<routines::Use::kMultiply>>(
      queue, event, layout, triangle, a_transpose, diagonal, n, Place{ap_buffer, ap_offset},
      Operand{x_buffer, x_offset, x_inc});
}
INSTANTIATE_SDCZH(Tpmv);

template <typename T>
StatusCode Tpsv(Layout layout, Triangle triangle, Transpose a_transpose, Diagonal diagonal, size_t n,
                cl_mem ap_buffer, size_t ap_offset, cl_mem x_buffer, size_t x_offset, size_t x_inc,
                cl_command_queue* queue, cl_event* event) {
  static constexpr Routine kRoutine{"Tpsv", '2', "layout triangle a_transpose diagonal n ap x*"};
  return Serve<T, kRoutine, routines::PackedTriangular<routines::Use::kSolve>>(
      queue, event, layout, triangle, a_transpose, diagonal, n, Place{ap_buffer, ap_offset},
      Operand{x_buffer, x_offset, x_inc});
}
INSTANTIATE_SDCZ(Tpsv);

template <typename T>
StatusCode Ger(Layout layout, size_t m, size_t n, T alpha, cl_mem x_buffer, size_t x_offset, size_t x_inc,
               cl_mem y_buffer, size_t y_offset, size_t y_inc, cl_mem a_buffer, size_t a_offset, size_t a_ld,
               cl_command_queue* queue, cl_event* event) {
  static constexpr Routine kRoutine{"Ger", '2', "layout m n alpha x y a*"};
  return Serve<T, kRoutine, routines::Ger>(
      queue, event, layout, m, n, alpha, Operand{x_buffer, x_offset, x_inc},
      Operand{y_buffer, y_offset, y_inc}, Operand{a_buffer, a_offset, a_ld});
}
INSTANTIATE_SDH(Ger);

template <typename T>
StatusCode Geru(Layout layout, size_t m, size_t n, T alpha, cl_mem x_buffer, size_t x_offset, size_t x_inc,
                cl_mem y_buffer, size_t y_offset, size_t y_inc, cl_mem a_buffer, size_t a_offset, size_t a_ld,
                cl_command_queue* queue, cl_event* event) {
  static constexpr Routine kRoutine{"Geru", '2', "layout m n alpha x y a*"};
  return Serve<T, kRoutine, routines::Ger>(
      queue, event, layout, m, n, alpha, Operand{x_buffer, x_offset, x_inc},
      Operand{y_buffer, y_offset, y_inc}, Operand{a_buffer, a_offset, a_ld});
}
INSTANTIATE_CZ(Geru);

template <typename T>
StatusCode Gerc(Layout layout, size_t m, size_t n, T alpha, cl_mem x_buffer, size_t x_offset, size_t x_inc,
                cl_mem y_buffer, size_t y_offset, size_t y_inc, cl_mem a_buffer, size_t a_offset, size_t a_ld,
                cl_command_queue* queue, cl_event* event) {
  static constexpr Routine kRoutine{"Gerc", '2', "layout m n alpha x y a*"};
  return Serve<T, kRoutine, routines::Gerc>(
      queue, event, layout, m, n, alpha, Operand{x_buffer, x_offset, x_inc},
      Operand{y_buffer, y_offset, y_inc}, Operand{a_buffer, a_offset, a_ld});
}
INSTANTIATE_CZ(Gerc);

template <typename T>
StatusCode Syr(Layout layout, Triangle triangle, size_t n, T alpha, cl_mem x_buffer, size_t x_offset,
               size_t x_inc, cl_mem a_buffer, size_t a_offset, size_t a_ld, cl_command_queue* queue,
               cl_event* event) {
  static constexpr Routine kRoutine{"Syr", '2', "layout triangle n alpha x a*"};
  return Serve<T, kRoutine, routines::Syr>(queue, event, layout, triangle, n, alpha,
                                           Operand{x_buffer, x_offset, x_inc},
                                           Operand{a_buffer, a_offset, a_ld});
}
INSTANTIATE_SDH(Syr);

template <typename T>
StatusCode Her(Layout layout, Triangle triangle, size_t n, T alpha, cl_mem x_buffer, size_t x_offset,
               size_t x_inc, cl_mem a_buffer, size_t a_offset, size_t a_ld, cl_command_queue* queue,
               cl_event* event) {
  static constexpr Routine kRoutine{"Her", '2', "layout triangle n alpha x a*"};
  return Serve<std::complex<T>, kRoutine, routines::Syr>(queue, event, layout, triangle, n, alpha,
                                                         Operand{x_buffer, x_offset, x_inc},
                                                         Operand{a_buffer, a_offset, a_ld});
}
INSTANTIATE_SD(Her);

template <typename T>
StatusCode Spr(Layout layout, Triangle triangle, size_t n, T alpha, cl_mem x_buffer, size_t x_offset,
               size_t x_inc, cl_mem ap_buffer, size_t ap_offset, cl_command_queue* queue, cl_event* event) {
  static constexpr Routine kRoutine{"Spr", '2', "layout triangle n alpha x ap*"};
  return Serve<T, kRoutine, routines::Spr>(queue, event, layout, triangle, n, alpha,
                                           Operand{x_buffer, x_offset, x_inc}, Place{ap_buffer, ap_offset});
}
INSTANTIATE_SDH(Spr);

template <typename T>
StatusCode Hpr(Layout layout, Triangle triangle, size_t n, T alpha, cl_mem x_buffer, size_t x_offset,
               size_t x_inc, cl_mem ap_buffer, size_t ap_offset, cl_command_queue* queue, cl_event* event) {
  static constexpr Routine kRoutine{"Hpr", '2', "layout triangle n alpha x ap*"};
  return Serve<std::complex<T>, kRoutine, routines::Spr>(queue, event, layout, triangle, n, alpha,
                                                         Operand{x_buffer, x_offset, x_inc},
                                                         Place{ap_buffer, ap_offset});
}
INSTANTIATE_SD(Hpr);

template <typename T>
StatusCode Syr2(Layout layout, Triangle triangle, size_t n, T alpha, cl_mem x_buffer, size_t x_offset,
                size_t x_inc, cl_mem y_buffer, size_t y_offset, size_t y_inc, cl_mem a_buffer,
                size_t a_offset, size_t a_ld, cl_command_queue* queue, cl_event* event) {
  static constexpr Routine kRoutine{"Syr2", '2', "layout triangle n alpha x y a*"};
  return Serve<T, kRoutine, routines::Syr2>(
      queue, event, layout, triangle, n, alpha, Operand{x_buffer, x_offset, x_inc},
      Operand{y_buffer, y_offset, y_inc}, Operand{a_buffer, a_offset, a_ld});
}
INSTANTIATE_SDH(Syr2);

template <typename T>
StatusCode Her2(Layout layout, Triangle triangle, size_t n, T alpha, cl_mem x_buffer, size_t x_offset,
                size_t x_inc, cl_mem y_buffer, size_t y_offset, size_t y_inc, cl_mem a_buffer,
                size_t a_offset, size_t a_ld, cl_command_queue* queue, cl_event* event) {
  static constexpr Routine kRoutine{"Her2", '2', "layout triangle n alpha x y a*"};
  return Serve<T, kRoutine, routines::Syr2>(
      queue, event, layout, triangle, n, alpha, Operand{x_buffer, x_offset, x_inc},
      Operand{y_buffer, y_offset, y_inc}, Operand{a_buffer, a_offset, a_ld});
}
INSTANTIATE_CZ(Her2);

template <typename T>
StatusCode Spr2(Layout layout, Triangle triangle, size_t n, T alpha, cl_mem x_buffer, size_t x_offset,
                size_t x_inc, cl_mem y_buffer, size_t y_offset, size_t y_inc, cl_mem ap_buffer,
                size_t ap_offset, cl_command_queue* queue, cl_event* event) {
  static constexpr Routine kRoutine{"Spr2", '2', "layout triangle n alpha x y ap*"};
  return Serve<T, kRoutine, routines::Spr2>(queue, event, layout, triangle, n, alpha,
                                            Operand{x_buffer, x_offset, x_inc},
                                            Operand{y_buffer, y_offset, y_inc}, Place{ap_buffer, ap_offset});
}
INSTANTIATE_SDH(Spr2);

template <typename T>
StatusCode Hpr2(Layout layout, Triangle triangle, size_t n, T alpha, cl_mem x_buffer, size_t x_offset,
                size_t x_inc, cl_mem y_buffer, size_t y_offset, size_t y_inc, cl_mem ap_buffer,
                size_t ap_offset, cl_command_queue* queue, cl_event* event) {
  static constexpr Routine kRoutine{"Hpr2", '2', "layout triangle n alpha x y ap*"};
  return Serve<T, kRoutine, routines::Spr2>(queue, event, layout, triangle, n, alpha,
                                            Operand{x_buffer, x_offset, x_inc},
                                            Operand{y_buffer, y_offset, y_inc}, Place{ap_buffer, ap_offset});
}
INSTANTIATE_CZ(Hpr2);

}  // namespace clblast
