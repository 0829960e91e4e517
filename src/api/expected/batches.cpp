// The functions of clblast_expected_c.h on batches.
#include "api/expected/outcome.hpp"

namespace clblast::expected {
namespace {

Result<Index> CheckCount(size_t count) {
  if (count > kLargestSize)
    return Fail(StatusCode::kInvalidBatchCount, "count", Reason::kTooLarge, count, kLargestSize);
  return static_cast<Index>(count);
}

}  // namespace

extern "C" CLBLAST_API int clblast_expected_add_batch(
    const clblast_expected_execution* on, size_t count, clblast_expected_scalars alpha,
    const clblast_expected_vector* x, clblast_expected_spacing x_spacing, const clblast_expected_vector* y,
    clblast_expected_spacing y_spacing, cl_event* event, clblast_expected_error* error) {
  return Serve(THIS_ENTRY, kX, x, Types::kAll, [&](const Request& request) -> Result<Event> {
    TRY_ASSIGN(const Index item_count, CheckCount(count));
    TRY_ASSIGN(const routines::Scalars alphas, CheckScalars(request, "alpha", alpha));
    TRY_ASSIGN(const auto items, CheckPair(request, {.vector = x, .spacing = x_spacing},
                                           {.vector = y, .spacing = y_spacing}, count));
    return routines::AddBatch(request, item_count, alphas, items[0], items[1]);
  });
}

extern "C" CLBLAST_API int clblast_expected_matrix_product_batch(
    const clblast_expected_execution* on, size_t count, clblast_expected_scalars alpha,
    const clblast_expected_matrix* a, clblast_expected_spacing a_spacing, const clblast_expected_matrix* b,
    clblast_expected_spacing b_spacing, clblast_expected_scalars beta, const clblast_expected_matrix* c,
    clblast_expected_spacing c_spacing, cl_event* event, clblast_expected_error* error) {
  return Serve(THIS_ENTRY, kA, a, Types::kAll, [&](const Request& request) -> Result<Event> {
    TRY_ASSIGN(const Index item_count, CheckCount(count));
    TRY_ASSIGN(const routines::Scalars alphas, CheckScalars(request, "alpha", alpha));
    TRY_ASSIGN(const routines::Scalars betas, CheckScalars(request, "beta", beta));
    TRY_ASSIGN(const auto a_items, CheckInputs(request, kA, {.matrix = a, .spacing = a_spacing}, count, {}));
    TRY_ASSIGN(const auto b_items, CheckInputs(request, kB, {.matrix = b, .spacing = b_spacing}, count,
                                               {.rows = a_items.first.cols()}));
    TRY_ASSIGN(const auto c_items,
               CheckOutputs(request, kC, {.matrix = c, .spacing = c_spacing}, count,
                            {.rows = a_items.first.rows(), .cols = b_items.first.cols()}));
    return routines::MultiplyBatch(request, item_count, alphas, a_items, b_items, betas, c_items);
  });
}

}  // namespace clblast::expected
