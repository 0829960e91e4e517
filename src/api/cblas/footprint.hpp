// Where an operand lies in memory, and copies of it that leave out the gaps.
#pragma once

#include "api/cblas/operands.hpp"

namespace clblast::cblas {

// The array that an OpenCL routine would be given for an operand. All counts are in elements.
struct Footprint {
  Index lowest;  // From the operand's `data`.
  Index length;
  Index offset;  // The routine's offset argument, from `lowest`.
  Index step;    // Its increment or leading dimension.
};

// For an operand that LiesInItsForm.
Footprint FootprintOf(const HostOperand& operand);

// If not, only a copy can be passed: a block of a packed triangle, say, or a vector with increment 0.
bool LiesInItsForm(const HostOperand& operand);

// The same operand without gaps, at `data`. It lies in its form.
HostOperand Tight(HostOperand operand, char* data = nullptr);
Index TightBytes(const HostOperand& operand);

// Touches the elements that BLAS names and no others. Both have the same shape.
void CopyElements(const HostOperand& from, const HostOperand& to);

bool ShareElements(const HostOperand& a, const HostOperand& b);

}  // namespace clblast::cblas
