#include "kernels/families/copy_items.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include "kernels/common/encode.hpp"
#include "kernels/kernel_set.hpp"
#include "text/kernels.hpp"

namespace clblast::kernels {
namespace {

constexpr KernelSource kSource{"copy_items", text::common_copy_items};

constexpr Index kGroupSize = 64;
// PoCL would compile the kernel again for 65,535 work-items or more.
constexpr Index kMostGroups = 1000;
constexpr Index kLeastElementsPerGroup = 2048;

}  // namespace

Status CopyItems(Call& call, CopyItemsJob job) {
  TRY(Open(call));
  Index elements = job.count * job.first.rows * job.first.cols;
  Batch batch{.count = job.count, .a_stride = job.from_stride, .c_stride = job.to_stride};
  if (job.table) {
    const std::span<const CopiedItem> items = job.table->As<CopiedItem>(static_cast<size_t>(job.count));
    elements = items.back().elements_before + items.back().rows * items.back().cols;
    TRY_ASSIGN(batch.table, call.Upload(std::move(job.table), items.size_bytes()));
  }
  const Index groups = std::min(CeilDiv(elements, kLeastElementsPerGroup), kMostGroups);
  const CopyItemsArguments arguments{.elements = elements,
                                     .elements_per_group = CeilDiv(elements, groups),
                                     .format = FormatOf(job.to.element),
                                     .first = job.first,
                                     .batch = Encode(batch),
                                     .factor = Encode(job.factor, call.precision())};
  const Variant variant{.source = &kSource, .precision = call.precision()};
  TRY_ASSIGN(const KernelLimits limits, call.LimitsOf(variant));
  const Index group_size = std::min({kGroupSize, limits.max_group_size, call.device().max_group_size});
  return call.Launch(variant, {.groups = groups, .group_size = group_size}, arguments,
                     {job.from.buffer, job.to.buffer, batch.TableOr(job.from.buffer)});
}

}  // namespace clblast::kernels
