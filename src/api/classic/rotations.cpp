// The classic routines that make and apply plane rotations.
#include "api/classic/serve.hpp"

namespace clblast {
namespace classic {
namespace {

Result<Event> AdaptRotg(const Request& request, const Operand& a, const Operand& b, const Operand& cos,
                        const Operand& sin) {
  TRY_ASSIGN(const VectorView& a_view, CheckVector(request, Renamed(kResult, "sa_buffer"), a, 1));
  TRY_ASSIGN(const VectorView& b_view, CheckVector(request, Renamed(kResult, "sb_buffer"), b, 1));
  TRY_ASSIGN(const VectorView& cos_view, CheckVector(request, Renamed(kResult, "sc_buffer"), cos, 1));
  TRY_ASSIGN(const VectorView& sin_view, CheckVector(request, Renamed(kResult, "ss_buffer"), sin, 1));
  return MakeRotation(request, a_view, b_view, cos_view, sin_view);
}

Result<Event> AdaptRotmg(const Request& request, const Operand& d1, const Operand& d2, const Operand& x1,
                         const Operand& y1, const Operand& h) {
  TRY_ASSIGN(const VectorView& d1_view, CheckVector(request, Renamed(kResult, "sd1_buffer"), d1, 1));
  TRY_ASSIGN(const VectorView& d2_view, CheckVector(request, Renamed(kResult, "sd2_buffer"), d2, 1));
  TRY_ASSIGN(const VectorView& x1_view, CheckVector(request, Renamed(kResult, "sx1_buffer"), x1, 1));
  TRY_ASSIGN(const VectorView& y1_view, CheckVector(request, Renamed(kResult, "sy1_buffer"), y1, 1));
  TRY_ASSIGN(const VectorView& h_view,
             CheckVector(request, Renamed(kResult, "sparam_buffer"), h, kRotationParameters));
  return MakeModifiedRotation(request, d1_view, d2_view, x1_view, y1_view, h_view);
}

Result<Event> AdaptRot(const Request& request, size_t n, const Operand& x, const Operand& y, Scalar cos,
                       Scalar sin) {
  TRY(RequirePositive({{"n", n}}));
  TRY_ASSIGN(const VectorView& x_view, CheckVector(request, kX, x, n));
  TRY_ASSIGN(const VectorView& y_view, CheckVector(request, kY, y, n));
  return Rotate(request, x_view, y_view, cos, sin);
}

Result<Event> AdaptRotm(const Request& request, size_t n, const Operand& x, const Operand& y,
                        const Operand& h) {
  TRY(RequirePositive({{"n", n}}));
  TRY_ASSIGN(const VectorView& x_view, CheckVector(request, kX, x, n));
  TRY_ASSIGN(const VectorView& y_view, CheckVector(request, kY, y, n));
  TRY_ASSIGN(const VectorView& h_view,
             CheckVector(request, Renamed(kResult, "sparam_buffer"), h, kRotationParameters));
  return RotateModified(request, x_view, y_view, h_view);
}

}  // namespace
}  // namespace classic

template <typename T>
StatusCode Rotg(cl_mem sa_buffer, size_t sa_offset, cl_mem sb_buffer, size_t sb_offset, cl_mem sc_buffer,
                size_t sc_offset, cl_mem ss_buffer, size_t ss_offset, cl_command_queue* queue,
                cl_event* event) {
  const NumberOut sa{{sa_buffer, sa_offset}};
  const NumberOut sb{{sb_buffer, sb_offset}};
  const NumberOut sc{{sc_buffer, sc_offset}};
  const NumberOut ss{{ss_buffer, ss_offset}};
  SERVE(T, Rotg, k1, AdaptRotg, sa, sb, sc, ss);
}
EXPORT_SD(rotg, 10, Rotg);

template <typename T>
StatusCode Rotmg(cl_mem sd1_buffer, size_t sd1_offset, cl_mem sd2_buffer, size_t sd2_offset,
                 cl_mem sx1_buffer, size_t sx1_offset, cl_mem sy1_buffer, size_t sy1_offset,
                 cl_mem sparam_buffer, size_t sparam_offset, cl_command_queue* queue, cl_event* event) {
  const NumberOut sd1{{sd1_buffer, sd1_offset}};
  const NumberOut sd2{{sd2_buffer, sd2_offset}};
  const NumberOut sx1{{sx1_buffer, sx1_offset}};
  const NumberIn sy1{{sy1_buffer, sy1_offset}};
  const ArrayOut sparam{{sparam_buffer, sparam_offset}};
  SERVE(T, Rotmg, k1, AdaptRotmg, sd1, sd2, sx1, sy1, sparam);
}
EXPORT_SD(rotmg, 12, Rotmg);

template <typename T>
StatusCode Rot(size_t n, cl_mem x_buffer, size_t x_offset, size_t x_inc, cl_mem y_buffer, size_t y_offset,
               size_t y_inc, T cos, T sin, cl_command_queue* queue, cl_event* event) {
  const VectorOut x{{x_buffer, x_offset, x_inc}};
  const VectorOut y{{y_buffer, y_offset, y_inc}};
  SERVE(T, Rot, k1, AdaptRot, n, x, y, cos, sin);
}
EXPORT_SD(rot, 11, Rot);

template <typename T>
StatusCode Rotm(size_t n, cl_mem x_buffer, size_t x_offset, size_t x_inc, cl_mem y_buffer, size_t y_offset,
                size_t y_inc, cl_mem sparam_buffer, size_t sparam_offset, cl_command_queue* queue,
                cl_event* event) {
  const VectorOut x{{x_buffer, x_offset, x_inc}};
  const VectorOut y{{y_buffer, y_offset, y_inc}};
  const ArrayIn sparam{{sparam_buffer, sparam_offset}};
  SERVE(T, Rotm, k1, AdaptRotm, n, x, y, sparam);
}
EXPORT_SD(rotm, 11, Rotm);

}  // namespace clblast
