#include "api/cblas/staging/blocks.hpp"

#include <algorithm>
#include <array>
#include <memory>
#include <new>
#include <utility>

#include "api/cblas/staging/footprint.hpp"

namespace clblast::cblas {
namespace {

HostOperand StoredBlock(HostOperand block, Interval rows, Interval cols) {
  MatrixView& view = block.view;
  if (view.transposed) std::swap(rows, cols);
  const Index shift = rows.first - cols.first;
  view.offset = view.ColumnStart(cols.first) + rows.first;
  view.ld += view.curve * cols.first;
  view.stored_rows = rows.count;
  view.stored_cols = cols.count;
  view.below = std::min(view.below - shift, rows.count - 1);
  view.above = std::min(view.above + shift, cols.count - 1);
  if (shift != 0) {
    view.mirror = Mirror::kZeros;
    view.unit_diagonal = false;
    if (block.form == Form::kPacked) block.form = Form::kDense;
  }
  return block;
}

Status VisitBlocks(const Staging& staging, HostOperands operands, Callback<Status(HostOperands)> run) {
  if (staging.Fit(operands)) return run(operands);
  const Index longest = std::max(operands[0].rows(), operands[0].cols());
  for (const Interval& rows : Cut(operands[0].rows(), longest)) {
    for (const Interval& cols : Cut(operands[0].cols(), longest)) {
      std::array<HostOperand, kMostOperands> blocks;
      for (size_t i = 0; i < operands.size(); ++i) blocks[i] = BlockOf(operands[i], rows, cols);
      TRY(VisitBlocks(staging, {blocks.data(), operands.size()}, run));
    }
  }
  return {};
}

}  // namespace

bool IsMirrorImage(const HostOperand& whole, Interval rows, Interval cols) {
  if (!whole.is_mirrored() || rows.first == cols.first) return false;
  return (rows.first > cols.first ? whole.below() : whole.above()) == 0;
}

HostOperand BlockOf(const HostOperand& whole, Interval rows, Interval cols) {
  if (!IsMirrorImage(whole, rows, cols)) return StoredBlock(whole, rows, cols);
  return Adjoint(whole.view.mirror, StoredBlock(whole, cols, rows));
}

Status SavedInputs::SaveIfOverwritten(HostOperand& input, const HostOperand& output) {
  if (input.access != Access::kRead || output.access != Access::kUpdate || !ShareElements(input, output))
    return {};
  const Index bytes = TightBytes(input);
  std::unique_ptr<char[]>& memory = copies_[count_++];
  if (bytes <= PTRDIFF_MAX) memory.reset(new (std::nothrow) char[static_cast<size_t>(bytes)]);
  if (!memory) return Fail(StatusCode::kOpenCLOutOfHostMemory, "host memory", "ran out");
  const HostOperand copy = Tight(input, memory.get());
  CopyNamed(input, copy);
  input = copy;
  return {};
}

Status ForEachBlock(const Staging& staging, HostOperands operands, Callback<Status(HostOperands)> run) {
  if (staging.Fit(operands)) return run(operands);
  SavedInputs saved;
  std::array<HostOperand, kMostOperands> apart;
  std::ranges::copy(operands, apart.begin());
  for (size_t i = 0; i < operands.size(); ++i) {
    for (const HostOperand& output : operands) TRY(saved.SaveIfOverwritten(apart[i], output));
  }
  return VisitBlocks(staging, {apart.data(), operands.size()}, run);
}

}  // namespace clblast::cblas
