#include "api/cblas/staging/footprint.hpp"

#include <algorithm>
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
  switch (operand.form) {
    case Form::kVector:
      return {view.offset + std::min<Index>(0, last * view.ld), last * std::abs(view.ld) + 1};
    case Form::kBand: return {view.offset - view.above, last * (view.ld + 1) + view.below + view.above + 1};
    case Form::kPacked: return {view.offset, view.stored_cols * (view.stored_cols + 1) / 2};
    case Form::kDense: break;
  }
  return {view.offset, last * view.ld + view.stored_rows};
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
  return FootprintOf(Tight(operand)).length * operand.element_bytes();
}

void VisitColumns(const HostOperand& operand, Callback<void(Index row, Index col, Index count)> visit) {
  const MatrixView named = NamedElements(operand);
  for (Index col = 0; col < UsedColumns(named); ++col) {
    const Index count = named.EndRow(col) - named.FirstRow(col);
    if (count > 0) visit(named.FirstRow(col), col, count);
  }
}

void CopyNamed(const HostOperand& from, const HostOperand& to) {
  const auto copy = [&](Index row, Index col, Index count) {
    std::memcpy(AddressOf(to, row, col), AddressOf(from, row, col),
                static_cast<size_t>(count * from.element_bytes()));
  };
  if (from.form == Form::kVector && from.view.ld == 1 && to.view.ld == 1)
    return copy(0, 0, from.view.stored_cols);
  VisitColumns(from, copy);
}

bool ShareElements(const HostOperand& a, const HostOperand& b) {
  return Overlap(InAddressOrder(a), InAddressOrder(b));
}

}  // namespace clblast::cblas
