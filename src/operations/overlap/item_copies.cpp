#include "operations/overlap/item_copies.hpp"

#include <algorithm>
#include <optional>
#include <span>
#include <utility>

#include "kernels/families/copy_items.hpp"
#include "operations/overlap/copies.hpp"

namespace clblast::operations {
namespace {

using kernels::CopiedItem;

// Items that lie close together are copied with their gaps, which is quicker than picking them out.
bool AreClose(Interval hull, Saturating elements) {
  constexpr Index kMostWaste = 2;
  return static_cast<size_t>(hull.end - hull.begin) <= (elements * kMostWaste).value();
}

CopiedItem CopiedItemOf(const Region& from, const Region& to, Index elements_before) {
  return {.from_offset = from.begin,
          .from_ld = from.ld,
          .to_offset = to.begin,
          .to_ld = to.ld,
          .rows = from.rows,
          .cols = from.cols,
          .elements_before = elements_before};
}

Region WithoutGaps(Region region, Index begin) {
  region.begin = begin;
  region.ld = region.rows;
  return region;
}

Status ReplaceStridedByCopy(Call& call, Matrices& items, Index count) {
  const Index distinct = items.stride == 0 ? 1 : count;
  const Region first = RegionOf(items.first);
  const Saturating elements = Saturating(distinct) * first.size();
  const Interval hull = HullOf(items, distinct);
  if (AreClose(hull, elements)) {
    TRY_ASSIGN(items.first.storage, CopyInterval(call, items.first.storage, hull));
    items.first.offset = 0;
    return {};
  }
  Matrices copies{.first = items.first, .stride = distinct == 1 ? 0 : first.size()};
  TRY_ASSIGN(copies.first.storage, HoldElements(call, items.first.storage.element, elements));
  copies.first.offset = 0;
  if (first.cols > 1) copies.first.ld = first.rows;
  TRY(CopyScaledItems(call, distinct, 1.0, items, copies));
  items = copies;
  return {};
}

}  // namespace

Result<Storage> CopyRegions(Call& call, const Storage& storage, std::span<Region> regions) {
  Interval hull{.begin = regions.front().begin, .end = 0};
  Saturating elements = 0;
  for (size_t i = 0; i < regions.size(); ++i) {
    hull.end = std::max(hull.end, regions[i].end());
    if (i == 0 || !regions[i].Coincides(regions[i - 1])) elements = elements + regions[i].size();
  }
  if (AreClose(hull, elements)) {
    for (Region& region : regions) region.begin -= hull.begin;
    return CopyInterval(call, storage, hull);
  }

  TRY_ASSIGN(const Storage copy, HoldElements(call, storage.element, elements));
  TRY_ASSIGN(HostLease table, TakeHostBlock(Saturating(regions.size()) * sizeof(CopiedItem)));
  const std::span<CopiedItem> rows = table->As<CopiedItem>(regions.size());
  Index count = 0;
  Index copied = 0;
  std::optional<Region> previous;
  for (Region& region : regions) {
    if (!previous || !region.Coincides(*previous)) {
      rows[count++] = CopiedItemOf(region, WithoutGaps(region, copied), copied);
      copied += region.size();
    }
    previous = region;
    region = WithoutGaps(region, copied - region.size());
  }
  TRY(kernels::CopyItems(call, {.from = storage, .to = copy, .count = count, .table = std::move(table)}));
  return copy;
}

Status ReplaceItemsByCopy(Call& call, Matrices& items, Index count, OffsetArray& offsets) {
  if (items.offsets == nullptr) return ReplaceStridedByCopy(call, items, count);
  RegionList list;
  TRY(list.Collect(count, [&](Index item) { return RegionOf(items[item], item); }));
  TRY_ASSIGN(const std::span<size_t> moved, offsets.Take(static_cast<size_t>(count)));
  TRY_ASSIGN(items.first.storage, CopyRegions(call, items.first.storage, list.regions()));
  for (const Region& region : list.regions()) moved[region.item] = static_cast<size_t>(region.begin);
  if (const Region& any = list.regions().front(); any.cols > 1) items.first.ld = any.ld;
  items.first.offset = 0;
  items.offsets = moved.data();
  return {};
}

Status CopyScaledItems(Call& call, Index count, Scalar factor, const Matrices& from, const Matrices& to) {
  // If either has gaps, both go column by column.
  const bool has_gaps = RegionOf(from.first).cols > 1 || RegionOf(to.first).cols > 1;
  const auto region = [&](const Matrices& items, Index item) -> Region {
    const MatrixView view = items[item];
    if (!has_gaps) return RegionOf(view);
    return {.begin = view.offset,
            .rows = view.stored_rows,
            .cols = view.stored_cols,
            .ld = view.ld,
            .item = item};
  };
  const auto row = [&](Index item) {
    return CopiedItemOf(region(from, item), region(to, item), item * region(from, 0).size());
  };
  kernels::CopyItemsJob job{.from = from.first.storage,
                            .to = to.first.storage,
                            .count = count,
                            .factor = factor,
                            .first = row(0),
                            .from_stride = from.stride,
                            .to_stride = to.stride};
  if (from.offsets != nullptr || to.offsets != nullptr) {
    TRY_ASSIGN(job.table, TakeHostBlock(Saturating(count) * sizeof(CopiedItem)));
    const std::span<CopiedItem> rows = job.table->As<CopiedItem>(static_cast<size_t>(count));
    for (Index item = 0; item < count; ++item) rows[item] = row(item);
  }
  return kernels::CopyItems(call, std::move(job));
}

}  // namespace clblast::operations
