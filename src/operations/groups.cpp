// The operation on groups of products.
#include <algorithm>
#include <iterator>
#include <optional>
#include <span>
#include <utility>

#include "kernels/common/encode.hpp"
#include "kernels/families/grouped.hpp"
#include "operations/operations.hpp"
#include "operations/overlap/collisions.hpp"
#include "operations/overlap/item_copies.hpp"
#include "operations/overlap/occupancy.hpp"
#include "operations/run.hpp"

namespace clblast::operations {
namespace {

using kernels::GroupedItem;

// Writes the item as kernels take it, unless it has nothing to do.
bool WriteRow(const Group& group, Index number, GroupedItem& row) {
  const Product item = group[number];
  const Precision element = group.c.storage.element;
  const Scalar alpha = item.depth == 0 ? 0.0 : Rounded(item.alpha, element);
  const Scalar beta = Rounded(item.beta, element);
  if (item.rows == 0 || item.cols == 0 || ChangesNothing(alpha, beta)) return false;
  row.place.alpha = kernels::Encode(alpha, element);
  row.place.beta = kernels::Encode(beta, element);
  row.rows = static_cast<Index>(item.rows);
  row.cols = static_cast<Index>(item.cols);
  row.place.c_offset = group.c.offset + static_cast<Index>(item.c.offset);
  // A lone column's ld may be any number.
  row.c_ld = row.cols == 1 ? row.rows : static_cast<Index>(item.c.ld);
  if (alpha == 0.0) {
    row.depth = row.flags = 0;
    row.place.a_offset = row.place.b_offset = 0;
    row.a_ld = row.b_ld = 0;
    return true;
  }
  row.depth = static_cast<Index>(item.depth);
  row.place.a_offset = group.a.offset + static_cast<Index>(item.a.offset);
  row.place.b_offset = group.b.offset + static_cast<Index>(item.b.offset);
  row.a_ld = static_cast<Index>(std::min(item.a.ld, static_cast<size_t>(group.a.length)));
  row.b_ld = static_cast<Index>(std::min(item.b.ld, static_cast<size_t>(group.b.length)));
  const auto flag = [](bool is_set, Index bit) { return is_set ? bit : 0; };
  row.flags = flag(item.a.transposed, kernels::kATransposed) | flag(item.b.transposed, kernels::kBTransposed);
  if (IsComplex(element))
    row.flags |=
        flag(item.a.conjugated, kernels::kAConjugated) | flag(item.b.conjugated, kernels::kBConjugated);
  return true;
}

Status ListOutputs(const Group& group, RegionList& outputs) {
  return outputs.Collect(group.count, [&](Index item) -> std::optional<Region> {
    GroupedItem row;
    if (!WriteRow(group, item, row)) return std::nullopt;
    return RegionOf(Region{
        .begin = row.place.c_offset, .rows = row.rows, .cols = row.cols, .ld = row.c_ld, .item = item});
  });
}

enum class Factor { kA, kB };

// Where a row of the table has a factor, if it reads any.
std::optional<Region> RegionOf(const GroupedItem& row, Factor factor, Index item) {
  if (row.depth == 0) return std::nullopt;
  const bool is_a = factor == Factor::kA;
  Region stored{.begin = is_a ? row.place.a_offset : row.place.b_offset,
                .rows = is_a ? row.rows : row.depth,
                .cols = is_a ? row.depth : row.cols,
                .ld = is_a ? row.a_ld : row.b_ld,
                .item = item};
  if ((row.flags & (is_a ? kernels::kATransposed : kernels::kBTransposed)) != 0)
    std::swap(stored.rows, stored.cols);
  return operations::RegionOf(stored);
}

void MoveFactor(GroupedItem& row, Factor factor, const Region& copy) {
  Index& offset = factor == Factor::kA ? row.place.a_offset : row.place.b_offset;
  Index& ld = factor == Factor::kA ? row.a_ld : row.b_ld;
  offset = copy.begin;
  if (copy.cols > 1) ld = copy.ld;
}

// Makes the storage and the table stand for a copy of one factor of every item, if an output may meet any.
Status Separate(Call& call, std::span<GroupedItem> table, Factor factor, Storage& storage,
                const Occupancy& written) {
  const auto may_be_overwritten = [&](const GroupedItem& row) {
    const std::optional<Region> input = RegionOf(row, factor, 0);
    return input && written.MayMeet(storage, *input);
  };
  if (std::ranges::none_of(table, may_be_overwritten)) return {};
  RegionList inputs;
  TRY(inputs.Collect(std::ssize(table), [&](Index item) { return RegionOf(table[item], factor, item); }));
  TRY_ASSIGN(storage, CopyRegions(call, storage, inputs.regions()));
  for (const Region& copy : inputs.regions()) MoveFactor(table[copy.item], factor, copy);
  return {};
}

Status SeparateFactors(Call& call, const Group& group, RegionList& outputs, kernels::GroupedJob& job) {
  const auto is_near = [&](const VectorView& factors) {
    return factors.length > 0 && Overlap(AsRow(factors), AsRow(group.c));
  };
  if (!is_near(group.a) && !is_near(group.b)) return {};
  TRY(ListOutputs(group, outputs));
  Occupancy written;
  TRY(written.Mark(job.c, outputs.regions()));
  if (is_near(group.a)) TRY(Separate(call, job.items(), Factor::kA, job.a, written));
  if (is_near(group.b)) TRY(Separate(call, job.items(), Factor::kB, job.b, written));
  return {};
}

}  // namespace

Result<Event> MultiplyGroup(const Execution& execution, const Group& group) {
  if (group.c.length == 0) return RunNothing(execution);
  RegionList outputs;
  if (!group.are_outputs_in_order) {
    TRY(ListOutputs(group, outputs));
    outputs.DropRepeats([&](Index one, Index other) { return group[one] == group[other]; });
    TRY_ASSIGN(const std::optional<Collision> collision, FindCollision(outputs.regions()));
    TRY(RequireNone(collision, {"c", Culprit::kC}));
  }
  // Factors that are all empty have no memory, but a kernel's argument may not be null.
  const auto storage_of = [&](const VectorView& factors) {
    return factors.length > 0 ? factors.storage : group.c.storage;
  };
  return Run(execution, PrecisionFor(group.a, group.b, group.c), [&](Call& call) -> Status {
    TRY_ASSIGN(HostLease block, TakeHostBlock(Saturating(group.count) * sizeof(GroupedItem)));
    const std::span<GroupedItem> table = block->As<GroupedItem>(static_cast<size_t>(group.count));
    Index count = 0;
    outputs.ForEachItem(group.count,
                        [&](Index item) { count += WriteRow(group, item, table[count]) ? 1 : 0; });
    if (count == 0) return {};
    kernels::GroupedJob job{.a = storage_of(group.a),
                            .b = storage_of(group.b),
                            .c = group.c.storage,
                            .table = std::move(block),
                            .count = count};
    TRY(SeparateFactors(call, group, outputs, job));
    return kernels::GroupedGemm(call, std::move(job));
  });
}

}  // namespace clblast::operations
