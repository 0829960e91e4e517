#include "operations/overlap/copies.hpp"

#include <utility>

#include "kernels/kernel_set.hpp"

namespace clblast::operations {
namespace {

// A dense block of storage, which the copy holds without gaps.
Result<Storage> CopyBlock(Call& call, const MatrixView& block) {
  TRY_ASSIGN(const Storage copy, HoldElements(call, block.storage.element, block.rows() * block.cols()));
  TRY(kernels::Gather(
      call, {.alpha = 1.0, .a = block, .b = DenseMatrix(copy, 0, block.rows(), block.cols(), block.rows())}));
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

Result<Storage> CopyInterval(Call& call, const Storage& storage, Interval elements) {
  VectorView all{.storage = storage, .offset = elements.begin, .length = elements.end - elements.begin};
  TRY(ReplaceByCopy(call, all));
  return all.storage;
}

Status ReplaceByCopy(Call& call, MatrixView& view) {
  const Index cols = UsedColumns(view);
  const Index rows = view.EndRow(cols - 1);
  const Index diagonals = view.below + view.above + 1;
  const bool has_gaps = view.curve == 0 && view.ld > view.LongestColumn();
  if (!has_gaps) {
    TRY_ASSIGN(view.storage, CopyInterval(call, view.storage,
                                          {.begin = view.offset, .end = view.ColumnStart(cols - 1) + rows}));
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

Status ResolveConjugation(Call& call, VectorView& view) {
  if (!std::exchange(view.conjugated, false)) return {};
  TRY(ReplaceByCopy(call, view));
  const MatrixView column = DenseMatrix(view.storage, 0, view.length, 1, view.length);
  return kernels::Gather(call, {.alpha = 1.0, .a = Conjugated(column), .b = column});
}

}  // namespace clblast::operations
