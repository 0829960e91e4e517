#include "api/checks/items.hpp"

#include <algorithm>
#include <array>

namespace clblast::checks {
namespace {

Operand ItemOf(Operand operand, Spacing spacing, size_t item) {
  const Saturating further =
      spacing.offsets != nullptr ? spacing.offsets[item] : Saturating(item) * spacing.stride;
  operand.offset = (further + operand.offset).value();
  return operand;
}

// `check` takes the item as an operand.
template <typename Check>
auto CheckItem(const Role& role, const Operand& operand, Spacing spacing, size_t item, const Check& check)
    -> decltype(check(operand)) {
  return MapError([&] { return check(ItemOf(operand, spacing, item)); },
                  [&](const Error& error) {
                    // All the items have whatever else may be wrong.
                    return error.status == role.too_short ? OfItem(error, item) : error;
                  });
}

// How many elements an item takes on each side of the one at its offset.
struct Margins {
  Index before = 0, after = 0;
};

Margins MarginsOf(const VectorView& view) {
  const Index last = (view.length - 1) * view.inc;
  return {.before = std::max<Index>(0, -last), .after = std::max<Index>(0, last)};
}
Margins MarginsOf(const MatrixView& view) {
  return {.after = (view.stored_cols - 1) * view.ld + view.stored_rows - 1};
}

// The first item that lies outside the memory, or `count`. Item 0, which `view` stands for, lies inside.
template <typename View>
size_t FirstOutside(const View& view, const Operand& operand, Spacing spacing, size_t count) {
  const Margins margins = MarginsOf(view);
  const size_t held = std::min(view.storage.bytes, kLargestSize) / StoredBytes(view.storage.element);
  const size_t most = held - 1 - static_cast<size_t>(margins.after) - operand.offset;
  if (spacing.offsets == nullptr)
    return spacing.stride == 0 ? count : std::min(count, most / spacing.stride + 1);
  const auto least =
      static_cast<size_t>(std::max<Index>(0, margins.before - static_cast<Index>(operand.offset)));
  const auto is_outside = [&](size_t offset) { return offset < least || offset > most; };
  return static_cast<size_t>(std::find_if(spacing.offsets, spacing.offsets + count, is_outside) -
                             spacing.offsets);
}

template <typename View>
Items<View> ItemsOf(View view, const Operand& operand, Spacing spacing, size_t count) {
  view.offset = ViewOffsetOf(operand);
  const bool has_stride = spacing.offsets == nullptr && count > 1;
  return {.first = view,
          .offsets = spacing.offsets,
          .stride = has_stride ? static_cast<Index>(spacing.stride) : 0};
}

Result<VectorView> CheckItem(const Request& request, const VectorItems& x, size_t length, size_t item) {
  return CheckItem(x.role, x.vector, x.spacing, item,
                   [&](const Operand& one) { return CheckVector(request, x.role, one, length); });
}

}  // namespace

Result<Items<MatrixView>> CheckItems(const Request& request, const Role& role, const Operand& matrix,
                                     Spacing spacing, size_t count, const MatrixShape& shape) {
  if (count == 0 || shape.rows == 0 || shape.cols == 0)
    return Items<MatrixView>{.first = EmptyMatrix(request, matrix, shape.rows, shape.cols)};
  const auto check = [&](const Operand& one) { return CheckMatrix(request, role, one, shape); };
  TRY_ASSIGN(const MatrixView& view, CheckItem(role, matrix, spacing, 0, check));
  const size_t outside = FirstOutside(view, matrix, spacing, count);
  if (outside < count) TRY(CheckItem(role, matrix, spacing, outside, check));
  return ItemsOf(view, matrix, spacing, count);
}

Result<Items<VectorView>> CheckItems(const Request& request, const VectorItems& x, size_t length,
                                     size_t count) {
  if (count == 0 || length == 0) return Items<VectorView>{};
  TRY_ASSIGN(const VectorView& view, CheckItem(request, x, length, 0));
  const size_t outside = FirstOutside(view, x.vector, x.spacing, count);
  if (outside < count) TRY(CheckItem(request, x, length, outside));
  return ItemsOf(view, x.vector, x.spacing, count);
}

Result<std::array<Items<VectorView>, 2>> CheckItems(const Request& request, const VectorItems& x,
                                                    const VectorItems& y, size_t length, size_t count) {
  if (count == 0 || length == 0) return std::array<Items<VectorView>, 2>{};
  TRY_ASSIGN(const VectorView& x_view, CheckItem(request, x, length, 0));
  TRY_ASSIGN(const VectorView& y_view, CheckItem(request, y, length, 0));
  const size_t x_outside = FirstOutside(x_view, x.vector, x.spacing, count);
  const size_t y_outside = FirstOutside(y_view, y.vector, y.spacing, count);
  if (y_outside < x_outside) TRY(CheckItem(request, y, length, y_outside));
  if (x_outside < count) TRY(CheckItem(request, x, length, x_outside));
  return std::array{ItemsOf(x_view, x.vector, x.spacing, count), ItemsOf(y_view, y.vector, y.spacing, count)};
}

}  // namespace clblast::checks
