// Work-items run in no fixed order, so an input that an output overlaps is read from a copy.
#pragma once

#include "core/overlap.hpp"
#include "runtime/call.hpp"

namespace clblast::operations {

// Scratch for so many elements.
Result<Storage> HoldElements(Call& call, Precision element, Saturating count);

// The elements, bit for bit unless the types differ.
Status CopyElements(Call& call, const VectorView& from, const VectorView& to);

// Copies the elements into scratch, and makes the view stand for the copy.
Status ReplaceByCopy(Call& call, VectorView& view);
Status ReplaceByCopy(Call& call, MatrixView& view);

// Copies elements that are counted as a view's offset is, and gives the copy's storage.
Result<Storage> CopyInterval(Call& call, const Storage& storage, Interval elements);

// For kernels that cannot conjugate as they read.
Status ResolveConjugation(Call& call, VectorView& view);

inline const MatrixView& AsRow(const MatrixView& view) { return view; }

template <typename Input, typename Output>
Status Separate(Call& call, Input& input, const Output& output) {
  if (input.storage.allocation != output.storage.allocation) [[likely]]
    return {};
  if (!Overlap(AsRow(input), AsRow(output))) return {};
  return ReplaceByCopy(call, input);
}

// Work that goes element by element needs no copy where an element is read and written at the same index.
inline Status SeparateElementwise(Call& call, VectorView& input, const VectorView& output) {
  if (input.conjugated) return ResolveConjugation(call, input);
  if (input.storage.allocation != output.storage.allocation) [[likely]]
    return {};
  if (AliasingOf(input, output) != Aliasing::kAcrossIndices) return {};
  return ReplaceByCopy(call, input);
}

}  // namespace clblast::operations
