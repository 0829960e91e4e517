// Whether operands share an element. The answer is exact, because programs rightly pass interleaved rows and
// blocks of one matrix as separate operands. Elements may differ in size, and are shared if one byte is.
#pragma once

#include <algorithm>

#include "core/precision.hpp"
#include "core/views.hpp"

namespace clblast {

struct Interval {
  Index begin, end;
};

// Consecutive bytes of an allocation.
using ByteRange = Interval;

ByteRange ColumnBytes(const MatrixView& view, Index col);

// From the first stored byte to the last.
ByteRange Hull(const MatrixView& view);

inline bool Intersect(Interval a, Interval b) { return a.begin < b.end && b.begin < a.end; }

// Takes at most one step per column of the two, and far fewer for two rows.
bool Overlap(const MatrixView& a, const MatrixView& b);

// How two vectors of one length share elements. Work that goes element by element minds only the last way,
// which is also that of elements that lie askew or differ in type.
enum class Aliasing { kNone, kAtEqualIndices, kAcrossIndices };
Aliasing AliasingOf(const VectorView& a, const VectorView& b);

// Whether element (i, j) of one is element (i, j) of the other, everywhere. Both have the same shape.
bool Coincide(const MatrixView& a, const MatrixView& b);
bool Coincide(const VectorView& a, const VectorView& b);

// The columns that hold anything: a wide band matrix ends in empty ones.
inline Index UsedColumns(const MatrixView& view) {
  return std::min(view.stored_cols, view.stored_rows + view.above);
}

}  // namespace clblast
