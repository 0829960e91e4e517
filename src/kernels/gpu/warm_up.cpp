// FillCache's launches of the variants for batched matrix-vector products and for mixed types. Matrix
// products and solves have theirs beside their planners.
#include "kernels/gpu/set.hpp"
#include "kernels/gpu/support/formats.hpp"

namespace clblast::kernels::gpu {
namespace {

// Its items read the same A and B.
constexpr Batch kPair{.count = 2, .c_stride = 1};

MatrixView OneByOne(const Storage& storage) { return DenseMatrix(storage, 0, 1, 1, 1); }

Status MultiplyOnce(Call& call, const MatrixView& a, const Storage& vectors, const Batch& batch) {
  const VectorView v{.storage = vectors, .length = 1};
  return RunMatvec(call, {.alpha = 1.0, .a = a, .x = v, .beta = 0.0, .y = v, .batch = batch});
}

}  // namespace

Status WarmUpBatchedMatvecs(Call& call, const Storage& zeros) {
  const MatrixView m = OneByOne(zeros);
  for (const MatrixView& a : {m, Transposed(m)}) TRY(MultiplyOnce(call, a, zeros, kPair));
  return {};
}

Status WarmUpMixed(Call& call, const Storage& zeros) {
  if (call.precision() != Precision::kHalf) return {};
  const Storage floats = Retyped(zeros, Precision::kSingle);
  for (const Precision element : {Precision::kHalf, kBfloat16}) {
    const MatrixView weights = OneByOne(Retyped(zeros, element));
    for (const MatrixView& a : {weights, Transposed(weights)}) {
      for (const Batch& batch : {Batch{}, kPair}) TRY(MultiplyOnce(call, a, floats, batch));
    }
  }
  const MatrixView m = OneByOne(floats);
  for (const MatrixView& a : {m, Transposed(m)})
    TRY(RunGather(call, {.alpha = 1.0, .a = a, .b = OneByOne(zeros)}));
  const VectorView x{.storage = zeros, .length = 1};
  const VectorView y{.storage = floats, .length = 1};
  return RunReduce(call, {.reduction = {.operation = kReduceDot},
                          .x = x,
                          .y = y,
                          .result = zeros.buffer,
                          .result_offset = 0,
                          .dot_type = zeros.element});
}

}  // namespace clblast::kernels::gpu
