#include "kernels/families/warm_up.hpp"

#include <array>

#include "kernels/families/copy_items.hpp"
#include "kernels/families/rotation.hpp"
#include "kernels/kernel_set.hpp"

namespace clblast::kernels {
namespace {

Status WarmUpMatvec(Call& call, const Storage& zeros, Precision matrix_element) {
  const VectorView v{.storage = zeros, .length = 1};
  MatrixView m = DenseMatrix(zeros, 0, 1, 1, 1);
  m.storage.element = matrix_element;
  for (const Batch& batch : {Batch{}, Batch{.table = zeros.buffer.AsBuffer()}}) {
    for (const MatrixView& a : {m, Transposed(m)})
      TRY(Matvec(call, {.alpha = 1.0, .a = a, .x = v, .beta = 0.0, .y = v, .batch = batch}));
  }
  return Matvec(call, {.alpha = 1.0, .a = Mirrored(m, Mirror::kSymmetric), .x = v, .beta = 0.0, .y = v});
}

}  // namespace

Status WarmUpVectors(Call& call, const Storage& zeros) {
  const Precision precision = call.precision();
  const VectorView v{.storage = zeros, .length = 1};
  for (const int operation : {kMapScale, kMapFill}) TRY(Map(call, {.operation = operation, .x = &v}));
  for (const int operation : {kMapCopy, kMapSwap, kMapAxpy, kMapAxpby})
    TRY(Map(call, {.operation = operation, .x = &v, .y = &v}));
  TRY(Map(call, {.operation = kMapHadamard, .x = &v, .y = &v, .z = &v}));
  TRY(Map(call, {.operation = kMapAxpyBatched, .x = &v, .y = &v}));
  TRY(CopyItems(call, {.from = zeros, .to = zeros, .count = 1, .first = {0, 1, 0, 1, 1, 1, 0}}));
  for (const int operation : {kReduceDot, kReduceNorm, kReduceSum, kReduceSearch})
    TRY(Reduce(
        call,
        {.reduction = {.operation = operation}, .x = v, .y = v, .result = zeros.buffer, .result_offset = 0}));
  if (precision == Precision::kHalf) return Map(call, {.operation = kMapConvert, .x = &v, .y = &v});
  if (IsComplex(precision)) return {};
  TRY(Map(call, {.operation = kMapRotate, .x = &v, .y = &v}));
  TRY(Map(call, {.operation = kMapRotateModified, .x = &v, .y = &v, .z = &v}));
  return MakeRotation(call, std::array{v, v, v, v});
}

Status WarmUpMatrices(Call& call, const Storage& zeros) {
  const VectorView v{.storage = zeros, .length = 1};
  const MatrixView m = DenseMatrix(zeros, 0, 1, 1, 1);
  const ImageView image = SinglePixel(zeros);
  TRY(WarmUpMatvec(call, zeros, zeros.element));
  if (call.precision() == Precision::kHalf) {
    for (const Precision element : {Precision::kSingle, kBfloat16}) TRY(WarmUpMatvec(call, zeros, element));
  }
  for (const bool twice : {false, true})
    TRY(RankUpdate(call, {.alpha = 1.0, .x = v, .y = v, .a = m, .adds_mirror_image = twice}));
  for (const MatrixView& a : {m, Transposed(m)}) TRY(Gather(call, {.alpha = 1.0, .a = a, .b = m}));
  for (const bool folds : {false, true}) TRY(Unfold(call, {.image = image, .columns = v, .folds = folds}));
  if (call.precision() == Precision::kHalf) return {};
  const MatrixView unit = Triangular(m, Transpose::kNo, Diagonal::kUnit);
  for (const MatrixView& a : {unit, Transposed(unit)}) TRY(Solve(call, {.alpha = 1.0, .a = a, .x = m}));
  constexpr Index kManyColumns = 16;
  return Solve(call, {.alpha = 1.0, .a = unit, .x = DenseMatrix(zeros, 0, 1, kManyColumns, 1)});
}

}  // namespace clblast::kernels
