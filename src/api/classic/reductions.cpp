// The classic routines that turn vectors into one number.
#include "api/classic/serve.hpp"

namespace clblast {
namespace classic {
namespace {

// kOperation turns x into a row.
template <Transpose kOperation>
Result<Event> AdaptDot(const Request& request, size_t n, const Operand& result, const Operand& x,
                       const Operand& y) {
  TRY(RequirePositive({{"n", n}}));
  TRY_ASSIGN(const VectorView& x_view, CheckVector(request, kX, x, n));
  TRY_ASSIGN(const VectorView& y_view, CheckVector(request, kY, y, n));
  TRY_ASSIGN(const VectorView& result_view, CheckVector(request, kResult, result, 1));
  return operations::Dot(request, Conjugated(x_view, kOperation == Transpose::kConjugate), y_view,
                         result_view);
}

template <Measure kMeasure>
Result<Event> AdaptMeasure(const Request& request, size_t n, const Operand& result, const Operand& x) {
  TRY(RequirePositive({{"n", n}}));
  TRY_ASSIGN(const VectorView& x_view, CheckVector(request, kX, x, n));
  const Precision type = ResultType(kMeasure, request.element);
  // The offset counts x's elements, even where the result is real.
  const Saturating offset = Saturating(result.offset) * (Parts(request.element) / Parts(type));
  TRY_ASSIGN(
      const VectorView& result_view,
      CheckVector(request, kResult, {.memory = result.memory, .offset = offset.value(), .element = type}, 1));
  return Reduce(request, kMeasure, x_view, result_view);
}

template <Extreme kExtreme>
Result<Event> AdaptSearch(const Request& request, size_t n, const Operand& result, const Operand& x) {
  TRY(RequirePositive({{"n", n}}));
  TRY_ASSIGN(const VectorView& x_view, CheckVector(request, kX, x, n));
  TRY_ASSIGN(const VectorView& result_view,
             CheckVector(request, kResult,
                         {.memory = result.memory, .offset = result.offset, .element = kIndexType}, 1));
  return Search(request, kExtreme, x_view, result_view);
}

}  // namespace
}  // namespace classic

template <typename T>
StatusCode Dot(size_t n, cl_mem dot_buffer, size_t dot_offset, cl_mem x_buffer, size_t x_offset, size_t x_inc,
               cl_mem y_buffer, size_t y_offset, size_t y_inc, cl_command_queue* queue, cl_event* event) {
  const NumberOut dot{{dot_buffer, dot_offset}};
  const VectorIn x{{x_buffer, x_offset, x_inc}};
  const VectorIn y{{y_buffer, y_offset, y_inc}};
  SERVE(T, Dot, k1, AdaptDot<Transpose::kYes>, n, dot, x, y);
}
EXPORT_SDH(dot, 11, Dot);

template <typename T>
StatusCode Dotu(size_t n, cl_mem dot_buffer, size_t dot_offset, cl_mem x_buffer, size_t x_offset,
                size_t x_inc, cl_mem y_buffer, size_t y_offset, size_t y_inc, cl_command_queue* queue,
                cl_event* event) {
  const NumberOut dot{{dot_buffer, dot_offset}};
  const VectorIn x{{x_buffer, x_offset, x_inc}};
  const VectorIn y{{y_buffer, y_offset, y_inc}};
  SERVE(T, Dotu, k1, AdaptDot<Transpose::kYes>, n, dot, x, y);
}
EXPORT_CZ(dotu, 11, Dotu);

template <typename T>
StatusCode Dotc(size_t n, cl_mem dot_buffer, size_t dot_offset, cl_mem x_buffer, size_t x_offset,
                size_t x_inc, cl_mem y_buffer, size_t y_offset, size_t y_inc, cl_command_queue* queue,
                cl_event* event) {
  const NumberOut dot{{dot_buffer, dot_offset}};
  const VectorIn x{{x_buffer, x_offset, x_inc}};
  const VectorIn y{{y_buffer, y_offset, y_inc}};
  SERVE(T, Dotc, k1, AdaptDot<Transpose::kConjugate>, n, dot, x, y);
}
EXPORT_CZ(dotc, 11, Dotc);

template <typename T>
StatusCode Nrm2(size_t n, cl_mem nrm2_buffer, size_t nrm2_offset, cl_mem x_buffer, size_t x_offset,
                size_t x_inc, cl_command_queue* queue, cl_event* event) {
  const NumberOut nrm2{{nrm2_buffer, nrm2_offset}};
  const VectorIn x{{x_buffer, x_offset, x_inc}};
  SERVE(T, Nrm2, k1, AdaptMeasure<operations::Measure::kNorm>, n, nrm2, x);
}
EXPORT_REDUCTION(nrm2, 8, Nrm2);

template <typename T>
StatusCode Asum(size_t n, cl_mem asum_buffer, size_t asum_offset, cl_mem x_buffer, size_t x_offset,
                size_t x_inc, cl_command_queue* queue, cl_event* event) {
  const NumberOut asum{{asum_buffer, asum_offset}};
  const VectorIn x{{x_buffer, x_offset, x_inc}};
  SERVE(T, Asum, k1, AdaptMeasure<operations::Measure::kAbsoluteSum>, n, asum, x);
}
EXPORT_REDUCTION(asum, 8, Asum);

template <typename T>
StatusCode Sum(size_t n, cl_mem sum_buffer, size_t sum_offset, cl_mem x_buffer, size_t x_offset, size_t x_inc,
               cl_command_queue* queue, cl_event* event) {
  const NumberOut sum{{sum_buffer, sum_offset}};
  const VectorIn x{{x_buffer, x_offset, x_inc}};
  SERVE(T, Sum, k1, AdaptMeasure<operations::Measure::kSum>, n, sum, x);
}
EXPORT_REDUCTION(sum, 8, Sum);

template <typename T>
StatusCode Amax(size_t n, cl_mem imax_buffer, size_t imax_offset, cl_mem x_buffer, size_t x_offset,
                size_t x_inc, cl_command_queue* queue, cl_event* event) {
  const IndexOut imax{{imax_buffer, imax_offset}};
  const VectorIn x{{x_buffer, x_offset, x_inc}};
  SERVE(T, Amax, k1, AdaptSearch<operations::Extreme::kAbsoluteMax>, n, imax, x);
}
EXPORT_SEARCH(amax, 8, Amax);

template <typename T>
StatusCode Amin(size_t n, cl_mem imin_buffer, size_t imin_offset, cl_mem x_buffer, size_t x_offset,
                size_t x_inc, cl_command_queue* queue, cl_event* event) {
  const IndexOut imin{{imin_buffer, imin_offset}};
  const VectorIn x{{x_buffer, x_offset, x_inc}};
  SERVE(T, Amin, k1, AdaptSearch<operations::Extreme::kAbsoluteMin>, n, imin, x);
}
EXPORT_SEARCH(amin, 8, Amin);

template <typename T>
StatusCode Max(size_t n, cl_mem imax_buffer, size_t imax_offset, cl_mem x_buffer, size_t x_offset,
               size_t x_inc, cl_command_queue* queue, cl_event* event) {
  const IndexOut imax{{imax_buffer, imax_offset}};
  const VectorIn x{{x_buffer, x_offset, x_inc}};
  SERVE(T, Max, k1, AdaptSearch<operations::Extreme::kMax>, n, imax, x);
}
EXPORT_SEARCH(max, 8, Max);

template <typename T>
StatusCode Min(size_t n, cl_mem imin_buffer, size_t imin_offset, cl_mem x_buffer, size_t x_offset,
               size_t x_inc, cl_command_queue* queue, cl_event* event) {
  const IndexOut imin{{imin_buffer, imin_offset}};
  const VectorIn x{{x_buffer, x_offset, x_inc}};
  SERVE(T, Min, k1, AdaptSearch<operations::Extreme::kMin>, n, imin, x);
}
EXPORT_SEARCH(min, 8, Min);

}  // namespace clblast
