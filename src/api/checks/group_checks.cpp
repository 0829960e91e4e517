#include "api/checks/group_checks.hpp"

namespace clblast::checks {
namespace {

using Item = clblast_expected_product_item;

// What the items need of one operand's memory.
class Needs {
 public:
  // The matrix has `outer` runs of `inner` elements. Gives its end, or 0 if it is empty.
  size_t Add(size_t offset, size_t ld, size_t inner, size_t outer) {
    if (inner == 0 || outer == 0) [[unlikely]]
      return 0;
    // Numbers of half the width cannot overflow, which spares nearly every item the saturation.
    constexpr int kHalfWidth = std::numeric_limits<size_t>::digits / 2;
    size_t end = offset + ld * (outer - 1) + inner;
    if ((offset | ld | outer) >> kHalfWidth != 0) [[unlikely]]
      end = (Saturating(offset) + Saturating(ld) * (outer - 1) + inner).value();
    if (ld < inner) [[unlikely]]
      end = SIZE_MAX;
    end_ = std::max(end_, end);
    return end;
  }

  // No memory is as long if an ld is too small.
  [[nodiscard]] size_t end() const { return end_; }

 private:
  size_t end_ = 0;
};

// One pass over all the items, which says whether one is wrong but not why.
[[gnu::flatten]] Result<Group> CheckAll(const Request& request, const GroupArguments& arguments) {
  const bool is_row_major = arguments.layout == Layout::kRowMajor;
  const auto add = [&](Needs& needs, const clblast_expected_factor& matrix, size_t rows, size_t cols) {
    // Without a branch, which items that are transposed at random would mislead.
    const size_t exchange = (rows ^ cols) * static_cast<size_t>((matrix.transposed != 0) != is_row_major);
    return needs.Add(matrix.offset, matrix.ld, rows ^ exchange, cols ^ exchange);
  };
  Needs a, b, c;
  bool are_in_order = true;
  bool are_real = true;
  for (const Item& item : arguments.items) {
    add(a, item.a, item.m, item.k);
    add(b, item.b, item.k, item.n);
    const size_t end_so_far = c.end();
    if (add(c, {.offset = item.c_offset, .ld = item.c_ld, .transposed = 0, .conjugated = 0}, item.m,
            item.n) != 0)
      are_in_order &= item.c_offset >= end_so_far;
    if (item.alpha.im != 0 || item.beta.im != 0) [[unlikely]]
      are_real = false;
  }
  if (!are_real && !IsComplex(request.element)) return Propagate(NotReal("a scalar"));
  const auto check = [&](const GroupArguments::Pointer& operand, const Needs& needs) {
    return CheckContiguous(request, operand.role, PlaceOf(operand.first), needs.end());
  };
  TRY_ASSIGN(const VectorView& a_view, check(arguments.a, a));
  TRY_ASSIGN(const VectorView& b_view, check(arguments.b, b));
  TRY_ASSIGN(const VectorView& c_view, check(arguments.c, c));
  return Group{.items = arguments.items,
               .is_row_major = is_row_major,
               .a = a_view,
               .b = b_view,
               .c = c_view,
               .are_outputs_in_order = are_in_order};
}

Status CheckOne(const Request& request, const GroupArguments& arguments, const Item& item) {
  if (item.alpha.im != 0 && !IsComplex(request.element)) return Propagate(NotReal("alpha"));
  if (item.beta.im != 0 && !IsComplex(request.element)) return Propagate(NotReal("beta"));
  const auto check = [&](const GroupArguments::Pointer& operand, const clblast_expected_factor& matrix,
                         size_t rows, size_t cols) {
    return CheckMatrix(request, operand.role,
                       {.buffer = operand.first.buffer,
                        .offset = (Saturating(operand.first.offset) + matrix.offset).value(),
                        .step = matrix.ld,
                        .pointer = &operand.first},
                       {.layout = arguments.layout,
                        .rows = rows,
                        .cols = cols,
                        .operation = matrix.transposed != 0 ? Transpose::kYes : Transpose::kNo});
  };
  TRY(check(arguments.a, item.a, item.m, item.k));
  TRY(check(arguments.b, item.b, item.k, item.n));
  TRY(check(arguments.c, {.offset = item.c_offset, .ld = item.c_ld, .transposed = 0, .conjugated = 0}, item.m,
            item.n));
  return {};
}

// Whether it is about an item's own numbers, and not the memory that all of them share.
bool IsOfOneItem(const Error& error) {
  return error.reason == Reason::kNotReal || error.reason == Reason::kTooSmall ||
         error.reason == Reason::kBufferTooSmall || error.reason == Reason::kOutsideAnyBuffer;
}

}  // namespace

Result<Group> CheckGroup(const Request& request, const GroupArguments& arguments) {
  const auto group = Attempt([&] { return CheckAll(request, arguments); });
  if (group) return *group;
  for (size_t item = 0; IsOfOneItem(group.error()) && item < arguments.items.size(); ++item) {
    const auto checked = Attempt([&] { return CheckOne(request, arguments, arguments.items[item]); });
    if (!checked)
      return Propagate(IsOfOneItem(checked.error()) ? OfItem(checked.error(), item) : checked.error());
  }
  return Propagate(group.error());
}

}  // namespace clblast::checks
