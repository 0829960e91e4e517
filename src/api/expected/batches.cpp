// The functions of clblast_expected_c.h on batches.
#include "api/expected/outcome.hpp"

namespace clblast::expected {
namespace {

// That of a batch's arrays of scalars.
template <typename... Views>
Precision ScalarType(const Request& request, const Views*... operands) {
  const bool is_one_type = ((static_cast<Precision>(operands->first.type) == request.element) && ...);
  return is_one_type && request.element != kBfloat16 ? request.element : Precision::kSingle;
}

Items<MatrixView> TransposedItems(Items<MatrixView> items, bool condition) {
  items.first = Transposed(items.first, condition);
  return items;
}

}  // namespace

extern "C" CLBLAST_API int clblast_expected_add_batch(
    const clblast_expected_execution* on, size_t count, clblast_expected_scalars alpha,
    const clblast_expected_vector* x, clblast_expected_spacing x_spacing, const clblast_expected_vector* y,
    clblast_expected_spacing y_spacing, cl_event* event, clblast_expected_error* error) {
  return Serve(THIS_ENTRY, {kX, x, y}, kClassicTypes, [&](const Request& request) -> Result<Event> {
    TRY_ASSIGN(const Index item_count, CheckCount(count));
    TRY_ASSIGN(const auto& alphas, CheckScalars(request, "alpha", alpha, count, request.element));
    TRY_ASSIGN(const auto& items, CheckPair(request, {x, x_spacing, count}, {y, y_spacing, count}));
    return operations::AddBatch(request, item_count, alphas, items[0], items[1]);
  });
}

extern "C" CLBLAST_API int clblast_expected_matrix_product_batch(
    const clblast_expected_execution* on, size_t count, clblast_expected_scalars alpha,
    const clblast_expected_matrix* a, clblast_expected_spacing a_spacing, const clblast_expected_matrix* b,
    clblast_expected_spacing b_spacing, clblast_expected_scalars beta, const clblast_expected_matrix* c,
    clblast_expected_spacing c_spacing, cl_event* event, clblast_expected_error* error) {
  return Serve(THIS_ENTRY, {kA, a, b, c}, kMixedTypes, [&](const Request& request) -> Result<Event> {
    TRY_ASSIGN(const Index item_count, CheckCount(count));
    TRY_ASSIGN(const auto& a_items,
               CheckItems(request, kA, {a, a_spacing, count}, kInput, {.allows_small_ld = true}));
    TRY_ASSIGN(const auto& b_items, CheckItems(request, kB, {b, b_spacing, count}, kInput,
                                               {.rows = a_items.first.cols(), .allows_small_ld = true}));
    TRY_ASSIGN(const auto& c_items, CheckItems(request, kC, {c, c_spacing, count}, kOutput,
                                               {.rows = a_items.first.rows(), .cols = b_items.first.cols()}));
    TRY_ASSIGN(const auto& alphas, CheckScalars(request, "alpha", alpha, count, ScalarType(request, b, c)));
    TRY_ASSIGN(const auto& betas, CheckScalars(request, "beta", beta, count, ScalarType(request, b, c)));
    return operations::MultiplyBatch(request, item_count, alphas, a_items, b_items, betas, c_items);
  });
}

extern "C" CLBLAST_API int clblast_expected_matrix_vector_product_batch(
    const clblast_expected_execution* on, size_t count, clblast_expected_scalars alpha,
    const clblast_expected_matrix* a, clblast_expected_spacing a_spacing, const clblast_expected_vector* x,
    clblast_expected_spacing x_spacing, clblast_expected_scalars beta, const clblast_expected_vector* y,
    clblast_expected_spacing y_spacing, cl_event* event, clblast_expected_error* error) {
  return Serve(THIS_ENTRY, {kA, a, x, y}, kMixedTypes, [&](const Request& request) -> Result<Event> {
    TRY_ASSIGN(const Index item_count, CheckCount(count));
    TRY_ASSIGN(const auto& a_items, CheckItems(request, kA, {a, a_spacing, count}, kInput));
    TRY_ASSIGN(const auto& x_items,
               CheckItems(request, kX, {x, x_spacing, count}, kInput, a_items.first.cols()));
    TRY_ASSIGN(const auto& y_items,
               CheckItems(request, kY, {y, y_spacing, count}, kOutput, a_items.first.rows()));
    TRY_ASSIGN(const auto& alphas, CheckScalars(request, "alpha", alpha, count, ScalarType(request, x, y)));
    TRY_ASSIGN(const auto& betas, CheckScalars(request, "beta", beta, count, ScalarType(request, x, y)));
    return operations::MultiplyBatch(request, item_count, alphas, a_items, x_items, betas, y_items);
  });
}

extern "C" CLBLAST_API int clblast_expected_triangular_solve_batch(
    const clblast_expected_execution* on, size_t count, clblast_expected_scalars alpha,
    const clblast_expected_matrix* a, clblast_expected_spacing a_spacing, const clblast_expected_matrix* b,
    clblast_expected_spacing b_spacing, int side, cl_event* event, clblast_expected_error* error) {
  return Serve(THIS_ENTRY, {kA, a, b}, kNotHalf, [&](const Request& request) -> Result<Event> {
    TRY_ASSIGN(const Index item_count, CheckCount(count));
    TRY_ASSIGN(const bool is_right, IsRight(side));
    TRY_ASSIGN(const auto& alphas, CheckScalars(request, "alpha", alpha, count, request.element));
    TRY_ASSIGN(const auto& a_items,
               CheckItems(request, kA, {a, a_spacing, count}, kInput, {.shapes = kTriangularDense}));
    TRY_ASSIGN(const auto& b_items, CheckItems(request, kB, {b, b_spacing, count}, kOutput,
                                               BesideTriangle(a_items.first, is_right)));
    return operations::SolveBatch(request, item_count, alphas, TransposedItems(a_items, is_right),
                                  TransposedItems(b_items, is_right));
  });
}

}  // namespace clblast::expected
