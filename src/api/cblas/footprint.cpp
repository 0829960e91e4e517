#include "api/cblas/footprint.hpp"

#include <cstdint>
#include <cstdlib>
#include <cstring>

#include "core/overlap.hpp"

namespace clblast::cblas {
namespace {

// A unit diagonal is not among them.
MatrixView NamedElements(const HostOperand& operand) {
  MatrixView view = operand.view;
  if (view.unit_diagonal && view.below == 0) {
    view.below = -1;
  } else if (view.unit_diagonal) {
    view.above = -1;
  }
  return view;
}

MatrixView InAddressOrder(const HostOperand& operand) {
  MatrixView view = operand.view;
  view.storage.origin_bytes = static_cast<Index>(reinterpret_cast<std::uintptr_t>(operand.data));
  // Only its size matters.
  view.storage.element = *std::ranges::find(kPrecisions, operand.element_bytes,
                                            [](Precision type) { return StoredBytes(type); });
  if (operand.form == Form::kVector) {
    view.offset = FootprintOf(operand).lowest;
    view.ld = std::abs(view.ld);
  }
  return view;
}

}  // namespace

Footprint FootprintOf(const HostOperand& operand) {
  const MatrixView& view = operand.view;
  const Index last = view.stored_cols - 1;
  Footprint footprint{.lowest = view.offset, .length = 0, .offset = 0, .step = view.ld};
  switch (operand.form) {
    case Form::kVector:
      footprint.length = last * std::abs(view.ld) + 1;
      footprint.offset = view.ld < 0 ? footprint.length - 1 : 0;
      footprint.lowest -= footprint.offset;
      break;
    case Form::kDense: footprint.length = last * view.ld + view.stored_rows; break;
    case Form::kBand:
      footprint.step = view.ld + 1;
      footprint.length = last * footprint.step + view.below + view.above + 1;
      footprint.lowest -= view.above;
      break;
    case Form::kPacked: footprint.length = view.stored_cols * (view.stored_cols + 1) / 2; break;
  }
  return footprint;
}

bool LiesInItsForm(const HostOperand& operand) {
  if (operand.form == Form::kVector) return operand.view.ld != 0;
  if (operand.form == Form::kPacked) return operand.view.ld == Tight(operand).view.ld;
  return operand.view.curve == 0;
}

HostOperand Tight(HostOperand operand, char* data) {
  MatrixView& view = operand.view;
  operand.data = data;
  view.offset = 0;
  if (operand.form == Form::kPacked) {
    view.ld = view.curve > 0 ? 0 : view.stored_rows;
  } else if (operand.form == Form::kBand) {
    view.offset = view.above;
    view.ld = view.below + view.above;
  } else {
    view.ld = view.stored_rows;
    view.curve = 0;
  }
  return operand;
}

Index TightBytes(const HostOperand& operand) {
  return FootprintOf(Tight(operand)).length * operand.element_bytes;
}

void CopyElements(const HostOperand& from, const HostOperand& to) {
  const MatrixView named = NamedElements(from);
  const Index element_bytes = from.element_bytes;
  const auto copy = [&](Index row, Index col, Index count) {
    std::memcpy(to.data + (to.view.ColumnStart(col) + row) * element_bytes,
                from.data + (from.view.ColumnStart(col) + row) * element_bytes,
                static_cast<size_t>(count * element_bytes));
  };
  if (from.form == Form::kVector && from.view.ld == 1 && to.view.ld == 1)
    return copy(0, 0, named.stored_cols);
  for (Index col = 0; col < UsedColumns(named); ++col) {
    const Index count = named.EndRow(col) - named.FirstRow(col);
    if (count > 0) copy(named.FirstRow(col), col, count);
  }
}

bool ShareElements(const HostOperand& a, const HostOperand& b) {
  return Overlap(InAddressOrder(a), InAddressOrder(b));
}

}  // namespace clblast::cblas
