// The functions of clblast_expected_c.h on vectors.
#include <array>

#include "api/expected/outcome.hpp"

namespace clblast::expected {
namespace {

int ServeMeasure(const Entry& entry, operations::Measure measure, const clblast_expected_vector* x,
                 const clblast_expected_pointer* result) {
  return Serve(entry, {kX, x, result}, kClassicTypes, [&](const Request& request) -> Result<Event> {
    TRY_ASSIGN(const VectorView& x_view, Check(request, kX, x, kInput));
    const Precision type = operations::ResultType(measure, request.element);
    TRY_ASSIGN(const VectorView& result_view, CheckResult(request, result, static_cast<int>(type)));
    return operations::Reduce(request, measure, x_view, result_view);
  });
}

}  // namespace

extern "C" CLBLAST_API int clblast_expected_swap_elements(const clblast_expected_execution* on,
                                                          const clblast_expected_vector* x,
                                                          const clblast_expected_vector* y, cl_event* event,
                                                          clblast_expected_error* error) {
  return Serve(THIS_ENTRY, {kX, x, y}, kClassicTypes, [&](const Request& request) -> Result<Event> {
    TRY_ASSIGN(const VectorView& x_view, Check(request, kX, x, kOutput));
    TRY_ASSIGN(const VectorView& y_view, Check(request, kY, y, kOutput, x_view.length));
    return operations::Swap(request, x_view, y_view);
  });
}

extern "C" CLBLAST_API int clblast_expected_scale(const clblast_expected_execution* on,
                                                  clblast_expected_scalar alpha,
                                                  const clblast_expected_vector* x, cl_event* event,
                                                  clblast_expected_error* error) {
  return Serve(THIS_ENTRY, {kX, x}, kClassicTypes, [&](const Request& request) -> Result<Event> {
    TRY_ASSIGN(const Scalar alpha_value, CheckScalar(request, "alpha", alpha));
    TRY_ASSIGN(const VectorView& x_view, Check(request, kX, x, kOutput));
    return operations::Scale(request, alpha_value, x_view);
  });
}

extern "C" CLBLAST_API int clblast_expected_copy(const clblast_expected_execution* on,
                                                 const clblast_expected_vector* x,
                                                 const clblast_expected_vector* y, cl_event* event,
                                                 clblast_expected_error* error) {
  return Serve(THIS_ENTRY, {kX, x, y}, kMixedTypes, [&](const Request& request) -> Result<Event> {
    TRY_ASSIGN(const VectorView& x_view, Check(request, kX, x, kInput));
    TRY_ASSIGN(const VectorView& y_view, Check(request, kY, y, kOutput, x_view.length));
    return operations::Copy(request, x_view, y_view);
  });
}

extern "C" CLBLAST_API int clblast_expected_add(const clblast_expected_execution* on,
                                                clblast_expected_scalar alpha,
                                                const clblast_expected_vector* x,
                                                const clblast_expected_vector* y, cl_event* event,
                                                clblast_expected_error* error) {
  return Serve(THIS_ENTRY, {kX, x, y}, kClassicTypes, [&](const Request& request) -> Result<Event> {
    TRY_ASSIGN(const Scalar alpha_value, CheckScalar(request, "alpha", alpha));
    TRY_ASSIGN(const VectorView& x_view, Check(request, kX, x, kInput));
    TRY_ASSIGN(const VectorView& y_view, Check(request, kY, y, kOutput, x_view.length));
    return operations::Add(request, alpha_value, x_view, y_view);
  });
}

extern "C" CLBLAST_API int clblast_expected_scale_and_add(const clblast_expected_execution* on,
                                                          clblast_expected_scalar alpha,
                                                          const clblast_expected_vector* x,
                                                          clblast_expected_scalar beta,
                                                          const clblast_expected_vector* y, cl_event* event,
                                                          clblast_expected_error* error) {
  return Serve(THIS_ENTRY, {kX, x, y}, kClassicTypes, [&](const Request& request) -> Result<Event> {
    TRY_ASSIGN(const Scalar alpha_value, CheckScalar(request, "alpha", alpha));
    TRY_ASSIGN(const Scalar beta_value, CheckScalar(request, "beta", beta));
    TRY_ASSIGN(const VectorView& x_view, Check(request, kX, x, kInput));
    TRY_ASSIGN(const VectorView& y_view, Check(request, kY, y, kOutput, x_view.length));
    return operations::ScaleAndAdd(request, alpha_value, x_view, beta_value, y_view);
  });
}

extern "C" CLBLAST_API int clblast_expected_fill(const clblast_expected_execution* on,
                                                 clblast_expected_scalar value,
                                                 const clblast_expected_vector* x, cl_event* event,
                                                 clblast_expected_error* error) {
  return Serve(THIS_ENTRY, {kX, x}, kMixedTypes, [&](const Request& request) -> Result<Event> {
    TRY_ASSIGN(const Scalar checked_value, CheckScalar(request, "the value", value));
    TRY_ASSIGN(const VectorView& x_view, Check(request, kX, x, kOutput));
    return operations::Fill(request, checked_value, x_view);
  });
}

extern "C" CLBLAST_API int clblast_expected_elementwise_product(
    const clblast_expected_execution* on, clblast_expected_scalar alpha, const clblast_expected_vector* x,
    const clblast_expected_vector* y, clblast_expected_scalar beta, const clblast_expected_vector* z,
    cl_event* event, clblast_expected_error* error) {
  return Serve(THIS_ENTRY, {kX, x, y, z}, kClassicTypes, [&](const Request& request) -> Result<Event> {
    TRY_ASSIGN(const Scalar alpha_value, CheckScalar(request, "alpha", alpha));
    TRY_ASSIGN(const Scalar beta_value, CheckScalar(request, "beta", beta));
    TRY_ASSIGN(const VectorView& x_view, Check(request, kX, x, kInput));
    TRY_ASSIGN(const VectorView& y_view, Check(request, kY, y, kInput, x_view.length));
    TRY_ASSIGN(const VectorView& z_view, Check(request, kZ, z, kOutput, x_view.length));
    return operations::MultiplyElements(request, alpha_value, x_view, y_view, beta_value, z_view);
  });
}

extern "C" CLBLAST_API int clblast_expected_dot(const clblast_expected_execution* on,
                                                const clblast_expected_vector* x,
                                                const clblast_expected_vector* y,
                                                const clblast_expected_pointer* result, cl_event* event,
                                                clblast_expected_error* error) {
  return Serve(THIS_ENTRY, {kX, x, y, result}, kMixedTypes, [&](const Request& request) -> Result<Event> {
    TRY_ASSIGN(const VectorView& x_view, Check(request, kX, x, kInput));
    TRY_ASSIGN(const VectorView& y_view, Check(request, kY, y, kInput, x_view.length));
    TRY_ASSIGN(const VectorView& result_view, Check(request, kResult, result, kOutput, 1));
    return operations::Dot(request, x_view, y_view, result_view);
  });
}

extern "C" CLBLAST_API int clblast_expected_vector_two_norm(const clblast_expected_execution* on,
                                                            const clblast_expected_vector* x,
                                                            const clblast_expected_pointer* result,
                                                            cl_event* event, clblast_expected_error* error) {
  return ServeMeasure(THIS_ENTRY, operations::Measure::kNorm, x, result);
}

extern "C" CLBLAST_API int clblast_expected_vector_abs_sum(const clblast_expected_execution* on,
                                                           const clblast_expected_vector* x,
                                                           const clblast_expected_pointer* result,
                                                           cl_event* event, clblast_expected_error* error) {
  return ServeMeasure(THIS_ENTRY, operations::Measure::kAbsoluteSum, x, result);
}

extern "C" CLBLAST_API int clblast_expected_vector_sum(const clblast_expected_execution* on,
                                                       const clblast_expected_vector* x,
                                                       const clblast_expected_pointer* result,
                                                       cl_event* event, clblast_expected_error* error) {
  return ServeMeasure(THIS_ENTRY, operations::Measure::kSum, x, result);
}

extern "C" CLBLAST_API int clblast_expected_vector_index(const clblast_expected_execution* on, int extreme,
                                                         const clblast_expected_vector* x,
                                                         const clblast_expected_pointer* result,
                                                         cl_event* event, clblast_expected_error* error) {
  return Serve(THIS_ENTRY, {kX, x, result}, kClassicTypes, [&](const Request& request) -> Result<Event> {
    using enum operations::Extreme;
    constexpr std::array kByNumber{kAbsoluteMax, kAbsoluteMin, kMax, kMin};
    TRY(checks::RequireBetween<int>("extreme", extreme, CLBLAST_EXPECTED_ABS_MAX, CLBLAST_EXPECTED_MIN));
    TRY_ASSIGN(const VectorView& x_view, Check(request, kX, x, kInput));
    TRY_ASSIGN(const VectorView& result_view, CheckResult(request, result, CLBLAST_EXPECTED_INDEX));
    return operations::Search(request, kByNumber[static_cast<size_t>(extreme)], x_view, result_view);
  });
}

extern "C" CLBLAST_API int clblast_expected_setup_givens_rotation(
    const clblast_expected_execution* on, const clblast_expected_pointer* a,
    const clblast_expected_pointer* b, const clblast_expected_pointer* cos,
    const clblast_expected_pointer* sin, cl_event* event, clblast_expected_error* error) {
  return Serve(
      THIS_ENTRY, {Renamed(kResult, "a"), a, b, cos, sin}, kFloatOrDouble,
      [&](const Request& request) -> Result<Event> {
        TRY_ASSIGN(const VectorView& a_view, Check(request, Renamed(kResult, "a"), a, kOutput, 1));
        TRY_ASSIGN(const VectorView& b_view, Check(request, Renamed(kResult, "b"), b, kOutput, 1));
        TRY_ASSIGN(const VectorView& cos_view, Check(request, Renamed(kResult, "cos"), cos, kOutput, 1));
        TRY_ASSIGN(const VectorView& sin_view, Check(request, Renamed(kResult, "sin"), sin, kOutput, 1));
        return operations::MakeRotation(request, a_view, b_view, cos_view, sin_view);
      });
}

extern "C" CLBLAST_API int clblast_expected_apply_givens_rotation(const clblast_expected_execution* on,
                                                                  const clblast_expected_vector* x,
                                                                  const clblast_expected_vector* y,
                                                                  double cos, double sin, cl_event* event,
                                                                  clblast_expected_error* error) {
  return Serve(THIS_ENTRY, {kX, x, y}, kFloatOrDouble, [&](const Request& request) -> Result<Event> {
    TRY_ASSIGN(const Scalar sin_value, CheckScalar(request, "sin", {.re = sin, .im = 0}));
    TRY_ASSIGN(const VectorView& x_view, Check(request, kX, x, kOutput));
    TRY_ASSIGN(const VectorView& y_view, Check(request, kY, y, kOutput, x_view.length));
    return operations::Rotate(request, x_view, y_view, cos, sin_value);
  });
}

extern "C" CLBLAST_API int clblast_expected_setup_modified_givens_rotation(
    const clblast_expected_execution* on, const clblast_expected_pointer* d1,
    const clblast_expected_pointer* d2, const clblast_expected_pointer* x1,
    const clblast_expected_pointer* y1, const clblast_expected_pointer* parameters, cl_event* event,
    clblast_expected_error* error) {
  return Serve(
      THIS_ENTRY, {Renamed(kResult, "d1"), d1, d2, x1, y1, parameters}, kFloatOrDouble,
      [&](const Request& request) -> Result<Event> {
        TRY_ASSIGN(const VectorView& d1_view, Check(request, Renamed(kResult, "d1"), d1, kOutput, 1));
        TRY_ASSIGN(const VectorView& d2_view, Check(request, Renamed(kResult, "d2"), d2, kOutput, 1));
        TRY_ASSIGN(const VectorView& x1_view, Check(request, Renamed(kResult, "x1"), x1, kOutput, 1));
        TRY_ASSIGN(const VectorView& y1_view, Check(request, Renamed(kResult, "y1"), y1, kInput, 1));
        TRY_ASSIGN(const VectorView& parameters_view,
                   Check(request, Renamed(kResult, "parameters"), parameters, kOutput,
                         operations::kRotationParameters));
        return operations::MakeModifiedRotation(request, d1_view, d2_view, x1_view, y1_view, parameters_view);
      });
}

extern "C" CLBLAST_API int clblast_expected_apply_modified_givens_rotation(
    const clblast_expected_execution* on, const clblast_expected_vector* x, const clblast_expected_vector* y,
    const clblast_expected_pointer* parameters, cl_event* event, clblast_expected_error* error) {
  return Serve(THIS_ENTRY, {kX, x, y, parameters}, kFloatOrDouble,
               [&](const Request& request) -> Result<Event> {
                 TRY_ASSIGN(const VectorView& x_view, Check(request, kX, x, kOutput));
                 TRY_ASSIGN(const VectorView& y_view, Check(request, kY, y, kOutput, x_view.length));
                 TRY_ASSIGN(const VectorView& parameters_view,
                            Check(request, Renamed(kResult, "parameters"), parameters, kInput,
                                  operations::kRotationParameters));
                 return operations::RotateModified(request, x_view, y_view, parameters_view);
               });
}

}  // namespace clblast::expected
