// The functions of clblast_expected_c.h on batches and groups.
#include "api/checks/group_checks.hpp"
#include "api/expected/outcome.hpp"

namespace clblast::expected {
namespace {

Result<Index> CheckCount(size_t count) {
  if (count > kLargestSize)
    return Fail(StatusCode::kInvalidBatchCount, "count", Reason::kTooLarge, count, kLargestSize);
  return static_cast<Index>(count);
}

// That of a batch's arrays of scalars.
template <typename... Views>
Precision ScalarType(const Request& request, const Views*... operands) {
  const bool is_one_type = ((checks::ElementOf(operands->first) == request.element) && ...);
  return is_one_type && request.element != kBfloat16 ? request.element : Precision::kSingle;
}

operations::Items<MatrixView> TransposedItems(operations::Items<MatrixView> items, bool condition) {
  items.first = Transposed(items.first, condition);
  return items;
}

}  // namespace

extern "C" CLBLAST_API int clblast_expected_add_batch(
    const clblast_expected_execution* on, size_t count, clblast_expected_scalars alpha,
    const clblast_expected_vector* x, clblast_expected_spacing x_spacing, const clblast_expected_vector* y,
    clblast_expected_spacing y_spacing, cl_event* event, clblast_expected_error* error) {
  return Serve(THIS_ENTRY, {kX, x, y}, Types::kAll, [&](const Request& request) -> Result<Event> {
    TRY_ASSIGN(const Index item_count, CheckCount(count));
    TRY_ASSIGN(const auto& alphas, CheckScalars(request, "alpha", alpha, request.element));
    TRY_ASSIGN(const auto& items, CheckPair(request, {.vector = x, .spacing = x_spacing},
                                            {.vector = y, .spacing = y_spacing}, count));
    return operations::AddBatch(request, item_count, alphas, items[0], items[1]);
  });
}

extern "C" CLBLAST_API int clblast_expected_matrix_product_batch(
    const clblast_expected_execution* on, size_t count, clblast_expected_scalars alpha,
    const clblast_expected_matrix* a, clblast_expected_spacing a_spacing, const clblast_expected_matrix* b,
    clblast_expected_spacing b_spacing, clblast_expected_scalars beta, const clblast_expected_matrix* c,
    clblast_expected_spacing c_spacing, cl_event* event, clblast_expected_error* error) {
  return Serve(THIS_ENTRY, {kA, a, b, c}, Types::kMixed, [&](const Request& request) -> Result<Event> {
    TRY_ASSIGN(const Index item_count, CheckCount(count));
    TRY_ASSIGN(const auto& a_items, CheckInputs(request, kA, {.matrix = a, .spacing = a_spacing}, count,
                                                {.allows_small_ld = true}));
    TRY_ASSIGN(const auto& b_items, CheckInputs(request, kB, {.matrix = b, .spacing = b_spacing}, count,
                                                {.rows = a_items.first.cols(), .allows_small_ld = true}));
    TRY_ASSIGN(const auto& c_items,
               CheckOutputs(request, kC, {.matrix = c, .spacing = c_spacing}, count,
                            {.rows = a_items.first.rows(), .cols = b_items.first.cols()}));
    TRY_ASSIGN(const auto& alphas, CheckScalars(request, "alpha", alpha, ScalarType(request, b, c)));
    TRY_ASSIGN(const auto& betas, CheckScalars(request, "beta", beta, ScalarType(request, b, c)));
    return operations::MultiplyBatch(request, item_count, alphas, a_items, b_items, betas, c_items);
  });
}

extern "C" CLBLAST_API int clblast_expected_matrix_vector_product_batch(
    const clblast_expected_execution* on, size_t count, clblast_expected_scalars alpha,
    const clblast_expected_matrix* a, clblast_expected_spacing a_spacing, const clblast_expected_vector* x,
    clblast_expected_spacing x_spacing, clblast_expected_scalars beta, const clblast_expected_vector* y,
    clblast_expected_spacing y_spacing, cl_event* event, clblast_expected_error* error) {
  return Serve(THIS_ENTRY, {kA, a, x, y}, Types::kMixed, [&](const Request& request) -> Result<Event> {
    TRY_ASSIGN(const Index item_count, CheckCount(count));
    TRY_ASSIGN(const auto& a_items, CheckInputs(request, kA, {.matrix = a, .spacing = a_spacing}, count, {}));
    TRY_ASSIGN(const auto& x_items,
               CheckInputs(request, kX, {.vector = x, .spacing = x_spacing}, count, a_items.first.cols()));
    TRY_ASSIGN(const auto& y_items,
               CheckOutputs(request, kY, {.vector = y, .spacing = y_spacing}, count, a_items.first.rows()));
    TRY_ASSIGN(const auto& alphas, CheckScalars(request, "alpha", alpha, ScalarType(request, x, y)));
    TRY_ASSIGN(const auto& betas, CheckScalars(request, "beta", beta, ScalarType(request, x, y)));
    return operations::MultiplyBatch(request, item_count, alphas, a_items, x_items, betas, y_items);
  });
}

extern "C" CLBLAST_API int clblast_expected_triangular_solve_batch(
    const clblast_expected_execution* on, size_t count, clblast_expected_scalars alpha,
    const clblast_expected_matrix* a, clblast_expected_spacing a_spacing, const clblast_expected_matrix* b,
    clblast_expected_spacing b_spacing, int side, cl_event* event, clblast_expected_error* error) {
  return Serve(THIS_ENTRY, {kA, a, b}, Types::kNotHalf, [&](const Request& request) -> Result<Event> {
    TRY_ASSIGN(const Index item_count, CheckCount(count));
    TRY_ASSIGN(const bool is_right, IsRight(side));
    TRY_ASSIGN(const auto& alphas, CheckScalars(request, "alpha", alpha, request.element));
    TRY_ASSIGN(const auto& a_items,
               CheckInputs(request, kA, {.matrix = a, .spacing = a_spacing}, count, {.shapes = kTriangular}));
    TRY_ASSIGN(const auto& b_items, CheckOutputs(request, kB, {.matrix = b, .spacing = b_spacing}, count,
                                                 BesideTriangle(a_items.first, is_right)));
    return operations::SolveBatch(request, item_count, alphas, TransposedItems(a_items, is_right),
                                  TransposedItems(b_items, is_right));
  });
}

extern "C" CLBLAST_API int clblast_expected_matrix_product_group(
    const clblast_expected_execution* on, size_t count, const clblast_expected_product_item* items,
    const clblast_expected_pointer* a, const clblast_expected_pointer* b, const clblast_expected_pointer* c,
    int layout, cl_event* event, clblast_expected_error* error) {
  return Serve(THIS_ENTRY, {kA, a, b, c}, Types::kMixed, [&](const Request& request) -> Result<Event> {
    TRY(CheckCount(count));
    if (count > 0) TRY(checks::RequirePointers({{"the array of items", items}}));
    TRY(checks::RequireBetween<int>("layout", layout, CLBLAST_EXPECTED_COLUMN_MAJOR,
                                    CLBLAST_EXPECTED_ROW_MAJOR));
    TRY(CheckPointer(request, kA, a));
    TRY(CheckPointer(request, kB, b));
    TRY(CheckPointer(request, kC, c));
    TRY_ASSIGN(const operations::Group& group, checks::CheckGroup(request, {.items = {items, count},
                                                                            .layout = LayoutOf(layout),
                                                                            .a = {.role = kA, .first = *a},
                                                                            .b = {.role = kB, .first = *b},
                                                                            .c = {.role = kC, .first = *c}}));
    return operations::MultiplyGroup(request, group);
  });
}

}  // namespace clblast::expected
