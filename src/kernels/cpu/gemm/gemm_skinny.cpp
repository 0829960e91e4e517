#include "kernels/cpu/gemm/gemm_skinny.hpp"

#include <algorithm>

#include "kernels/common/encode.hpp"
#include "kernels/cpu/arguments.h"
#include "kernels/cpu/gemm/blocking.hpp"
#include "kernels/cpu/sharing.hpp"
#include "text/kernels.hpp"

namespace clblast::kernels::cpu {
namespace {

struct SkinnyKernel {
  NAMED_FIELDS(width, tile_vectors, tile_cols, array_vectors, streamed_format, along_depth);
  static constexpr KernelSource kSource{"gemm_skinny", text::cpu_gemm_skinny, kFields};
};

// The job with its few vectors as B's columns.
struct Upright {
  MatrixView a, b, c;
};

Upright WithFewColumns(const GemmJob& job) {
  if (job.c.cols() <= job.c.rows()) return {.a = job.a, .b = job.b, .c = job.c};
  return {.a = Transposed(job.b), .b = Transposed(job.a), .c = Transposed(job.c)};
}

// Of each of the kernel's three arrays.
Index ArrayVectors(const Device& device) {
  constexpr Index kArraysAndSlack = 4;
  return std::min(device.local_bytes / kArraysAndSlack, kMostSkinnySumBytes) / device.vector_bytes;
}

// Each group packs all of B, and down the columns it needs runs that are long enough to stream.
Index GroupsFor(const Device& device, Precision precision, const MatrixView& a) {
  const Index least_rows =
      a.transposed ? kLeastSkinnyRows : kLeastSkinnyRunBytes / StoredBytes(a.storage.element);
  const Index most_groups = std::max<Index>(2, a.rows() / least_rows);
  const Index cores = std::min(CoresToHandle(device, precision, StoredElements(a)), most_groups);
  if (cores == 1) return 1;
  const Index spare_rows = least_rows * (a.transposed ? kSpareRowsFactor : kSpareRunFactor);
  return cores * std::clamp<Index>(a.rows() / (spare_rows * cores), 1, kMostSkinnyGroupsPerCore);
}

Status LaunchSkinny(Call& call, Scalar alpha, Scalar beta, const Upright& upright) {
  const Device& device = call.device();
  const Precision precision = call.precision();
  const Blocks blocks = DefaultBlocks(device, precision);
  const SkinnyKernel kernel{.width = device.VectorWidth(precision),
                            .tile_vectors = blocks.tile_vectors,
                            .tile_cols = blocks.tile_cols / Parts(precision),
                            .array_vectors = ArrayVectors(device),
                            .streamed_format = FormatOf(upright.a.storage.element),
                            .along_depth = upright.a.transposed};
  const SkinnyArguments arguments{.a = Encode(upright.a),
                                  .b = Encode(upright.b),
                                  .c = Encode(upright.c),
                                  .alpha = Encode(alpha, precision),
                                  .beta = Encode(beta, precision)};
  return call.Launch(Specialise(precision, kernel), {.groups = GroupsFor(device, precision, upright.a)},
                     arguments,
                     {upright.a.storage.buffer, upright.b.storage.buffer, upright.c.storage.buffer});
}

}  // namespace

bool IsSkinny(const Device& device, Precision precision, const GemmJob& job) {
  // Each column takes at least so many vectors of each array.
  constexpr Index kLeastVectorsPerColumn = 4;
  const Index few = std::min(job.c.rows(), job.c.cols());
  const Index many = std::max(job.c.rows(), job.c.cols());
  if (few * Parts(precision) > kMostSkinnyCols || std::min(many, job.a.cols()) < kLeastSkinnySide)
    return false;
  // Rows that fill their vectors need no such help, unless B must be converted.
  const double filling =
      static_cast<double>(few) / static_cast<double>(RoundUp(few, device.Lanes(precision)));
  const bool fills_vectors = job.c.rows() < job.c.cols() && filling > kMostSkinnyFilling;
  if (fills_vectors && !job.b.transposed && !IsNarrow(job.b.storage.element)) return false;
  return IsOneDenseProduct(job) && job.c.IsDense() && job.alpha != 0.0 &&
         job.overwritten == Overwritten::kNeither &&
         (few + 1) * kLeastVectorsPerColumn <= ArrayVectors(device);
}

Status RunSkinnyGemm(Call& call, const GemmJob& job) {
  return LaunchSkinny(call, job.alpha, job.beta, WithFewColumns(job));
}

Status WarmUpSkinnyGemm(Call& call, const Storage& zeros) {
  // Without rows, the kernel is launched but does nothing.
  const MatrixView one = DenseMatrix(zeros, 0, 1, 1, 1);
  const MatrixView none = DenseMatrix(zeros, 0, 0, 1, 1);
  for (const Precision element : {zeros.element, Precision::kSingle, kBfloat16}) {
    for (MatrixView a : {none, Transposed(DenseMatrix(zeros, 0, 1, 0, 1))}) {
      a.storage.element = element;
      TRY(LaunchSkinny(call, 1.0, 0.0, {.a = a, .b = one, .c = none}));
    }
    if (call.precision() != Precision::kHalf) break;
  }
  return {};
}

}  // namespace clblast::kernels::cpu
