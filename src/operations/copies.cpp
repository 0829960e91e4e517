#include "operations/copies.hpp"

#include "kernels/kernel_set.hpp"

namespace clblast::operations {
namespace {

// A dense block of storage, which the copy holds without gaps.
Result<Storage> CopyBlock(Call& call, const MatrixView& block) {
  TRY_ASSIGN(const Storage copy, HoldElements(call, block.storage.element, block.rows() * block.cols()));
  TRY(CopyStored(call, block, DenseMatrix(copy, 0, block.rows(), block.cols(), block.rows())));
  return copy;
}

}  // namespace

Result<Storage> HoldElements(Call& call, Precision element, Saturating count) {
  TRY(kernels::Open(call));
  TRY_ASSIGN(Storage storage, call.HoldScratch((count * StoredBytes(element)).value()));
  storage.element = element;
  return storage;
}

Status CopyElements(Call& call, const VectorView& from, const VectorView& to) {
  return kernels::Map(call, {.operation = kernels::kMapCopy, .x = &from, .y = &to});
}

Status ReplaceByCopy(Call& call, VectorView& view) {
  TRY_ASSIGN(const Storage storage, HoldElements(call, view.storage.element, view.length));
  const VectorView copy{.storage = storage, .length = view.length};
  TRY(CopyElements(call, Conjugated(view, view.conjugated), copy));
  view = Conjugated(copy, view.conjugated);
  return {};
}

Result<Storage> CopyStretch(Call& call, const Storage& storage, Index begin, Index end) {
  VectorView stretch{.storage = storage, .offset = begin, .length = end - begin};
  TRY(ReplaceByCopy(call, stretch));
  return stretch.storage;
}

Status ReplaceByCopy(Call& call, MatrixView& view) {
  const Index cols = UsedColumns(view);
  const Index rows = view.EndRow(cols - 1);
  const Index diagonals = view.below + view.above + 1;
  const bool has_gaps = view.curve == 0 && view.ld > view.LongestColumn();
  if (!has_gaps) {
    TRY_ASSIGN(view.storage, CopyStretch(call, view.storage, view.offset, view.ColumnStart(cols - 1) + rows));
    view.offset = 0;
  } else if (diagonals < rows) {
    // A band is copied as the caller's array, in which each diagonal is a row.
    TRY_ASSIGN(view.storage, CopyBlock(call, DenseMatrix(view.storage, view.offset - view.above, diagonals,
                                                         cols, view.ld + 1)));
    view.offset = view.above;
    view.ld = diagonals - 1;
  } else {
    TRY_ASSIGN(view.storage, CopyBlock(call, DenseMatrix(view.storage, view.offset, rows, cols, view.ld)));
    view.offset = 0;
    view.ld = rows;
  }
  return {};
}

Status CopyStored(Call& call, const MatrixView& from, const MatrixView& to) {
  const auto stored = [](const MatrixView& view) {
    return DenseMatrix(view.storage, view.offset, view.stored_rows, view.stored_cols, view.ld);
  };
  return kernels::Gather(call, {.alpha = 1.0, .a = stored(from), .b = stored(to)});
}

bool AreWorthOneCopy(Index count, Saturating needed, Index stretch_elements) {
  constexpr Index kMostWaste = 4;
  constexpr Index kElementsWorthALaunch = 4096;
  constexpr size_t kMostSpareElements = size_t{1} << 20;
  const size_t spare = std::min((Saturating(count) * kElementsWorthALaunch).value(), kMostSpareElements);
  return static_cast<size_t>(stretch_elements) <= (needed * kMostWaste + spare).value();
}

Status ResolveConjugation(Call& call, VectorView& view) {
  if (!std::exchange(view.conjugated, false)) return {};
  TRY(ReplaceByCopy(call, view));
  const MatrixView column = DenseMatrix(view.storage, 0, view.length, 1, view.length);
  return kernels::Gather(call, {.alpha = 1.0, .a = Conjugated(column), .b = column});
}

}  // namespace clblast::operations
