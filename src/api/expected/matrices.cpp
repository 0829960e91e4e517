// The functions of clblast_expected_c.h on matrices.
#include "api/expected/outcome.hpp"

namespace clblast::expected {
namespace {

using operations::Terms;

constexpr unsigned kAnyStructure = Shapes::kGeneral | Shapes::kTriangular | Shapes::kMirrored;
constexpr unsigned kAnyStorage = Shapes::kBanded | Shapes::kPacked;
constexpr Shapes kAnyShape{kAnyStructure | kAnyStorage, ""};
constexpr Shapes kDense{kAnyStructure, "must be dense"};
constexpr Shapes kTriangular{Shapes::kTriangular | kAnyStorage, "must be triangular"};
constexpr Shapes kMirroredDense{Shapes::kMirrored, "must be symmetric or Hermitian, and dense"};
constexpr Shapes kMirroredUnbanded{Shapes::kMirrored | Shapes::kPacked,
                                   "must be symmetric or Hermitian, and dense or packed"};
constexpr Shapes kUpdatable{Shapes::kGeneral | Shapes::kMirrored | Shapes::kPacked,
                            "must be general, symmetric or Hermitian, and dense or packed"};
constexpr Shapes kProductOutput{Shapes::kGeneral | Shapes::kMirrored,
                                "must be general, symmetric or Hermitian, and dense"};
constexpr Shapes kBesideStructured{Shapes::kGeneral,
                                   "must be general and dense, since another operand is not"};

// The imaginary part of a Hermitian diagonal is never read, so nothing may turn it into a real part.
Status RequireRealBeta(Scalar beta, const MatrixView& c) {
  if (c.mirror != Mirror::kHermitian || beta.imag() == 0) return {};
  return Fail(StatusCode::kInvalidValue, {"beta", Culprit::kScalars},
              {Reason::kNotReal, "must be real, since c is Hermitian"});
}

bool IsGeneral(const clblast_expected_matrix* matrix) {
  return matrix->structure == CLBLAST_EXPECTED_GENERAL;
}

int ServeVectorUse(const Entry& entry, operations::UseOfTriangle* use, const Types& types,
                   const clblast_expected_matrix* a, const clblast_expected_vector* x) {
  return Serve(entry, {kA, a, x}, types, [&](const Request& request) -> Result<Event> {
    TRY_ASSIGN(const MatrixView& a_view, Check(request, kA, a, kInput, {.shapes = kTriangular}));
    TRY_ASSIGN(const VectorView& x_view, Check(request, kX, x, kOutput, a_view.rows()));
    return use(request, 1.0, a_view, AsColumn(x_view));
  });
}

int ServeMatrixUse(const Entry& entry, operations::UseOfTriangle* use, const Types& types,
                   clblast_expected_scalar alpha, const clblast_expected_matrix* a,
                   const clblast_expected_matrix* b, int side) {
  return Serve(entry, {kA, a, b}, types, [&](const Request& request) -> Result<Event> {
    TRY_ASSIGN(const bool is_right, IsRight(side));
    TRY_ASSIGN(const Scalar alpha_value, CheckScalar(request, "alpha", alpha));
    TRY_ASSIGN(const MatrixView& a_view, Check(request, kA, a, kInput, {.shapes = kTriangularDense}));
    TRY_ASSIGN(const MatrixView& b_view, Check(request, kB, b, kOutput, BesideTriangle(a_view, is_right)));
    return use(request, alpha_value, Transposed(a_view, is_right), Transposed(b_view, is_right));
  });
}

}  // namespace

extern "C" CLBLAST_API int clblast_expected_matrix_copy(const clblast_expected_execution* on,
                                                        clblast_expected_scalar alpha,
                                                        const clblast_expected_matrix* a,
                                                        const clblast_expected_matrix* b, cl_event* event,
                                                        clblast_expected_error* error) {
  return Serve(THIS_ENTRY, {kA, a, b}, kMixedTypes, [&](const Request& request) -> Result<Event> {
    TRY_ASSIGN(const Scalar alpha_value, CheckScalar(request, "alpha", alpha));
    TRY_ASSIGN(const MatrixView& a_view, Check(request, kA, a, kInput));
    TRY_ASSIGN(const MatrixView& b_view,
               Check(request, kB, b, kOutput, {.rows = a_view.rows(), .cols = a_view.cols()}));
    return operations::Copy(request, alpha_value, a_view, b_view);
  });
}

extern "C" CLBLAST_API int clblast_expected_matrix_fill(const clblast_expected_execution* on,
                                                        clblast_expected_scalar value,
                                                        const clblast_expected_matrix* a, cl_event* event,
                                                        clblast_expected_error* error) {
  return Serve(THIS_ENTRY, {kA, a}, kMixedTypes, [&](const Request& request) -> Result<Event> {
    TRY_ASSIGN(const Scalar checked_value, CheckScalar(request, "the value", value));
    TRY_ASSIGN(const MatrixView& a_view, Check(request, kA, a, kOutput));
    return operations::Fill(request, checked_value, a_view);
  });
}

extern "C" CLBLAST_API int clblast_expected_matrix_vector_product(
    const clblast_expected_execution* on, clblast_expected_scalar alpha, const clblast_expected_matrix* a,
    const clblast_expected_vector* x, clblast_expected_scalar beta, const clblast_expected_vector* y,
    cl_event* event, clblast_expected_error* error) {
  return Serve(THIS_ENTRY, {kA, a, x, y}, kMixedTypes, [&](const Request& request) -> Result<Event> {
    TRY_ASSIGN(const Scalar alpha_value, CheckScalar(request, "alpha", alpha));
    TRY_ASSIGN(const Scalar beta_value, CheckScalar(request, "beta", beta));
    TRY_ASSIGN(const MatrixView& a_view, Check(request, kA, a, kInput, {.shapes = kAnyShape}));
    TRY_ASSIGN(const VectorView& x_view, Check(request, kX, x, kInput, a_view.cols()));
    TRY_ASSIGN(const VectorView& y_view, Check(request, kY, y, kOutput, a_view.rows()));
    return operations::Multiply(request, alpha_value, a_view, x_view, beta_value, y_view);
  });
}

extern "C" CLBLAST_API int clblast_expected_matrix_rank_1_update(
    const clblast_expected_execution* on, clblast_expected_scalar alpha, const clblast_expected_vector* x,
    const clblast_expected_vector* y, const clblast_expected_matrix* a, cl_event* event,
    clblast_expected_error* error) {
  return Serve(THIS_ENTRY, {kA, a, x, y}, kClassicTypes, [&](const Request& request) -> Result<Event> {
    TRY_ASSIGN(const Scalar alpha_value, CheckScalar(request, "alpha", alpha));
    TRY_ASSIGN(const MatrixView& a_view, Check(request, kA, a, kOutput, {.shapes = kUpdatable}));
    TRY_ASSIGN(const VectorView& x_view, Check(request, kX, x, kInput, a_view.rows()));
    TRY_ASSIGN(const VectorView& y_view, Check(request, kY, y, kInput, a_view.cols()));
    return operations::AddOuterProduct(request, alpha_value, x_view, y_view, a_view, Terms::kProduct);
  });
}

extern "C" CLBLAST_API int clblast_expected_matrix_rank_2_update(
    const clblast_expected_execution* on, clblast_expected_scalar alpha, const clblast_expected_vector* x,
    const clblast_expected_vector* y, const clblast_expected_matrix* a, cl_event* event,
    clblast_expected_error* error) {
  return Serve(THIS_ENTRY, {kA, a, x, y}, kClassicTypes, [&](const Request& request) -> Result<Event> {
    TRY_ASSIGN(const Scalar alpha_value, CheckScalar(request, "alpha", alpha));
    TRY_ASSIGN(const MatrixView& a_view, Check(request, kA, a, kOutput, {.shapes = kMirroredUnbanded}));
    TRY_ASSIGN(const VectorView& x_view, Check(request, kX, x, kInput, a_view.rows()));
    TRY_ASSIGN(const VectorView& y_view, Check(request, kY, y, kInput, a_view.cols()));
    return operations::AddOuterProduct(request, alpha_value, x_view,
                                       Conjugated(y_view, a_view.mirror == Mirror::kHermitian), a_view,
                                       Terms::kProductAndMirrorImage);
  });
}

extern "C" CLBLAST_API int clblast_expected_matrix_product(
    const clblast_expected_execution* on, clblast_expected_scalar alpha, const clblast_expected_matrix* a,
    const clblast_expected_matrix* b, clblast_expected_scalar beta, const clblast_expected_matrix* c,
    cl_event* event, clblast_expected_error* error) {
  return Serve(THIS_ENTRY, {kA, a, b, c}, kMixedTypes, [&](const Request& request) -> Result<Event> {
    TRY_ASSIGN(const Scalar alpha_value, CheckScalar(request, "alpha", alpha));
    TRY_ASSIGN(const Scalar beta_value, CheckScalar(request, "beta", beta));
    TRY_ASSIGN(const MatrixView& a_view, Check(request, kA, a, kInput, {.shapes = kDense}));
    TRY_ASSIGN(const MatrixView& b_view,
               Check(request, kB, b, kInput,
                     {.rows = a_view.cols(), .shapes = IsGeneral(a) ? kDense : kBesideStructured}));
    const Shapes c_shapes = IsGeneral(a) && IsGeneral(b) ? kProductOutput : kBesideStructured;
    TRY_ASSIGN(
        const MatrixView& c_view,
        Check(request, kC, c, kOutput, {.rows = a_view.rows(), .cols = b_view.cols(), .shapes = c_shapes}));
    TRY(RequireRealBeta(beta_value, c_view));
    return operations::Multiply(request, alpha_value, a_view, b_view, beta_value, c_view);
  });
}

extern "C" CLBLAST_API int clblast_expected_matrix_rank_2k_update(
    const clblast_expected_execution* on, clblast_expected_scalar alpha, const clblast_expected_matrix* a,
    const clblast_expected_matrix* b, clblast_expected_scalar beta, const clblast_expected_matrix* c,
    cl_event* event, clblast_expected_error* error) {
  return Serve(THIS_ENTRY, {kA, a, b, c}, kClassicTypes, [&](const Request& request) -> Result<Event> {
    TRY_ASSIGN(const Scalar alpha_value, CheckScalar(request, "alpha", alpha));
    TRY_ASSIGN(const Scalar beta_value, CheckScalar(request, "beta", beta));
    TRY_ASSIGN(const MatrixView& a_view, Check(request, kA, a, kInput));
    TRY_ASSIGN(const MatrixView& b_view,
               Check(request, kB, b, kInput, {.rows = a_view.rows(), .cols = a_view.cols()}));
    TRY_ASSIGN(const MatrixView& c_view,
               Check(request, kC, c, kOutput, {.rows = a_view.rows(), .shapes = kMirroredDense}));
    TRY(RequireRealBeta(beta_value, c_view));
    const MatrixView b_adjoint = Conjugated(Transposed(b_view), c_view.mirror == Mirror::kHermitian);
    return operations::Multiply(request, alpha_value, a_view, b_adjoint, beta_value, c_view,
                                Terms::kProductAndMirrorImage);
  });
}

extern "C" CLBLAST_API int clblast_expected_triangular_vector_product(const clblast_expected_execution* on,
                                                                      const clblast_expected_matrix* a,
                                                                      const clblast_expected_vector* x,
                                                                      cl_event* event,
                                                                      clblast_expected_error* error) {
  return ServeVectorUse(THIS_ENTRY, operations::MultiplyInPlace, kClassicTypes, a, x);
}

extern "C" CLBLAST_API int clblast_expected_triangular_vector_solve(const clblast_expected_execution* on,
                                                                    const clblast_expected_matrix* a,
                                                                    const clblast_expected_vector* x,
                                                                    cl_event* event,
                                                                    clblast_expected_error* error) {
  return ServeVectorUse(THIS_ENTRY, operations::Solve, kNotHalf, a, x);
}

extern "C" CLBLAST_API int clblast_expected_triangular_product(
    const clblast_expected_execution* on, clblast_expected_scalar alpha, const clblast_expected_matrix* a,
    const clblast_expected_matrix* b, int side, cl_event* event, clblast_expected_error* error) {
  return ServeMatrixUse(THIS_ENTRY, operations::MultiplyInPlace, kClassicTypes, alpha, a, b, side);
}

extern "C" CLBLAST_API int clblast_expected_triangular_solve(const clblast_expected_execution* on,
                                                             clblast_expected_scalar alpha,
                                                             const clblast_expected_matrix* a,
                                                             const clblast_expected_matrix* b, int side,
                                                             cl_event* event, clblast_expected_error* error) {
  return ServeMatrixUse(THIS_ENTRY, operations::Solve, kNotHalf, alpha, a, b, side);
}

}  // namespace clblast::expected
