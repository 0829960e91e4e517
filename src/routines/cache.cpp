#include "routines/cache.hpp"

#include "kernels/gather/gather.hpp"
#include "kernels/gemm/gemm.hpp"
#include "kernels/map/map.hpp"
#include "kernels/matvec/matvec.hpp"
#include "kernels/rank_update/rank_update.hpp"
#include "kernels/reduce/reduce.hpp"
#include "kernels/rotation/rotation.hpp"
#include "kernels/solve/solve.hpp"
#include "routines/checks.hpp"
#include "runtime/compiler.hpp"
#include "runtime/kernel_cache.hpp"

namespace clblast::routines {
namespace {

using namespace kernels;  // NOLINT(google-build-using-namespace): this file names every family.

// Drivers generate machine code at a kernel's first launch, so each is run, on one element. Results are
// unused.
Status RunVectorKernels(Call& call, const Storage& zeros) {
  const Precision precision = call.precision();
  const VectorView v{zeros, 0, 1, 1};
  TRY(Map(call, {.operation = kMapScale, .x = &v}));
  for (const int operation : {kMapCopy, kMapSwap, kMapAxpy}) TRY(Map(call, {operation, 0.0, 0.0, &v, &v}));
  TRY(Map(call, {kMapHadamard, 0.0, 0.0, &v, &v, &v}));
  TRY(Map(call, {.operation = kMapAxpyBatched, .x = &v, .y = &v, .table = zeros.buffer}));
  for (const int operation : {kReduceDot, kReduceNorm, kReduceSum, kReduceSearch})
    TRY(Reduce(call, {operation}, v, v, zeros.buffer, 0));
  if (IsComplex(precision) || precision == Precision::kHalf) return {};
  TRY(Map(call, {kMapRotate, 0.0, 0.0, &v, &v}));
  TRY(Map(call, {kMapRotateModified, 0.0, 0.0, &v, &v, &v}));
  return MakeRotation(call, std::array{v, v, v, v});
}

Status RunMatrixKernels(Call& call, const Storage& zeros) {
  const VectorView v{zeros, 0, 1, 1};
  const MatrixView m = DenseMatrix(zeros, 0, 1, 1, 1);
  const ConvolutionAxis axis{1, 1, 0, 1, 1, 1};
  const ImageView image{zeros, 0, 1, axis, axis, false};
  for (const MatrixView& a : {m, Transposed(m), Mirrored(m, SelfAdjoint(call))})
    TRY(Matvec(call, 1.0, a, v, 0.0, v));
  for (const int terms : {1, 2}) TRY(RankUpdate(call, terms, 1.0, v, v, m));
  for (const MatrixView& a : {m, Transposed(m)}) TRY(Gather(call, 1.0, a, m));
  TRY(Unfold(call, image, v));
  TRY(Fold(call, v, image));
  if (!IsComplex(call.precision())) TRY(Gemm(call, {1.0, m, m, 0.0, m, false, {}, &image}));
  // The shape picks the tile. With nothing to add and nothing to scale, no element is touched.
  for (const Index side : {Index{2}, Index{1} << 12}) {
    const MatrixView square = DenseMatrix(zeros, 0, side, side, 0);
    TRY(Gemm(call, {0.0, square, square, 1.0, square}));
  }
  if (call.precision() == Precision::kHalf) return {};
  const MatrixView unit = Triangular(m, Transpose::kNo, Diagonal::kUnit);
  for (const MatrixView& a : {unit, Transposed(unit)}) TRY(Solve(call, 1.0, a, m));
  return Solve(call, 1.0, unit, DenseMatrix(zeros, 0, 1, 16, 1));
}

Status BuildAndShare(cl_context context, cl_device_id device) {
  TRY_ASSIGN(const opencl::Queue owned_queue, opencl::CreateQueue(context, device));
  cl_command_queue queue = owned_queue.get();
  std::array<char, 256> host{};
  TRY_ASSIGN(const opencl::Buffer zeros,
             opencl::CreateBuffer(context, host.size(), CL_MEM_COPY_HOST_PTR, host.data()));
  TRY_ASSIGN(const std::shared_ptr<KernelCache> cache, KernelCache::For(context, device));
  for (const Precision precision : kPrecisions) {
    TRY_ASSIGN(const bool is_supported, Supports(device, precision));
    if (!is_supported) continue;
    Call call(precision, nullptr);
    TRY(call.Begin(&queue));
    TRY(RunVectorKernels(call, {zeros.get()}));
    TRY(RunMatrixKernels(call, {zeros.get()}));
  }
  TRY(opencl::Finish(queue));
  return cache->ShareBinaries();
}

}  // namespace

void ClearCache() {
  KernelCache::DropAll();
  ForgetBinaries();
  ForgetTuningFile();
  DropScratch(nullptr);
  DropHostBlocks();
}

Status FillCache(cl_device_id device) {
  TRY(RequirePointers({{"device", device}}));
  TRY_ASSIGN(const opencl::Context context, opencl::CreateContext(device));
  const auto built = Attempt([&] { return BuildAndShare(context.get(), device); });
  KernelCache::DropContext(context.get());
  DropScratch(context.get());
  if (!built) return Fail(built.error());
  return {};
}

}  // namespace clblast::routines
