// The operations on batches.
#include "kernels/common/encode.hpp"
#include "kernels/kernel_set.hpp"
#include "routines/batch_overlap.hpp"
#include "routines/copies.hpp"
#include "routines/operations.hpp"
#include "routines/run.hpp"

namespace clblast::routines {
namespace {

const Matrices& AsMatrices(const Matrices& items) { return items; }
Matrices AsMatrices(const Items<VectorView>& items) {
  return {.first = AsRow(items.first), .offsets = items.offsets, .stride = items.stride};
}

// Each item is c = alpha a b + beta c. An addition has its x for both factors.
struct Batch {
  Index count;
  const Scalars& alpha;
  Matrices a, b;
  const Scalars& beta;
  Matrices c;

  [[nodiscard]] bool IsIdle(Index item) const { return alpha[item] == 0.0 && beta[item] == 1.0; }

  [[nodiscard]] bool AreAlike(Index one, Index other) const {
    const bool reads_alike = a.Offset(one) == a.Offset(other) && b.Offset(one) == b.Offset(other);
    return c.Offset(one) == c.Offset(other) && alpha[one] == alpha[other] && beta[one] == beta[other] &&
           (reads_alike || alpha[one] == 0.0);
  }

  // Whether the outputs are only scaled, all by one factor.
  [[nodiscard]] bool OnlyScales() const {
    const Index distinct = alpha.each || beta.each ? count : 1;
    for (Index item = 0; item < distinct; ++item) {
      if (alpha[item] != 0.0 || beta[item] != beta[0]) return false;
    }
    return true;
  }

  [[nodiscard]] bool NeedsTable() const {
    return alpha.each || beta.each || a.offsets != nullptr || b.offsets != nullptr || c.offsets != nullptr;
  }
};

// Tells which items share elements, and builds an index of the outputs only if it must.
class Overlaps {
 public:
  explicit Overlaps(const Batch& batch) : batch_(batch), index_(batch.c, batch.count) {}

  // Whether two items write one element. Those that are idle, or repeat another item exactly, do not count.
  Result<bool> OutputsCollide() {
    if (ArePlainlyApart(batch_.c, batch_.count)) return false;
    if (!batch_.NeedsTable()) return true;
    TRY(Sort());
    may_repeat_ = true;
    bool collide = false;
    ForEachActive([&](Index item, bool is_repeat) {
      if (is_repeat || collide) return;
      const MatrixView output = batch_.c[item];
      Index budget = std::numeric_limits<Index>::max();
      collide = !index_.ForEachNear(output, budget, [&](Index other) {
        return other == item || batch_.IsIdle(other) || batch_.AreAlike(item, other) || !Meets(output, other);
      });
    });
    return collide;
  }

  // Whether some item may read an element that one writes. `is_harmless(item)` says if an item that meets
  // only its own output needs no copy.
  template <typename IsHarmless>
  Result<bool> MayBeOverwritten(const Matrices& inputs, const IsHarmless& is_harmless) {
    if (!AreNear(inputs, batch_.c, batch_.count)) return false;
    // Ample for operands that are interleaved with the outputs. Past it, a copy is cheaper than the search.
    constexpr Index kStepsPerItem = 64;
    constexpr Index kSpareSteps = 1024;
    Index budget = kStepsPerItem * batch_.count + kSpareSteps;
    for (Index item = 0; item < batch_.count; ++item) {
      // An input that is its own output meets no other item's, unless that item repeats this one.
      if (batch_.alpha[item] == 0.0 || is_harmless(item)) continue;
      TRY(Sort());
      const MatrixView input = inputs[item];
      if (!index_.ForEachNear(input, budget,
                              [&](Index other) { return batch_.IsIdle(other) || !Meets(input, other); }))
        return true;
    }
    return false;
  }

  template <typename Visit>
  void ForEachRepeat(const Visit& visit) const {
    if (!may_repeat_) return;
    ForEachActive([&](Index item, bool is_repeat) {
      if (is_repeat) visit(item);
    });
  }

 private:
  Status Sort() {
    if (std::exchange(is_sorted_, true)) return {};
    return index_.Sort();
  }

  [[nodiscard]] bool Meets(const MatrixView& view, Index item) const {
    return Overlap(view, batch_.c[item], StoredBytes(view.storage.element));
  }

  template <typename Visit>
  void ForEachActive(const Visit& visit) const {
    std::optional<Index> previous;
    for (Index position = 0; position < batch_.count; ++position) {
      const Index item = index_[position].item;
      if (batch_.IsIdle(item)) continue;
      visit(item, previous && batch_.AreAlike(*previous, item));
      previous = item;
    }
  }

  const Batch& batch_;
  OutputIndex index_;
  bool is_sorted_ = false;
  bool may_repeat_ = false;
};

// An item laid out without gaps, and the copy into such a layout.
VectorView Tight(const VectorView& view, const Storage& storage) {
  return {.storage = storage, .length = view.length};
}
MatrixView Tight(MatrixView view, const Storage& storage) {
  view.storage = storage;
  view.offset = 0;
  view.ld = std::min(view.ld, view.stored_rows);
  return view;
}

Status CopyItem(Call& call, const VectorView& from, const VectorView& to) {
  return CopyElements(call, from, to);
}
Status CopyItem(Call& call, const MatrixView& from, const MatrixView& to) {
  if (HasGaps(from))
    return kernels::Gather(
        call, {.alpha = 1.0, .a = Conjugated(from, from.conjugated), .b = Conjugated(to, to.conjugated)});
  const auto whole = [](const MatrixView& view) {
    return VectorView{.storage = view.storage, .offset = view.offset, .length = ExtentOf(view)};
  };
  return CopyElements(call, whole(from), whole(to));
}

// Items that lie close together are copied with their gaps, in one launch, and others one by one.
template <typename View>
Status ReplaceItemsByCopy(Call& call, Items<View>& items, Index count) {
  constexpr Index kMostWaste = 4;
  constexpr Index kElementsWorthALaunch = 4096;
  constexpr Index kMostSpareElements = Index{1} << 20;
  const Index item_elements = ExtentOf(AsRow(Tight(items.first, {})));
  const Saturating needed = Saturating(count) * item_elements;
  const size_t spare =
      std::min<size_t>((Saturating(count) * kElementsWorthALaunch).value(), kMostSpareElements);
  const Stretch stretch = StretchOf(AsMatrices(items), count);
  if (static_cast<size_t>(stretch.end - stretch.begin) <= (needed * kMostWaste + spare).value()) {
    TRY_ASSIGN(items.first.storage, CopyStretch(call, items.first.storage, stretch.begin, stretch.end));
    items.first.offset -= stretch.begin;
    return {};
  }
  TRY_ASSIGN(const Storage storage, HoldElements(call, needed));
  const Items<View> copies{.first = Tight(items.first, storage), .stride = item_elements};
  for (Index item = 0; item < count; ++item) TRY(CopyItem(call, items[item], copies[item]));
  items = copies;
  return {};
}

// Copies the host arrays into one table, which goes to the device in one transfer.
template <typename View>
Result<cl_mem> UploadTable(Call& call, const Batch& batch, const Overlaps& overlaps, const Items<View>& a,
                           const Items<View>& b, const Items<View>& c) {
  using kernels::BatchItem;
  const auto encode = [&](Scalar scalar) { return kernels::Encode(scalar, call.precision()); };
  TRY(kernels::Open(call));
  TRY_ASSIGN(HostLease block, TakeHostBlock(Saturating(batch.count) * sizeof(BatchItem)));
  const std::span<BatchItem> table = block->template As<BatchItem>(static_cast<size_t>(batch.count));
  for (Index item = 0; item < batch.count; ++item) {
    table.data()[item] = {.a_offset = a.Offset(item),
                          .b_offset = b.Offset(item),
                          .c_offset = c.Offset(item),
                          .alpha = encode(batch.alpha[item]),
                          .beta = encode(batch.beta[item])};
  }
  overlaps.ForEachRepeat([&](Index item) {
    table.data()[item].alpha = encode(0.0);
    table.data()[item].beta = encode(1.0);
  });
  return call.Upload(std::move(block), table.size_bytes());
}

// Outputs that overlap agree if all are only scaled, as long as each element is scaled once.
Status ScaleOverlapping(Call& call, Index count, Scalar beta, const Matrices& c) {
  Matrices old = c;
  if (beta != 0.0) TRY(ReplaceItemsByCopy(call, old, count));
  for (Index item = 0; item < count; ++item)
    TRY(kernels::Gather(call, {.alpha = beta, .a = old[item], .b = c[item]}));
  return {};
}

// With no stride and no array, a batch is one item many times over.
Index DistinctCount(const Batch& batch) {
  const bool reads_alike = batch.alpha.all == 0.0 || (batch.a.stride == 0 && batch.b.stride == 0);
  return !batch.NeedsTable() && batch.c.stride == 0 && reads_alike ? 1 : batch.count;
}

}  // namespace

Result<Event> AddBatch(const Execution& execution, Index count, const Scalars& alpha, Items<VectorView> x,
                       const Items<VectorView>& y) {
  if (count == 0 || y.first.length == 0 || (!alpha.each && alpha.all == 0.0)) return RunNothing(execution);
  const Scalars one{.all = 1.0};
  Batch batch{.count = count,
              .alpha = alpha,
              .a = AsMatrices(x),
              .b = AsMatrices(x),
              .beta = one,
              .c = AsMatrices(y)};
  batch.count = DistinctCount(batch);
  Overlaps overlaps(batch);
  TRY_ASSIGN(const bool collide, overlaps.OutputsCollide());
  if (collide) return FailOverlap(Culprit::kY);
  const auto is_in_place = [&](Index item) {
    return Coincide(x[item], y[item], StoredBytes(y.first.storage.element));
  };
  TRY_ASSIGN(const bool is_overwritten, overlaps.MayBeOverwritten(batch.a, is_in_place));

  return Run(execution, y.first.storage.element, [&](Call& call) -> Status {
    if (is_overwritten) TRY(ReplaceItemsByCopy(call, x, batch.count));
    TRY_ASSIGN(cl_mem table, UploadTable(call, batch, overlaps, x, x, y));
    return kernels::Map(call, {.operation = kernels::kMapAxpyBatched,
                               .x = &x.first,
                               .y = &y.first,
                               .table = table,
                               .batch_count = batch.count});
  });
}

Result<Event> MultiplyBatch(const Execution& execution, Index count, const Scalars& alpha, Matrices a,
                            Matrices b, const Scalars& beta, const Matrices& c) {
  if (count == 0 || IsEmpty(c.first)) return RunNothing(execution);
  if (a.first.cols() == 0) {
    return MultiplyBatch(execution, count, {.all = 0.0},
                         {.first = UnreadMatrix(c.first.storage, c.first.rows(), 1)},
                         {.first = UnreadMatrix(c.first.storage, 1, c.first.cols())}, beta, c);
  }
  Batch batch{.count = count, .alpha = alpha, .a = a, .b = b, .beta = beta, .c = c};
  if (!alpha.each && !beta.each && batch.IsIdle(0)) return RunNothing(execution);
  batch.count = DistinctCount(batch);
  const Precision element = c.first.storage.element;
  Overlaps overlaps(batch);
  TRY_ASSIGN(const bool collide, overlaps.OutputsCollide());
  if (collide && !batch.OnlyScales()) return FailOverlap(Culprit::kC);
  if (collide)
    return Run(execution, element,
               [&](Call& call) { return ScaleOverlapping(call, batch.count, beta[0], c); });
  const auto never = [](Index /*item*/) { return false; };
  TRY_ASSIGN(const bool a_is_overwritten, overlaps.MayBeOverwritten(a, never));
  TRY_ASSIGN(const bool b_is_overwritten, overlaps.MayBeOverwritten(b, never));

  return Run(execution, element, [&](Call& call) -> Status {
    if (a_is_overwritten) TRY(ReplaceItemsByCopy(call, a, batch.count));
    if (b_is_overwritten) TRY(ReplaceItemsByCopy(call, b, batch.count));
    kernels::GemmJob job{
        .alpha = alpha.all,
        .a = a.first,
        .b = b.first,
        .beta = beta.all,
        .c = c.first,
        .batch = {.count = batch.count, .a_stride = a.stride, .b_stride = b.stride, .c_stride = c.stride}};
    if (batch.NeedsTable()) {
      const bool is_exchanged = c.first.transposed;
      TRY_ASSIGN(job.batch.table,
                 UploadTable(call, batch, overlaps, is_exchanged ? b : a, is_exchanged ? a : b, c));
      job.alpha = 1.0;
      job.beta = 0.0;
    }
    return kernels::Gemm(call, job);
  });
}

}  // namespace clblast::routines
