// Whether operands share an element. The answer is exact, because programs rightly pass interleaved rows and
// blocks of one matrix as separate operands.
#pragma once

#include "core/views.hpp"

namespace clblast {

// Consecutive bytes of an allocation.
struct ByteRange {
  Index begin, end;
};

ByteRange ColumnBytes(const MatrixView& view, Index col, Index element_bytes);

// From the first stored byte to the last.
ByteRange Hull(const MatrixView& view, Index element_bytes);

inline bool Intersect(ByteRange a, ByteRange b) { return a.begin < b.end && b.begin < a.end; }

// Takes at most one step per column of the two, and far fewer for two rows.
bool Overlap(const MatrixView& a, const MatrixView& b, Index element_bytes);

// How two vectors of one length share elements. Work that goes element by element minds only the last way.
enum class Sharing { kNone, kAtEqualIndices, kAcrossIndices };
Sharing SharingOf(const VectorView& a, const VectorView& b, Index element_bytes);

// Whether element (i, j) of one is element (i, j) of the other, everywhere. Both have the same shape.
bool Coincide(const MatrixView& a, const MatrixView& b, Index element_bytes);
bool Coincide(const VectorView& a, const VectorView& b, Index element_bytes);

// The columns that hold anything: a wide band matrix ends in empty ones.
inline Index UsedColumns(const MatrixView& view) {
  return std::min(view.stored_cols, view.stored_rows + view.above);
}

}  // namespace clblast
