#include "core/overlap.hpp"

#include <numeric>
#include <optional>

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

// The first bytes of the elements of a one-row matrix.
struct Progression {
  Index first, last, step;
};

Progression ProgressionOf(const MatrixView& row, Index element_bytes) {
  const Index first = StartByte(row, element_bytes);
  const Index step = (row.stored_cols == 1 ? 1 : row.ld) * element_bytes;
  return {.first = first, .last = first + (row.stored_cols - 1) * step, .step = step};
}

struct Shared {
  Index first_byte;
  bool is_only;
};

// Shared elements recur at the least common multiple of the steps, so one period of the coarser is searched.
std::optional<Shared> FindShared(Progression coarse, Progression fine) {
  if (coarse.step < fine.step) std::swap(coarse, fine);
  const Index last = std::min(coarse.last, fine.last);
  const Index period = fine.step / std::gcd(coarse.step, fine.step);
  Index byte = coarse.first + RoundUp(std::max<Index>(0, fine.first - coarse.first), coarse.step);
  for (Index tried = 0; tried < period && byte <= last; ++tried, byte += coarse.step) {
    if ((byte - fine.first) % fine.step == 0)
      return Shared{.first_byte = byte, .is_only = (last - byte) / coarse.step < period};
  }
  return std::nullopt;
}

bool AreAlignedRows(const MatrixView& a, const MatrixView& b, Index element_bytes) {
  const auto is_row = [](const MatrixView& view) {
    return view.stored_rows == 1 && view.IsDense() && view.ld > 0;
  };
  return is_row(a) && is_row(b) &&
         (StartByte(a, element_bytes) - StartByte(b, element_bytes)) % element_bytes == 0;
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
  if (AreAlignedRows(a, b, element_bytes))
    return FindShared(ProgressionOf(a, element_bytes), ProgressionOf(b, element_bytes)).has_value();
  for (Index a_col = 0, b_col = 0; a_col < UsedColumns(a) && b_col < UsedColumns(b);) {
    const ByteRange a_bytes = ColumnBytes(a, a_col, element_bytes);
    const ByteRange b_bytes = ColumnBytes(b, b_col, element_bytes);
    if (Intersect(a_bytes, b_bytes)) return true;
    if (a_bytes.end <= b_bytes.begin) {
      ++a_col;
    } else {
      ++b_col;
    }
  }
  return false;
}

Sharing SharingOf(const VectorView& a, const VectorView& b, Index element_bytes) {
  if (a.storage.allocation != b.storage.allocation) return Sharing::kNone;
  if (Coincide(a, b, element_bytes)) return Sharing::kAtEqualIndices;
  const std::optional<Shared> shared =
      FindShared(ProgressionOf(AsRow(a), element_bytes), ProgressionOf(AsRow(b), element_bytes));
  if (!shared) return Sharing::kNone;
  const auto index_in = [&](const VectorView& view) {
    return (shared->first_byte - StartByte(view, element_bytes)) / (view.inc * element_bytes);
  };
  return shared->is_only && index_in(a) == index_in(b) ? Sharing::kAtEqualIndices : Sharing::kAcrossIndices;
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
