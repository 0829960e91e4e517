// The function of clblast_expected_c.h on groups.
#include <algorithm>
#include <iterator>
#include <span>

#include "api/expected/outcome.hpp"

namespace clblast::expected {
namespace {

using Item = clblast_expected_product_item;

struct GroupArguments {
  std::span<const Item> items;
  Layout layout;
  checks::Operand a, b, c;
};

clblast_expected_factor OutputOf(const Item& item) {
  return {.offset = item.c_offset, .ld = item.c_ld, .transposed = 0, .conjugated = 0};
}

// The elements that a memory needs for this matrix, which is `rows` by `cols` as it is read. No memory is
// long enough if its ld is too small.
inline size_t EndOf(const clblast_expected_factor& matrix, size_t rows, size_t cols, Layout layout) {
  if (rows == 0 || cols == 0) return 0;
  const bool is_across = (matrix.transposed != 0) != (layout == Layout::kRowMajor);
  const size_t inner = is_across ? cols : rows;
  const size_t outer = is_across ? rows : cols;
  return matrix.ld < inner ? SIZE_MAX : (Saturating(matrix.ld) * (outer - 1) + inner + matrix.offset).value();
}

// A row-major product becomes column-major by C^T = B^T A^T.
template <Layout kLayout>
operations::Product ReadProduct(const void* items, Index number) {
  const Item& item = static_cast<const Item*>(items)[number];
  const auto placed = [](const clblast_expected_factor& matrix) {
    return operations::Product::Matrix{.offset = matrix.offset,
                                       .ld = matrix.ld,
                                       .transposed = matrix.transposed != 0,
                                       .conjugated = matrix.conjugated != 0};
  };
  constexpr bool kIsRowMajor = kLayout == Layout::kRowMajor;
  return {.rows = kIsRowMajor ? item.n : item.m,
          .cols = kIsRowMajor ? item.m : item.n,
          .depth = item.k,
          .alpha = {item.alpha.re, item.alpha.im},
          .a = placed(kIsRowMajor ? item.b : item.a),
          .b = placed(kIsRowMajor ? item.a : item.b),
          .beta = {item.beta.re, item.beta.im},
          .c = placed(OutputOf(item))};
}

// One pass over all the items, which asks the driver three times in all. It says that one is wrong, but not
// why.
Result<operations::Group> CheckAll(const Request& request, const GroupArguments& group) {
  size_t a_end = 0, b_end = 0, c_end = 0;
  bool are_in_order = true;
  bool are_real = true;
  for (const Item& item : group.items) {
    a_end = std::max(a_end, EndOf(item.a, item.m, item.k, group.layout));
    b_end = std::max(b_end, EndOf(item.b, item.k, item.n, group.layout));
    const size_t end = EndOf(OutputOf(item), item.m, item.n, group.layout);
    are_in_order &= end == 0 || item.c_offset >= c_end;
    c_end = std::max(c_end, end);
    are_real &= item.alpha.im == 0 && item.beta.im == 0;
  }
  if (!are_real && !IsComplex(request.element))
    return Fail(StatusCode::kInvalidValue, {"a scalar", Culprit::kScalars}, Reason::kNotReal);
  TRY_ASSIGN(const VectorView& a, checks::CheckVector(request, kA, group.a, a_end));
  TRY_ASSIGN(const VectorView& b, checks::CheckVector(request, kB, group.b, b_end));
  TRY_ASSIGN(const VectorView& c, checks::CheckVector(request, kC, group.c, c_end));
  const bool is_row_major = group.layout == Layout::kRowMajor;
  return operations::Group{
      .count = std::ssize(group.items),
      .items = group.items.data(),
      .read = is_row_major ? ReadProduct<Layout::kRowMajor> : ReadProduct<Layout::kColMajor>,
      .a = is_row_major ? b : a,
      .b = is_row_major ? a : b,
      .c = c,
      .are_outputs_in_order = are_in_order};
}

// As a single product is checked.
Status CheckOne(const Request& request, const GroupArguments& group, const Item& item) {
  TRY(CheckScalar(request, "alpha", item.alpha));
  TRY(CheckScalar(request, "beta", item.beta));
  const auto check = [&](const Role& role, checks::Operand operand, const clblast_expected_factor& matrix,
                         size_t rows, size_t cols) {
    operand.offset = (Saturating(operand.offset) + matrix.offset).value();
    operand.step = matrix.ld;
    const Transpose operation = matrix.transposed != 0 ? Transpose::kYes : Transpose::kNo;
    return checks::CheckMatrix(request, role, operand,
                               {.layout = group.layout, .rows = rows, .cols = cols, .operation = operation});
  };
  TRY(check(kA, group.a, item.a, item.m, item.k));
  TRY(check(kB, group.b, item.b, item.k, item.n));
  TRY(check(kC, group.c, OutputOf(item), item.m, item.n));
  return {};
}

// Whether it is about an item's own numbers, and not the memory that all of them share.
bool IsOfOneItem(const Error& error) {
  return error.reason == Reason::kNotReal || error.reason == Reason::kTooSmall ||
         error.reason == Reason::kBufferTooSmall || error.reason == Reason::kOutsideAnyBuffer;
}

// The error of the first item that a single product would be refused for.
Error TraceToItem(const Request& request, const GroupArguments& group, const Error& of_all) {
  for (size_t item = 0; IsOfOneItem(of_all) && item < group.items.size(); ++item) {
    const auto checked = Attempt([&] { return CheckOne(request, group, group.items[item]); });
    if (!checked) return IsOfOneItem(checked.error()) ? OfItem(checked.error(), item) : checked.error();
  }
  return of_all;
}

}  // namespace

extern "C" CLBLAST_API int clblast_expected_matrix_product_group(
    const clblast_expected_execution* on, size_t count, const clblast_expected_product_item* items,
    const clblast_expected_pointer* a, const clblast_expected_pointer* b, const clblast_expected_pointer* c,
    int layout, cl_event* event, clblast_expected_error* error) {
  return Serve(THIS_ENTRY, {kA, a, b, c}, kMixedTypes, [&](const Request& request) -> Result<Event> {
    TRY(CheckCount(count));
    if (count > 0) TRY(checks::RequirePointers({{"the array of items", items}}));
    TRY(checks::RequireBetween<int>("layout", layout, CLBLAST_EXPECTED_COLUMN_MAJOR,
                                    CLBLAST_EXPECTED_ROW_MAJOR));
    GroupArguments arguments{.items = {items, count}, .layout = LayoutOf(layout), .a = {}, .b = {}, .c = {}};
    TRY_ASSIGN(arguments.a, CheckPointer(request, kA, a, kInput));
    TRY_ASSIGN(arguments.b, CheckPointer(request, kB, b, kInput));
    TRY_ASSIGN(arguments.c, CheckPointer(request, kC, c, kOutput));
    TRY_ASSIGN(const operations::Group& group,
               MapError([&] { return CheckAll(request, arguments); },
                        [&](const Error& of_all) { return TraceToItem(request, arguments, of_all); }));
    return operations::MultiplyGroup(request, group);
  });
}

}  // namespace clblast::expected
