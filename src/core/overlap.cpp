#include "core/overlap.hpp"

namespace clblast {
namespace {

template <typename View>
Index StartByte(const View& view, Index element_bytes) {
  return view.storage.origin_bytes + view.offset * element_bytes;
}

// Views of one pitch are apart if their rows fall in different parts of that pitch.
bool RowsAreApart(const MatrixView& a, const MatrixView& b, Index element_bytes) {
  if (a.ld != b.ld || a.ld <= 0 || a.curve != 0 || b.curve != 0) return false;
  const Index pitch = a.ld * element_bytes;
  const Index shift = ((StartByte(b, element_bytes) - StartByte(a, element_bytes)) % pitch + pitch) % pitch;
  return shift >= a.stored_rows * element_bytes && shift + b.stored_rows * element_bytes <= pitch;
}

}  // namespace

ByteRange ColumnBytes(const MatrixView& view, Index col, Index element_bytes) {
  const Index start = view.storage.origin_bytes + view.ColumnStart(col) * element_bytes;
  return {start + view.FirstRow(col) * element_bytes, start + view.EndRow(col) * element_bytes};
}

ByteRange Hull(const MatrixView& view, Index element_bytes) {
  return {ColumnBytes(view, 0, element_bytes).begin,
          ColumnBytes(view, UsedColumns(view) - 1, element_bytes).end};
}

bool Overlap(const MatrixView& a, const MatrixView& b, Index element_bytes) {
  if (a.storage.allocation != b.storage.allocation) return false;
  if (!Intersect(Hull(a, element_bytes), Hull(b, element_bytes))) return false;
  if (RowsAreApart(a, b, element_bytes)) return false;
  for (Index a_col = 0, b_col = 0; a_col < UsedColumns(a) && b_col < UsedColumns(b);) {
    const ByteRange a_bytes = ColumnBytes(a, a_col, element_bytes);
    const ByteRange b_bytes = ColumnBytes(b, b_col, element_bytes);
    if (Intersect(a_bytes, b_bytes)) return true;
    ++(a_bytes.end <= b_bytes.begin ? a_col : b_col);
  }
  return false;
}

bool Coincide(const VectorView& a, const VectorView& b, Index element_bytes) {
  return a.storage.allocation == b.storage.allocation &&
         StartByte(a, element_bytes) == StartByte(b, element_bytes) && (a.inc == b.inc || a.length == 1);
}

bool Coincide(const MatrixView& a, const MatrixView& b, Index element_bytes) {
  return Coincide(Column(a, 0), Column(b, 0), element_bytes) &&
         Coincide(Column(Transposed(a), 0), Column(Transposed(b), 0), element_bytes);
}

}  // namespace clblast
