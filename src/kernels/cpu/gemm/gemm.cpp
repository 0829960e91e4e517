#include <algorithm>
#include <utility>

#include "kernels/common/encode.hpp"
#include "kernels/cpu/arguments.h"
#include "kernels/cpu/gemm/blocking.hpp"
#include "kernels/cpu/gemm/gemm_skinny.hpp"
#include "kernels/cpu/gemm/partition.hpp"
#include "kernels/cpu/set.hpp"
#include "kernels/cpu/sharing.hpp"
#include "kernels/families/warm_up.hpp"
#include "text/kernels.hpp"

namespace clblast::kernels::cpu {
namespace {

constexpr KernelSource kBlocked{"gemm", text::cpu_gemm, TileKernel::kFields};
constexpr KernelSource kSmall{"gemm_small", text::cpu_gemm_small, TileKernel::kFields};
constexpr KernelSource kGrouped{"gemm_grouped", text::cpu_gemm_grouped, TileKernel::kFields};

// It can if what a tile overwrites is packed by then, and no later block needs it.
bool CanOverwrite(const GemmJob& job, const Blocking& b) {
  const Index k = job.a.cols();
  return k <= b.depth && (job.overwritten == Overwritten::kA || k <= b.block_rows);
}

bool IsSmall(const GemmJob& job, const Blocking& b) {
  const bool fits = job.a.cols() <= b.depth && job.c.rows() <= b.block_rows && job.c.cols() <= kMostSmallCols;
  return fits && job.image == nullptr && !job.adds_mirror_image && job.overwritten == Overwritten::kNeither &&
         job.a.IsDense() && job.b.IsDense() && job.c.IsDense();
}

bool HasTinyItems(const GemmJob& job, Precision precision) {
  if (job.batch.count == 1) return false;
  const double elements = StoredElements(job.a) + StoredElements(job.b) + StoredElements(job.c);
  return elements * ComputedBytes(precision) <= kMostTinyItemBytes;
}

GemmArguments ArgumentsOf(const GemmJob& job, Precision precision, const Partition& parts) {
  return {.cuts = parts.cuts,
          .k = job.a.cols(),
          .stage = kStageWhole,
          .split_depth = 0,
          .terms = job.adds_mirror_image ? 2 : 1,
          .overwrites_b = job.overwritten == Overwritten::kB,
          .spacing = Encode(job.batch),
          .a = Encode(job.a),
          .b = Encode(job.b),
          .c = Encode(job.c),
          .image = job.image != nullptr ? Encode(*job.image) : Image{},
          .alpha = Encode(job.alpha, precision),
          .beta = Encode(job.beta, precision)};
}

// The splits run as the items of a batch whose strides step along the depth.
void SplitDepth(GemmArguments& arguments, const GemmJob& job, Index splits) {
  constexpr Index kGrain = 32;  // Whole vectors and cache lines.
  arguments.stage = kStagePartial;
  arguments.split_depth = RoundUp(CeilDiv(arguments.k, splits), kGrain);
  arguments.spacing.item_count = CeilDiv(arguments.k, arguments.split_depth);
  arguments.spacing.a_stride = arguments.split_depth * (job.a.transposed ? 1 : job.a.ld);
  arguments.spacing.b_stride = arguments.split_depth * (job.b.transposed ? job.b.ld : 1);
}

}  // namespace

Status RunGemm(Call& call, const GemmJob& job) {
  const Precision precision = call.precision();
  // Read once: another thread may override the parameters at any time.
  const Blocking b = ChooseBlocking(call);
  if (job.overwritten != Overwritten::kNeither && !CanOverwrite(job, b))
    return GemmThroughCopy(call, job, Index{kScratchCapBytes});
  const Partition parts = PartitionProduct(call.device(), precision, job);
  const bool is_small = parts.splits == 1 && IsSmall(job, b);
  if (!is_small && parts.splits == 1 && IsSkinny(call.device(), precision, job))
    return RunSkinnyGemm(call, job);

  TileKernel kernel = TileKernelOf(call, b);
  kernel.writes_in_place = true;
  kernel.reads_a_in_place = is_small;
  kernel.convolves = job.image != nullptr;
  kernel.repeats = is_small && HasTinyItems(job, precision);
  kernel.takes_table = kernel.repeats || (is_small && job.batch.table != nullptr);
  const Variant variant = Specialise(is_small ? kSmall : kBlocked, precision, kernel);
  GemmArguments arguments = ArgumentsOf(job, precision, parts);
  const Grid grid{.groups = parts.groups};
  if (is_small && !kernel.takes_table)
    return call.Launch(variant, grid, arguments,
                       {job.a.storage.buffer, job.b.storage.buffer, job.c.storage.buffer});
  const auto launch = [&](Memory extra) {
    return call.Launch(variant, grid, arguments,
                       {job.a.storage.buffer, job.b.storage.buffer, job.c.storage.buffer, extra});
  };
  if (parts.splits == 1) return launch(job.batch.TableOr(job.c.storage.buffer));

  SplitDepth(arguments, job, parts.splits);
  const Index sums = arguments.spacing.item_count * job.c.rows() * job.c.cols();
  TRY_ASSIGN(cl_mem partials, call.LeaseScratch(Saturating(sums * ComputedBytes(precision)).value()));
  TRY(launch(partials));
  arguments.stage = kStageMerge;
  return launch(partials);
}

Status RunGroupedGemm(Call& call, GroupedJob& job) {
  const Precision precision = call.precision();
  const Index lanes = call.device().Lanes(precision);
  GroupedArguments arguments{.count = job.count,
                             .work = 0,
                             .a_format = FormatOf(job.a.element),
                             .b_format = FormatOf(job.b.element),
                             .c_format = FormatOf(job.c.element)};
  // Only the balance depends on an item's work, so it is capped to keep the total in range.
  const double most_work = static_cast<double>(kLargestSize) / static_cast<double>(job.count);
  for (GroupedItem& item : job.items()) {
    item.work_before = arguments.work;
    arguments.work +=
        static_cast<Index>(std::min(CostOfProduct(lanes, item.rows, item.cols, item.depth), most_work));
  }
  const size_t table_bytes = job.items().size_bytes();
  TRY_ASSIGN(cl_mem table, call.Upload(std::move(job.table), table_bytes));
  TileKernel kernel = TileKernelOf(call, ChooseBlocking(call));
  kernel.writes_in_place = true;
  kernel.reads_a_in_place = true;
  const Parallelism parallelism = ForProducts(call.device(), precision, static_cast<double>(arguments.work));
  return call.Launch(Specialise(kGrouped, precision, kernel), {.groups = parallelism.groups}, arguments,
                     {job.a.buffer, job.b.buffer, job.c.buffer, table});
}

Status WarmUpGemm(Call& call, const Storage& zeros) {
  const MatrixView one = DenseMatrix(zeros, 0, 1, 1, 1);
  const ImageView image = SinglePixel(zeros);
  GemmJob job{.alpha = 1.0, .a = one, .b = one, .beta = 0.0, .c = one};
  TRY(RunGemm(call, job));
  GemmJob listed = job;
  for (const Index count : {1, 2}) {
    listed.batch = {.count = count, .table = zeros.buffer.AsBuffer()};
    TRY(RunGemm(call, listed));
  }
  job.a = Mirrored(one, Mirror::kSymmetric);
  TRY(RunGemm(call, job));
  TRY(WarmUpSkinnyGemm(call, zeros));
  TRY_ASSIGN(GroupedJob group, IdleGroup(zeros, zeros));
  TRY(RunGroupedGemm(call, group));
  if (IsComplex(call.precision())) return {};
  job.a = one;
  job.image = &image;
  return RunGemm(call, job);
}

}  // namespace clblast::kernels::cpu
