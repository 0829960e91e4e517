// Where an operand lies in memory, and copies of it that leave out the gaps.
#pragma once

#include "api/cblas/callback.hpp"
#include "api/cblas/host_operand.hpp"

namespace clblast::cblas {

// The elements that a buffer must hold for an operand.
struct Footprint {
  Index lowest;  // From the operand's `data`.
  Index length;
};

// For an operand that LiesInItsForm.
Footprint FootprintOf(const HostOperand& operand);

// If not, only a copy can be passed: a block of a packed triangle, say, or a vector with increment 0.
bool LiesInItsForm(const HostOperand& operand);

// The same operand without gaps, at `data`. It lies in its form.
HostOperand Tight(HostOperand operand, char* data = nullptr);
Index TightBytes(const HostOperand& operand);

// Visits the elements that BLAS names, as the stretch of each stored column that holds any.
void VisitColumns(const HostOperand& operand, Callback<void(Index row, Index col, Index count)> visit);

inline char* AddressOf(const HostOperand& operand, Index stored_row, Index stored_col) {
  return operand.data + (operand.view.ColumnStart(stored_col) + stored_row) * operand.element_bytes();
}

// Touches those elements and no others. Both have the same shape.
void CopyNamed(const HostOperand& from, const HostOperand& to);

bool ShareElements(const HostOperand& a, const HostOperand& b);

}  // namespace clblast::cblas
