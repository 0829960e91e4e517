// The operation on groups of products.
#include "kernels/common/encode.hpp"
#include "kernels/families/grouped.hpp"
#include "operations/copies.hpp"
#include "operations/group_overlap.hpp"
#include "operations/operations.hpp"

namespace clblast::operations {
namespace {

using kernels::GroupedItem;

// The group as kernels take it. One that is row-major becomes column-major by C^T = B^T A^T.
class TableWriter {
 public:
  explicit TableWriter(const Group& group)
      : group_(group),
        a_(group.is_row_major ? group.b : group.a),
        b_(group.is_row_major ? group.a : group.b),
        element_(group.c.storage.element) {}

  [[nodiscard]] const VectorView& a() const { return a_; }
  [[nodiscard]] const VectorView& b() const { return b_; }

  // Fills in the first rows of the table, and says how many. Items that have nothing to do get none.
  [[nodiscard]] size_t WriteTable(GroupedItem* table) const {
    size_t count = 0;
    for (const clblast_expected_product_item& item : group_.items) count += Write(item, table[count]) ? 1 : 0;
    return count;
  }

  // Likewise.
  [[nodiscard]] size_t WriteOutputs(Patch* patches) const {
    size_t count = 0;
    for (size_t item = 0; item < group_.items.size(); ++item) {
      GroupedItem row;
      if (!Write(group_.items[item], row)) continue;
      patches[count++] = {.begin = row.place.c_offset,
                          .ld = row.c_ld,
                          .rows = row.rows,
                          .cols = row.cols,
                          .item = static_cast<Index>(item)};
    }
    return count;
  }

 private:
  [[gnu::always_inline]] bool Write(const clblast_expected_product_item& item, GroupedItem& row) const {
    const Scalar alpha = item.k == 0 ? 0.0 : Rounded({item.alpha.re, item.alpha.im}, element_);
    const Scalar beta = Rounded({item.beta.re, item.beta.im}, element_);
    if (item.m == 0 || item.n == 0 || ChangesNothing(alpha, beta)) return false;
    const bool is_row_major = group_.is_row_major;
    row.place.alpha = kernels::Encode(alpha, element_);
    row.place.beta = kernels::Encode(beta, element_);
    row.rows = static_cast<Index>(is_row_major ? item.n : item.m);
    row.cols = static_cast<Index>(is_row_major ? item.m : item.n);
    row.place.c_offset = group_.c.offset + static_cast<Index>(item.c_offset);
    // A lone column's ld may be any number.
    row.c_ld = row.cols == 1 ? row.rows : static_cast<Index>(item.c_ld);
    if (alpha == 0.0) {
      row.depth = row.flags = 0;
      row.place.a_offset = row.place.b_offset = 0;
      row.a_ld = row.b_ld = 0;
      return true;
    }
    const clblast_expected_factor& a = is_row_major ? item.b : item.a;
    const clblast_expected_factor& b = is_row_major ? item.a : item.b;
    row.depth = static_cast<Index>(item.k);
    row.place.a_offset = a_.offset + static_cast<Index>(a.offset);
    row.place.b_offset = b_.offset + static_cast<Index>(b.offset);
    row.a_ld = static_cast<Index>(std::min(a.ld, static_cast<size_t>(a_.length)));
    row.b_ld = static_cast<Index>(std::min(b.ld, static_cast<size_t>(b_.length)));
    const auto flag = [](int is_set, Index bit) { return is_set != 0 ? bit : 0; };
    row.flags = flag(a.transposed, kernels::kATransposed) | flag(b.transposed, kernels::kBTransposed);
    if (IsComplex(element_))
      row.flags |= flag(a.conjugated, kernels::kAConjugated) | flag(b.conjugated, kernels::kBConjugated);
    return true;
  }

  const Group& group_;
  const VectorView& a_;
  const VectorView& b_;
  Precision element_;
};

using PatchRoom = HostArray<Patch, kMostPatchesInPlace>;

Result<std::span<Patch>> SortedOutputs(const Group& group, PatchRoom& room) {
  TRY_ASSIGN(const std::span<Patch> all, room.Take(group.items.size()));
  const std::span<Patch> patches = all.first(TableWriter(group).WriteOutputs(all.data()));
  SortByBegin(patches);
  return patches;
}

Status RequireOutputsApart(const Group& group) {
  PatchRoom room;
  TRY_ASSIGN(const std::span<Patch> outputs, SortedOutputs(group, room));
  TRY_ASSIGN(const std::optional<Collision> collision, FindCollision(outputs));
  if (collision) return FailOverlap(Culprit::kC, "c", *collision);
  return {};
}

// Where a row of the table has one of its factors.
struct Factor {
  Index kernels::BatchItem::*offset;
  Index GroupedItem::*ld;
  Index GroupedItem::*rows;
  Index GroupedItem::*cols;
  Index transposed_flag;

  [[nodiscard]] MatrixView StoredIn(const Storage& storage, const GroupedItem& row) const {
    const bool is_across = (row.flags & transposed_flag) != 0;
    return DenseMatrix(storage, row.place.*offset, row.*(is_across ? cols : rows),
                       row.*(is_across ? rows : cols), row.*ld);
  }
};

constexpr Factor kLeft{.offset = &kernels::BatchItem::a_offset,
                       .ld = &GroupedItem::a_ld,
                       .rows = &GroupedItem::rows,
                       .cols = &GroupedItem::depth,
                       .transposed_flag = kernels::kATransposed};
constexpr Factor kRight{.offset = &kernels::BatchItem::b_offset,
                        .ld = &GroupedItem::b_ld,
                        .rows = &GroupedItem::depth,
                        .cols = &GroupedItem::cols,
                        .transposed_flag = kernels::kBTransposed};

Stretch StretchOf(const MatrixView& view) {
  return {.begin = view.offset, .end = view.offset + ExtentOf(view)};
}

// Whether a factor reaches between the first and last element of an output. Where they only interleave, a
// copy costs less than finding that out.
bool MayBeOverwritten(const kernels::GroupedJob& job, const Factor& factor, const Storage& storage,
                      std::span<const Stretch> outputs) {
  const auto end_byte = [&](Stretch output) { return BytesOf(job.c, output).end; };
  auto next = outputs.begin();  // The first output that ends after the factor begins.
  for (const GroupedItem& row : job.items()) {
    if (row.depth == 0) continue;
    const ByteRange bytes = BytesOf(storage, StretchOf(factor.StoredIn(storage, row)));
    // Factors that lie in order move on by one output, or by none.
    const auto is_before = [&](auto output) {
      return output != outputs.end() && end_byte(*output) <= bytes.begin;
    };
    if (is_before(next)) ++next;
    if (is_before(next) || (next != outputs.begin() && !is_before(next - 1)))
      next = std::ranges::upper_bound(outputs, bytes.begin, {}, end_byte);
    if (next != outputs.end() && BytesOf(job.c, *next).begin < bytes.end) return true;
  }
  return false;
}

// Makes the storage and the table stand for a copy of one factor of every item.
Status ReplaceFactorsByCopy(Call& call, std::span<GroupedItem> table, const Factor& factor,
                            Storage& storage) {
  Stretch all{.begin = std::numeric_limits<Index>::max(), .end = 0};
  Saturating needed = 0;
  for (const GroupedItem& row : table) {
    if (row.depth == 0) continue;
    const MatrixView stored = factor.StoredIn(storage, row);
    all = {.begin = std::min(all.begin, stored.offset), .end = std::max(all.end, StretchOf(stored).end)};
    needed = needed + stored.rows() * stored.cols();
  }
  if (AreWorthOneCopy(std::ssize(table), needed, all.end - all.begin)) {
    TRY_ASSIGN(storage, CopyStretch(call, storage, all.begin, all.end));
    for (GroupedItem& row : table) row.place.*factor.offset -= row.depth == 0 ? 0 : all.begin;
    return {};
  }
  TRY_ASSIGN(const Storage copies, HoldElements(call, storage.element, needed));
  Index offset = 0;
  for (GroupedItem& row : table) {
    if (row.depth == 0) continue;
    const MatrixView stored = factor.StoredIn(storage, row);
    row.place.*factor.offset = offset;
    row.*factor.ld = stored.rows();
    TRY(CopyStored(call, stored, factor.StoredIn(copies, row)));
    offset += stored.rows() * stored.cols();
  }
  storage = copies;
  return {};
}

bool AreNear(const VectorView& factors, const VectorView& outputs) {
  return factors.length > 0 && Overlap(AsRow(factors), AsRow(outputs));
}

Status SeparateFactors(Call& call, const Group& group, kernels::GroupedJob& job) {
  PatchRoom patch_room;
  TRY_ASSIGN(const std::span<Patch> patches, SortedOutputs(group, patch_room));
  HostArray<Stretch, kMostPatchesInPlace> stretch_room;
  TRY_ASSIGN(const std::span<Stretch> room, stretch_room.Take(patches.size()));
  const std::span<const Stretch> outputs = JoinStretches(patches, room);
  const auto separate = [&](const Factor& factor, Storage& storage) -> Status {
    if (storage.allocation != job.c.allocation || !MayBeOverwritten(job, factor, storage, outputs)) return {};
    return ReplaceFactorsByCopy(call, job.items(), factor, storage);
  };
  TRY(separate(kLeft, job.a));
  return separate(kRight, job.b);
}

}  // namespace

Result<Event> MultiplyGroup(const Execution& execution, const Group& group) {
  if (group.c.length == 0) return RunNothing(execution);
  if (!group.are_outputs_in_order) TRY(RequireOutputsApart(group));
  const TableWriter writer(group);
  // Factors that are all empty have no memory, but a kernel's argument may not be null.
  const auto storage_of = [&](const VectorView& factors) {
    return factors.length > 0 ? factors.storage : group.c.storage;
  };
  return Run(execution, PrecisionFor(group.a, group.b, group.c), [&](Call& call) -> Status {
    TRY_ASSIGN(HostLease table, TakeHostBlock(Saturating(group.items.size()) * sizeof(GroupedItem)));
    const size_t count = writer.WriteTable(table->As<GroupedItem>(group.items.size()).data());
    if (count == 0) return {};
    kernels::GroupedJob job{.a = storage_of(writer.a()),
                            .b = storage_of(writer.b()),
                            .c = group.c.storage,
                            .table = std::move(table),
                            .count = static_cast<Index>(count)};
    if (AreNear(group.a, group.c) || AreNear(group.b, group.c)) TRY(SeparateFactors(call, group, job));
    return kernels::GroupedGemm(call, std::move(job));
  });
}

}  // namespace clblast::operations
