#include "routines/level1/level1.hpp"

#include "api/instantiate.hpp"
#include "api/serve.hpp"

namespace clblast {

template <typename T>
StatusCode Rotg(cl_mem sa_buffer, size_t sa_offset, cl_mem sb_buffer, size_t sb_offset, cl_mem sc_buffer,
                size_t sc_offset, cl_mem ss_buffer, size_t ss_offset, cl_command_queue* queue,
                cl_event* event) {
  static constexpr Routine kRoutine{"Rotg", '1', "sa* sb* sc* ss*"};
  return Serve<T, kRoutine, routines::Rotg>(queue, event, Place{sa_buffer, sa_offset},
                                            Place{sb_buffer, sb_offset}, Place{sc_buffer, sc_offset},
                                            Place{ss_buffer, ss_offset});
}
INSTANTIATE_SD(Rotg);

template <typename T>
StatusCode Rotmg(cl_mem sd1_buffer, size_t sd1_offset, cl_mem sd2_buffer, size_t sd2_offset,
                 cl_mem sx1_buffer, size_t sx1_offset, cl_mem sy1_buffer, size_t sy1_offset,
                 cl_mem sparam_buffer, size_t sparam_offset, cl_command_queue* queue, cl_event* event) {
  static constexpr Routine kRoutine{"Rotmg", '1', "sd1* sd2* sx1* sy1 sparam*"};
  return Serve<T, kRoutine, routines::Rotmg>(
      queue, event, Place{sd1_buffer, sd1_offset}, Place{sd2_buffer, sd2_offset},
      Place{sx1_buffer, sx1_offset}, Place{sy1_buffer, sy1_offset}, Place{sparam_buffer, sparam_offset});
}
INSTANTIATE_SD(Rotmg);

template <typename T>
StatusCode Rot(size_t n, cl_mem x_buffer, size_t x_offset, size_t x_inc, cl_mem y_buffer, size_t y_offset,
               size_t y_inc, T cos, T sin, cl_command_queue* queue, cl_event* event) {
  static constexpr Routine kRoutine{"Rot", '1', "n x* y* cos sin"};
  return Serve<T, kRoutine, routines::Rot>(queue, event, n, Operand{x_buffer, x_offset, x_inc},
                                           Operand{y_buffer, y_offset, y_inc}, cos, sin);
}
INSTANTIATE_SD(Rot);

template <typename T>
StatusCode Rotm(size_t n, cl_mem x_buffer, size_t x_offset, size_t x_inc, cl_mem y_buffer, size_t y_offset,
                size_t y_inc, cl_mem sparam_buffer, size_t sparam_offset, cl_command_queue* queue,
                cl_event* event) {
  static constexpr Routine kRoutine{"Rotm", '1', "n x* y* sparam"};
  return Serve<T, kRoutine, routines::Rotm>(queue, event, n, Operand{x_buffer, x_offset, x_inc},
                                            Operand{y_buffer, y_offset, y_inc},
                                            Place{sparam_buffer, sparam_offset});
}
INSTANTIATE_SD(Rotm);

template <typename T>
StatusCode Swap(size_t n, cl_mem x_buffer, size_t x_offset, size_t x_inc, cl_mem y_buffer, size_t y_offset,
                size_t y_inc, cl_command_queue* queue, cl_event* event) {
  static constexpr Routine kRoutine{"Swap", '1', "n x* y*"};
  return Serve<T, kRoutine, routines::Swap>(queue, event, n, Operand{x_buffer, x_offset, x_inc},
                                            Operand{y_buffer, y_offset, y_inc});
}
INSTANTIATE_SDCZH(Swap);

template <typename T>
StatusCode Scal(size_t n, T alpha, cl_mem x_buffer, size_t x_offset, size_t x_inc, cl_command_queue* queue,
                cl_event* event) {
  static constexpr Routine kRoutine{"Scal", '1', "n alpha x*"};
  return Serve<T, kRoutine, routines::Scal>(queue, event, n, alpha, Operand{x_buffer, x_offset, x_inc});
}
INSTANTIATE_SDCZH(Scal);

template <typename T>
StatusCode Copy(size_t n, cl_mem x_buffer, size_t x_offset, size_t x_inc, cl_mem y_buffer, size_t y_offset,
                size_t y_inc, cl_command_queue* queue, cl_event* event) {
  static constexpr Routine kRoutine{"Copy", '1', "n x y*"};
  return Serve<T, kRoutine, routines::Copy>(queue, event, n, Operand{x_buffer, x_offset, x_inc},
                                            Operand{y_buffer, y_offset, y_inc});
}
INSTANTIATE_SDCZH(Copy);

template <typename T>
StatusCode Axpy(size_t n, T alpha, cl_mem x_buffer, size_t x_offset, size_t x_inc, cl_mem y_buffer,
                size_t y_offset, size_t y_inc, cl_command_queue* queue, cl_event* event) {
  static constexpr Routine kRoutine{"Axpy", '1', "n alpha x y*"};
  return Serve<T, kRoutine, routines::Axpy>(queue, event, n, alpha, Operand{x_buffer, x_offset, x_inc},
                                            Operand{y_buffer, y_offset, y_inc});
}
INSTANTIATE_SDCZH(Axpy);

template <typename T>
StatusCode Dot(size_t n, cl_mem dot_buffer, size_t dot_offset, cl_mem x_buffer, size_t x_offset, size_t x_inc,
               cl_mem y_buffer, size_t y_offset, size_t y_inc, cl_command_queue* queue, cl_event* event) {
  static constexpr Routine kRoutine{"Dot", '1', "n dot* x y"};
  return Serve<T, kRoutine, routines::Dot>(queue, event, n, Place{dot_buffer, dot_offset},
                                           Operand{x_buffer, x_offset, x_inc},
                                           Operand{y_buffer, y_offset, y_inc});
}
INSTANTIATE_SDH(Dot);

template <typename T>
StatusCode Dotu(size_t n, cl_mem dot_buffer, size_t dot_offset, cl_mem x_buffer, size_t x_offset,
                size_t x_inc, cl_mem y_buffer, size_t y_offset, size_t y_inc, cl_command_queue* queue,
                cl_event* event) {
  static constexpr Routine kRoutine{"Dotu", '1', "n dot* x y"};
  return Serve<T, kRoutine, routines::Dot>(queue, event, n, Place{dot_buffer, dot_offset},
                                           Operand{x_buffer, x_offset, x_inc},
                                           Operand{y_buffer, y_offset, y_inc});
}
INSTANTIATE_CZ(Dotu);

template <typename T>
StatusCode Dotc(size_t n, cl_mem dot_buffer, size_t dot_offset, cl_mem x_buffer, size_t x_offset,
                size_t x_inc, cl_mem y_buffer, size_t y_offset, size_t y_inc, cl_command_queue* queue,
                cl_event* event) {
  static constexpr Routine kRoutine{"Dotc", '1', "n dot* x y"};
  return Serve<T, kRoutine, routines::Dotc>(queue, event, n, Place{dot_buffer, dot_offset},
                                            Operand{x_buffer, x_offset, x_inc},
                                            Operand{y_buffer, y_offset, y_inc});
}
INSTANTIATE_CZ(Dotc);

template <typename T>
StatusCode Nrm2(size_t n, cl_mem nrm2_buffer, size_t nrm2_offset, cl_mem x_buffer, size_t x_offset,
                size_t x_inc, cl_command_queue* queue, cl_event* event) {
  static constexpr Routine kRoutine{"Nrm2", '1', "n nrm2* x"};
  return Serve<T, kRoutine, routines::Nrm2>(queue, event, n, Place{nrm2_buffer, nrm2_offset},
                                            Operand{x_buffer, x_offset, x_inc});
}
INSTANTIATE_SDCZH(Nrm2);

template <typename T>
StatusCode Asum(size_t n, cl_mem asum_buffer, size_t asum_offset, cl_mem x_buffer, size_t x_offset,
                size_t x_inc, cl_command_queue* queue, cl_event* event) {
  static constexpr Routine kRoutine{"Asum", '1', "n asum* x"};
  return Serve<T, kRoutine, routines::Asum>(queue, event, n, Place{asum_buffer, asum_offset},
                                            Operand{x_buffer, x_offset, x_inc});
}
INSTANTIATE_SDCZH(Asum);

template <typename T>
StatusCode Sum(size_t n, cl_mem sum_buffer, size_t sum_offset, cl_mem x_buffer, size_t x_offset, size_t x_inc,
               cl_command_queue* queue, cl_event* event) {
  static constexpr Routine kRoutine{"Sum", '1', "n sum* x"};
  return Serve<T, kRoutine, routines::Sum>(queue, event, n, Place{sum_buffer, sum_offset},
                                           Operand{x_buffer, x_offset, x_inc});
}
INSTANTIATE_SDCZH(Sum);

template <typename T>
StatusCode Amax(size_t n, cl_mem imax_buffer, size_t imax_offset, cl_mem x_buffer, size_t x_offset,
                size_t x_inc, cl_command_queue* queue, cl_event* event) {
  static constexpr Routine kRoutine{"Amax", '1', "n imax* x"};
  return Serve<T, kRoutine, routines::Amax>(queue, event, n, Place{imax_buffer, imax_offset},
                                            Operand{x_buffer, x_offset, x_inc});
}
INSTANTIATE_SDCZH(Amax);

template <typename T>
StatusCode Amin(size_t n, cl_mem imin_buffer, size_t imin_offset, cl_mem x_buffer, size_t x_offset,
                size_t x_inc, cl_command_queue* queue, cl_event* event) {
  static constexpr Routine kRoutine{"Amin", '1', "n imin* x"};
  return Serve<T, kRoutine, routines::Amin>(queue, event, n, Place{imin_buffer, imin_offset},
                                            Operand{x_buffer, x_offset, x_inc});
}
INSTANTIATE_SDCZH(Amin);

template <typename T>
StatusCode Max(size_t n, cl_mem imax_buffer, size_t imax_offset, cl_mem x_buffer, size_t x_offset,
               size_t x_inc, cl_command_queue* queue, cl_event* event) {
  static constexpr Routine kRoutine{"Max", '1', "n imax* x"};
  return Serve<T, kRoutine, routines::Max>(queue, event, n, Place{imax_buffer, imax_offset},
                                           Operand{x_buffer, x_offset, x_inc});
}
INSTANTIATE_SDCZH(Max);

template <typename T>
StatusCode Min(size_t n, cl_mem imin_buffer, size_t imin_offset, cl_mem x_buffer, size_t x_offset,
               size_t x_inc, cl_command_queue* queue, cl_event* event) {
  static constexpr Routine kRoutine{"Min", '1', "n imin* x"};
  return Serve<T, kRoutine, routines::Min>(queue, event, n, Place{imin_buffer, imin_offset},
                                           Operand{x_buffer, x_offset, x_inc});
}
INSTANTIATE_SDCZH(Min);

}  // namespace clblast
