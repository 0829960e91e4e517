// The jobs whose operands' elements pair off, and those on images.
#include <algorithm>
#include <array>

#include "api/cblas/staging/blocks.hpp"
#include "api/cblas/staging/jobs.hpp"
#include "operations/operations.hpp"

namespace clblast::cblas {
namespace {

using enum Operation;

// A rotation's parameters are not among them.
size_t CountPaired(Operation operation) {
  if (operation == kScale || operation == kScaleByReal) return 1;
  return operation == kMultiplyElements ? 3 : 2;
}

Result<Event> Enqueue(const Job& job, const Execution& on, const DeviceViews& views) {
  const VectorView x = AsVector(views[0]);
  const VectorView y = AsVector(views[1]);
  const VectorView z = AsVector(views[2]);
  switch (job.operation) {
    case kSwap: return operations::Swap(on, x, y);
    case kCopy: return operations::Copy(on, x, y);
    case kAdd: return operations::Add(on, job.alpha, x, y);
    case kRotate: return operations::Rotate(on, x, y, job.alpha, job.beta);
    case kRotateModified: return operations::RotateModified(on, x, y, z);
    case kMultiplyElements: return operations::MultiplyElements(on, job.alpha, x, y, job.beta, z);
    case kCopyMatrix: return operations::Copy(on, job.alpha, views[0], views[1]);
    default: return operations::Scale(on, job.alpha, x);
  }
}

Status RunInBlocks(Staging& staging, const Job& job, HostOperands paired) {
  return ForEachBlock(staging, paired, [&](HostOperands blocks) {
    std::array all = job.operands;
    std::ranges::copy(blocks, all.begin());
    const size_t count = blocks.size() + (job.operation == kRotateModified ? 1 : 0);
    return staging.Run({all.data(), count}, [&](const Execution& on, const DeviceViews& views) {
      return Enqueue(job, on, views);
    });
  });
}

// An output with increment 0 is updated again and again, so each element must wait for the one before.
Status RunInOrder(Staging& staging, const Job& job, HostOperands paired) {
  const auto repeats = [](const HostOperand& operand) {
    return operand.access == Access::kUpdate && operand.view.ld == 0;
  };
  if (std::ranges::none_of(paired, repeats)) return RunInBlocks(staging, job, paired);
  for (Index i = 0; i < paired[0].rows(); ++i) {
    const auto element_of = [&](const HostOperand& vector) {
      return BlockOf(vector, {.first = i, .count = 1}, Whole(1));
    };
    TRY(RunInBlocks(staging, job, std::array{element_of(paired[0]), element_of(paired[1])}));
  }
  return {};
}

// The real or the imaginary parts of a complex vector; or with `count` 2, both parts of one without gaps.
HostOperand PartsOf(const HostOperand& vector, Index first_part, Index count) {
  const MatrixView& view = vector.view;
  const Storage reals{.element = IsDouble(vector.element()) ? Precision::kDouble : Precision::kSingle};
  return WithView(vector, Transposed(DenseMatrix(reals, 2 * view.offset + first_part, 1,
                                                 count * view.stored_cols, 2 * view.ld / count)));
}

}  // namespace

Status RunElementwise(Staging& staging, const Job& job) {
  const HostOperands paired(job.operands.data(), CountPaired(job.operation));
  const bool has_real_factors = job.operation == kScaleByReal || job.operation == kRotate;
  if (!has_real_factors || !IsComplex(paired[0].element())) return RunInOrder(staging, job, paired);
  const Index at_once =
      std::ranges::all_of(paired, [](const HostOperand& vector) { return vector.view.ld == 1; }) ? 2 : 1;
  for (Index part = 0; part < 2; part += at_once) {
    const std::array parts{PartsOf(paired.front(), part, at_once), PartsOf(paired.back(), part, at_once)};
    TRY(RunInOrder(staging, job, {parts.data(), paired.size()}));
  }
  return {};
}

// These alone are never cut.
Status RunImage(Staging& staging, const Job& job) {
  return staging.Run({job.operands.data(), 2}, [&](const Execution& on, const DeviceViews& views) {
    ImageView image = job.image;
    image.storage = views[0].storage;
    image.offset = views[0].offset;
    const VectorView columns = AsVector(views[1]);
    return job.operation == kFold ? operations::Fold(on, columns, image)
                                  : operations::Unfold(on, image, columns);
  });
}

}  // namespace clblast::cblas
