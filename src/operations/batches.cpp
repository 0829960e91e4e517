// The operations on batches.
#include "kernels/common/encode.hpp"
#include "kernels/kernel_set.hpp"
#include "operations/batch_overlap.hpp"
#include "operations/copies.hpp"
#include "operations/operations.hpp"
#include "operations/run.hpp"

namespace clblast::operations {
namespace {

const Matrices& AsMatrices(const Matrices& items) { return items; }
Matrices AsMatrices(const Items<VectorView>& items) {
  return {.first = AsRow(items.first), .offsets = items.offsets, .stride = items.stride};
}

// Each item is c = alpha a b + beta c. An addition has its x for both factors, and a solve its A.
struct Batch {
  Index count;
  const Scalars& alpha;
  Matrices a, b;
  const Scalars& beta;
  Matrices c;

  [[nodiscard]] bool IsIdle(Index item) const { return ChangesNothing(alpha[item], beta[item]); }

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

  // Two items that write one element. Those that are idle, or repeat another item exactly, do not count.
  Result<std::optional<Collision>> FindCollision() {
    const std::optional<Collision> suspects = FindSuspects(batch_.c, batch_.count);
    if (!suspects || !batch_.NeedsTable()) return suspects;
    TRY(Sort());
    may_repeat_ = true;
    std::optional<Collision> collision;
    ForEachActive([&](Index item, bool is_repeat) {
      if (is_repeat || collision) return;
      const MatrixView output = batch_.c[item];
      Index budget = std::numeric_limits<Index>::max();
      index_.ForEachNear(output, budget, [&](Index other) {
        if (other != item && !batch_.IsIdle(other) && !batch_.AreAlike(item, other) && Meets(output, other))
          collision = {.one = item, .other = other};
        return !collision;
      });
    });
    return collision;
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

  [[nodiscard]] bool Meets(const MatrixView& view, Index item) const { return Overlap(view, batch_.c[item]); }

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
  if (HasGaps(from)) return CopyStored(call, from, to);
  const auto whole = [](const MatrixView& view) {
    return VectorView{.storage = view.storage, .offset = view.offset, .length = ExtentOf(view)};
  };
  return CopyElements(call, whole(from), whole(to));
}

template <typename View>
Status ReplaceItemsByCopy(Call& call, Items<View>& items, Index count) {
  const Index item_elements = ExtentOf(AsRow(Tight(items.first, {})));
  const Saturating needed = Saturating(count) * item_elements;
  const Stretch stretch = StretchOf(AsMatrices(items), count);
  if (AreWorthOneCopy(count, needed, stretch.end - stretch.begin)) {
    TRY_ASSIGN(items.first.storage, CopyStretch(call, items.first.storage, stretch.begin, stretch.end));
    items.first.offset -= stretch.begin;
    return {};
  }
  TRY_ASSIGN(const Storage storage, HoldElements(call, items.first.storage.element, needed));
  const Items<View> copies{.first = Tight(items.first, storage), .stride = item_elements};
  for (Index item = 0; item < count; ++item) TRY(CopyItem(call, items[item], copies[item]));
  items = copies;
  return {};
}

// Makes the inputs stand for a copy, if an output may meet them.
template <typename View>
Status SeparateItems(Call& call, const Batch& batch, Overlaps& overlaps, Items<View>& inputs) {
  const auto never = [](Index /*item*/) { return false; };
  TRY_ASSIGN(const bool is_overwritten, overlaps.MayBeOverwritten(AsMatrices(inputs), never));
  if (!is_overwritten) return {};
  return ReplaceItemsByCopy(call, inputs, batch.count);
}

// Copies the host arrays into one table, which goes to the device in one transfer. Items that are idle or
// repeat another are left out, so the count may be 0.
template <typename A, typename B, typename C>
Result<kernels::Batch> UploadTable(Call& call, const Batch& batch, const Overlaps& overlaps,
                                   const Items<A>& a, const Items<B>& b, const Items<C>& c) {
  using kernels::BatchItem;
  constexpr Index kLeftOut = -1;
  TRY(kernels::Open(call));
  TRY_ASSIGN(HostLease block, TakeHostBlock(Saturating(batch.count) * sizeof(BatchItem)));
  BatchItem* const table = block->template As<BatchItem>(static_cast<size_t>(batch.count)).data();
  bool leaves_out = false;
  const auto leave_out = [&](Index item) {
    table[item].c_offset = kLeftOut;
    leaves_out = true;
  };
  for (Index item = 0; item < batch.count; ++item) {
    const Scalar alpha = batch.alpha[item];
    const Scalar beta = batch.beta[item];
    table[item] = {.a_offset = a.Offset(item),
                   .b_offset = b.Offset(item),
                   .c_offset = c.Offset(item),
                   .alpha = kernels::Encode(alpha, call.precision()),
                   .beta = kernels::Encode(beta, call.precision())};
    if (ChangesNothing(alpha, beta)) leave_out(item);
  }
  overlaps.ForEachRepeat(leave_out);
  const auto is_left_out = [](const BatchItem& item) { return item.c_offset == kLeftOut; };
  const Index count =
      leaves_out ? std::remove_if(table, table + batch.count, is_left_out) - table : batch.count;
  if (count == 0) return kernels::Batch{.count = 0};
  TRY_ASSIGN(cl_mem uploaded, call.Upload(std::move(block), static_cast<size_t>(count) * sizeof(BatchItem)));
  return kernels::Batch{.count = count, .table = uploaded};
}

// What a job needs besides its first item's views.
struct Placed {
  Scalar alpha, beta;
  kernels::Batch batch;
};

enum class Factors { kInOrder, kExchanged };

template <typename A, typename B, typename C>
Result<Placed> Place(Call& call, const Batch& batch, const Overlaps& overlaps, const Items<A>& a,
                     const Items<B>& b, const Items<C>& c, Factors in_table = Factors::kInOrder) {
  if (!batch.NeedsTable()) {
    return Placed{
        .alpha = batch.alpha.all,
        .beta = batch.beta.all,
        .batch = {.count = batch.count, .a_stride = a.stride, .b_stride = b.stride, .c_stride = c.stride}};
  }
  TRY_ASSIGN(const kernels::Batch& table, in_table == Factors::kExchanged
                                              ? UploadTable(call, batch, overlaps, b, a, c)
                                              : UploadTable(call, batch, overlaps, a, b, c));
  return Placed{.alpha = 1.0, .beta = 0.0, .batch = table};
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

// Refuses outputs that collide. `steps` takes the Call and the Overlaps, and returns a Status.
template <typename Steps>
Result<Event> RunBatch(const Execution& execution, Batch& batch, Culprit output, const char* output_name,
                       const Steps& steps) {
  if (!batch.alpha.each && !batch.beta.each && batch.IsIdle(0)) return RunNothing(execution);
  batch.count = DistinctCount(batch);
  Overlaps overlaps(batch);
  TRY_ASSIGN(const std::optional<Collision> collision, overlaps.FindCollision());
  if (collision && !batch.OnlyScales()) return FailOverlap(output, output_name, *collision);
  return Run(execution, PrecisionFor(batch.a.first, batch.b.first, batch.c.first), [&](Call& call) {
    return collision ? ScaleOverlapping(call, batch.count, batch.beta[0], batch.c) : steps(call, overlaps);
  });
}

template <typename... Arguments>
void Simplify(Index count, Arguments&... arguments) {
  ((arguments = Simplified(arguments, count)), ...);
}

// C = beta C for each item.
Result<Event> ScaleBatch(const Execution& execution, Index count, const Scalars& beta, const Matrices& c) {
  return MultiplyBatch(execution, count, {.all = 0.0},
                       {.first = UnreadMatrix(c.first.storage, c.first.rows(), 1)},
                       Matrices{.first = UnreadMatrix(c.first.storage, 1, c.first.cols())}, beta, c);
}

}  // namespace

Result<Event> AddBatch(const Execution& execution, Index count, const Scalars& alpha, Items<VectorView> x,
                       const Items<VectorView>& y) {
  if (count == 0 || y.first.length == 0) return RunNothing(execution);
  const Scalars one{.all = 1.0};
  Batch batch{.count = count,
              .alpha = alpha,
              .a = AsMatrices(x),
              .b = AsMatrices(x),
              .beta = one,
              .c = AsMatrices(y)};
  return RunBatch(execution, batch, Culprit::kY, "y", [&](Call& call, Overlaps& overlaps) -> Status {
    const auto is_in_place = [&](Index item) { return Coincide(x[item], y[item]); };
    TRY_ASSIGN(const bool is_overwritten, overlaps.MayBeOverwritten(batch.a, is_in_place));
    if (is_overwritten) TRY(ReplaceItemsByCopy(call, x, batch.count));
    TRY_ASSIGN(const kernels::Batch& items, UploadTable(call, batch, overlaps, x, x, y));
    if (items.count == 0) return {};
    return kernels::Map(call, {.operation = kernels::kMapAxpyBatched,
                               .x = &x.first,
                               .y = &y.first,
                               .table = items.table,
                               .batch_count = items.count});
  });
}

Result<Event> MultiplyBatch(const Execution& execution, Index count, Scalars alpha, Matrices a, Matrices b,
                            Scalars beta, Matrices c) {
  if (count == 0 || IsEmpty(c.first)) return RunNothing(execution);
  if (a.first.cols() == 0) return ScaleBatch(execution, count, beta, c);
  Simplify(count, alpha, a, b, beta, c);
  Batch batch{.count = count, .alpha = alpha, .a = a, .b = b, .beta = beta, .c = c};
  return RunBatch(execution, batch, Culprit::kC, "c", [&](Call& call, Overlaps& overlaps) -> Status {
    TRY(SeparateItems(call, batch, overlaps, a));
    TRY(SeparateItems(call, batch, overlaps, b));
    TRY_ASSIGN(const Placed& placed, Place(call, batch, overlaps, a, b, c,
                                           c.first.transposed ? Factors::kExchanged : Factors::kInOrder));
    if (placed.batch.count == 0) return {};
    return kernels::Gemm(call, {.alpha = placed.alpha,
                                .a = a.first,
                                .b = b.first,
                                .beta = placed.beta,
                                .c = c.first,
                                .batch = placed.batch});
  });
}

Result<Event> MultiplyBatch(const Execution& execution, Index count, Scalars alpha, Matrices a,
                            Items<VectorView> x, Scalars beta, Items<VectorView> y) {
  if (count == 0 || y.first.length == 0) return RunNothing(execution);
  if (x.first.length == 0) {
    return MultiplyBatch(execution, count, {.all = 0.0},
                         {.first = UnreadMatrix(y.first.storage, y.first.length, 1)},
                         Items<VectorView>{.first = {.storage = y.first.storage, .length = 1}}, beta, y);
  }
  Simplify(count, alpha, a, x, beta, y);
  Batch batch{.count = count, .alpha = alpha, .a = a, .b = AsMatrices(x), .beta = beta, .c = AsMatrices(y)};
  return RunBatch(execution, batch, Culprit::kY, "y", [&](Call& call, Overlaps& overlaps) -> Status {
    TRY(SeparateItems(call, batch, overlaps, a));
    TRY(SeparateItems(call, batch, overlaps, x));
    TRY_ASSIGN(const Placed& placed, Place(call, batch, overlaps, a, x, y));
    if (placed.batch.count == 0) return {};
    return kernels::Matvec(call, {.alpha = placed.alpha,
                                  .a = a.first,
                                  .x = x.first,
                                  .beta = placed.beta,
                                  .y = y.first,
                                  .batch = placed.batch});
  });
}

Result<Event> SolveBatch(const Execution& execution, Index count, Scalars alpha, Matrices a, Matrices b) {
  if (count == 0 || IsEmpty(b.first)) return RunNothing(execution);
  Simplify(count, alpha, a, b);
  if (!alpha.each && alpha.all == 0.0) return ScaleBatch(execution, count, {.all = 0.0}, b);
  const Scalars zero{.all = 0.0};
  Batch batch{.count = count, .alpha = alpha, .a = a, .b = a, .beta = zero, .c = b};
  return RunBatch(execution, batch, Culprit::kB, "b", [&](Call& call, Overlaps& overlaps) -> Status {
    TRY(SeparateItems(call, batch, overlaps, a));
    TRY_ASSIGN(const Placed& placed, Place(call, batch, overlaps, a, a, b));
    return kernels::Solve(call, {.alpha = placed.alpha, .a = a.first, .x = b.first, .batch = placed.batch});
  });
}

}  // namespace clblast::operations
