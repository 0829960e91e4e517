#include "core/overlap.hpp"

#include <algorithm>
#include <numeric>
#include <optional>
#include <utility>

namespace clblast {
namespace {

template <typename View>
Index BytesOf(const View& view) {
  return StoredBytes(view.storage.element);
}

template <typename View>
Index StartByte(const View& view) {
  return view.storage.origin_bytes + view.offset * BytesOf(view);
}

// Views of one pitch are apart if their rows fall in different parts of that pitch.
bool RowsAreApart(const MatrixView& a, const MatrixView& b) {
  const Index pitch = a.ld * BytesOf(a);
  if (pitch != b.ld * BytesOf(b) || pitch <= 0 || a.curve != 0 || b.curve != 0) return false;
  const Index shift = ((StartByte(b) - StartByte(a)) % pitch + pitch) % pitch;
  return shift >= a.stored_rows * BytesOf(a) && shift + b.stored_rows * BytesOf(b) <= pitch;
}

// The first bytes of the elements of a one-row matrix.
struct Progression {
  Index first, last, step;
};

Progression ProgressionOf(const MatrixView& row) {
  const Index first = StartByte(row);
  const Index step = (row.stored_cols == 1 ? 1 : row.ld) * BytesOf(row);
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

// Whether two elements are either the same or apart.
template <typename View>
bool AreAligned(const View& a, const View& b) {
  return BytesOf(a) == BytesOf(b) && (StartByte(a) - StartByte(b)) % BytesOf(a) == 0;
}

bool AreAlignedRows(const MatrixView& a, const MatrixView& b) {
  const auto is_row = [](const MatrixView& view) {
    return view.stored_rows == 1 && view.IsDense() && view.ld > 0;
  };
  return is_row(a) && is_row(b) && AreAligned(a, b);
}

}  // namespace

ByteRange ColumnBytes(const MatrixView& view, Index col) {
  const Index element_bytes = BytesOf(view);
  const Index start = view.storage.origin_bytes + view.ColumnStart(col) * element_bytes;
  return {start + view.FirstRow(col) * element_bytes, start + view.EndRow(col) * element_bytes};
}

ByteRange Hull(const MatrixView& view) {
  return {ColumnBytes(view, 0).begin, ColumnBytes(view, UsedColumns(view) - 1).end};
}

bool Overlap(const MatrixView& a, const MatrixView& b) {
  if (a.storage.allocation != b.storage.allocation) return false;
  if (!Intersect(Hull(a), Hull(b))) return false;
  if (RowsAreApart(a, b)) return false;
  if (AreAlignedRows(a, b)) return FindShared(ProgressionOf(a), ProgressionOf(b)).has_value();
  for (Index a_col = 0, b_col = 0; a_col < UsedColumns(a) && b_col < UsedColumns(b);) {
    const ByteRange a_bytes = ColumnBytes(a, a_col);
    const ByteRange b_bytes = ColumnBytes(b, b_col);
    if (Intersect(a_bytes, b_bytes)) return true;
    if (a_bytes.end <= b_bytes.begin) {
      ++a_col;
    } else {
      ++b_col;
    }
  }
  return false;
}

Aliasing AliasingOf(const VectorView& a, const VectorView& b) {
  if (a.storage.allocation != b.storage.allocation) return Aliasing::kNone;
  if (Coincide(a, b)) return Aliasing::kAtEqualIndices;
  if (a.storage.element != b.storage.element || !AreAligned(a, b))
    return Overlap(AsRow(a), AsRow(b)) ? Aliasing::kAcrossIndices : Aliasing::kNone;
  const std::optional<Shared> shared = FindShared(ProgressionOf(AsRow(a)), ProgressionOf(AsRow(b)));
  if (!shared) return Aliasing::kNone;
  const auto index_in = [&](const VectorView& view) {
    return (shared->first_byte - StartByte(view)) / (view.inc * BytesOf(view));
  };
  return shared->is_only && index_in(a) == index_in(b) ? Aliasing::kAtEqualIndices : Aliasing::kAcrossIndices;
}

bool Coincide(const VectorView& a, const VectorView& b) {
  return a.storage.allocation == b.storage.allocation && a.storage.element == b.storage.element &&
         StartByte(a) == StartByte(b) && (a.inc == b.inc || a.length == 1);
}

bool Coincide(const MatrixView& a, const MatrixView& b) {
  return Coincide(Column(a, 0), Column(b, 0)) && Coincide(Column(Transposed(a), 0), Column(Transposed(b), 0));
}

}  // namespace clblast
