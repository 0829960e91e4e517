// The operations on batches.
#include <optional>
#include <span>
#include <utility>

#include "kernels/common/encode.hpp"
#include "kernels/kernel_set.hpp"
#include "operations/operations.hpp"
#include "operations/overlap/item_copies.hpp"
#include "operations/overlap/occupancy.hpp"
#include "operations/overlap/strided.hpp"
#include "operations/run.hpp"

namespace clblast::operations {
namespace {

Matrices AsRows(const Items<VectorView>& vectors) {
  return {.first = AsRow(vectors.first), .offsets = vectors.offsets, .stride = vectors.stride};
}

// The way back, for rows that may have been copied since.
Items<VectorView> AsVectors(const Matrices& rows, bool run_backwards) {
  VectorView first = Column(Transposed(rows.first), 0);
  if (run_backwards) {
    first.offset += (first.length - 1) * first.inc;
    first.inc = -first.inc;
  }
  return {.first = first, .offsets = rows.offsets, .stride = rows.stride};
}

// Each item is c = alpha a b + beta c. An addition has its x for both factors, and a solve its A.
struct Formula {
  Index count;
  Scalars alpha;
  Matrices a, b;
  Scalars beta;
  Matrices c;

  [[nodiscard]] bool IsIdle(Index item) const { return ChangesNothing(alpha[item], beta[item]); }

  [[nodiscard]] bool AreAlike(Index one, Index other) const {
    const bool reads_alike = a.Offset(one) == a.Offset(other) && b.Offset(one) == b.Offset(other);
    return alpha[one] == alpha[other] && beta[one] == beta[other] && (reads_alike || alpha[one] == 0.0);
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

// What a kernel family's job needs besides its first item's views.
struct Placed {
  Scalar alpha, beta;
  kernels::Batch batch;
};

// Whether an item whose input is its own output, element for element, needs a copy.
enum class InPlace { kNeedsCopy, kIsSafe };

// Brings a batch to the kernels: finds what overlaps, copies such inputs, and makes the table.
class BatchPlan {
 public:
  explicit BatchPlan(Formula& formula) : formula_(formula) {}

  // Two items that write one element. Those that are idle, or repeat another exactly, do not count.
  Result<std::optional<Collision>> FindCollision() {
    const std::optional<Collision> suspects = FindSuspects(formula_.c, formula_.count);
    if (!suspects || !formula_.NeedsTable()) return suspects;
    TRY(ListOutputs());
    outputs_.DropRepeats([&](Index one, Index other) { return formula_.AreAlike(one, other); });
    return operations::FindCollision(outputs_.regions());
  }

  // These make one factor of the formula stand for a copy, if an output may meet it.
  Status SeparateA(Call& call, InPlace in_place = InPlace::kNeedsCopy) {
    return Separate(call, formula_.a, a_offsets_, in_place);
  }
  Status SeparateB(Call& call) { return Separate(call, formula_.b, b_offsets_, InPlace::kNeedsCopy); }

  // The items are the formula's, as the kernel takes them. The count is 0 if all are idle.
  template <typename A, typename B, typename C>
  Result<Placed> Place(Call& call, const Items<A>& a, const Items<B>& b, const Items<C>& c) {
    if (!formula_.NeedsTable()) {
      return Placed{
          .alpha = formula_.alpha.all,
          .beta = formula_.beta.all,
          .batch = {
              .count = formula_.count, .a_stride = a.stride, .b_stride = b.stride, .c_stride = c.stride}};
    }
    using kernels::BatchItem;
    TRY(kernels::Open(call));
    TRY_ASSIGN(HostLease block, TakeHostBlock(Saturating(formula_.count) * sizeof(BatchItem)));
    const std::span<BatchItem> table = block->template As<BatchItem>(static_cast<size_t>(formula_.count));
    Placed placed{.alpha = 1.0, .beta = 0.0, .batch = {.count = 0}};
    Index count = 0;
    outputs_.ForEachItem(formula_.count, [&](Index item) {
      const Scalar alpha = formula_.alpha[item];
      const Scalar beta = formula_.beta[item];
      if (ChangesNothing(alpha, beta)) return;
      table[count++] = {.a_offset = a.Offset(item),
                        .b_offset = b.Offset(item),
                        .c_offset = c.Offset(item),
                        .alpha = kernels::Encode(alpha, call.precision()),
                        .beta = kernels::Encode(beta, call.precision())};
    });
    if (count == 0) return placed;
    placed.batch.count = count;
    TRY_ASSIGN(placed.batch.table,
               call.Upload(std::move(block), static_cast<size_t>(count) * sizeof(BatchItem)));
    return placed;
  }

 private:
  Status ListOutputs() {
    return outputs_.Collect(formula_.count, [&](Index item) -> std::optional<Region> {
      if (formula_.IsIdle(item)) return std::nullopt;
      return RegionOf(formula_.c[item], item);
    });
  }

  // Whether some item may read an element that one writes.
  Result<bool> MayBeOverwritten(const Matrices& inputs, InPlace in_place) {
    const Matrices& outputs = formula_.c;
    if (!AreNear(inputs, outputs, formula_.count)) return false;
    // An input that is its own output meets no other item's, unless that item repeats this one.
    const auto is_safe = [&](Index item) {
      return in_place == InPlace::kIsSafe && Coincide(inputs[item], outputs[item]);
    };
    if (inputs.offsets == nullptr && outputs.offsets == nullptr) {
      if (formula_.OnlyScales() || (is_safe(0) && inputs.stride == outputs.stride)) return false;
      return MayMeet(inputs, outputs, formula_.count);
    }
    TRY(ListOutputs());
    Occupancy written;
    TRY(written.Mark(outputs.first.storage, outputs_.regions()));
    for (Index item = 0; item < formula_.count; ++item) {
      if (formula_.alpha[item] == 0.0 || is_safe(item)) continue;
      if (written.MayMeet(inputs.first.storage, RegionOf(inputs[item]))) return true;
    }
    return false;
  }

  Status Separate(Call& call, Matrices& inputs, OffsetArray& offsets, InPlace in_place) {
    TRY_ASSIGN(const bool is_overwritten, MayBeOverwritten(inputs, in_place));
    if (!is_overwritten) return {};
    return ReplaceItemsByCopy(call, inputs, formula_.count, offsets);
  }

  Formula& formula_;
  RegionList outputs_;
  OffsetArray a_offsets_, b_offsets_;
};

// Outputs that overlap agree if all are only scaled, as long as each is scaled from a copy.
Status ScaleOverlapping(Call& call, const Formula& formula) {
  Matrices old = formula.c;
  OffsetArray offsets;
  if (formula.beta[0] != 0.0) TRY(ReplaceItemsByCopy(call, old, formula.count, offsets));
  return CopyScaledItems(call, formula.count, formula.beta[0], old, formula.c);
}

void Simplify(Formula& formula) {
  for (Scalars* scalars : {&formula.alpha, &formula.beta}) *scalars = Simplified(*scalars, formula.count);
  for (Matrices* items : {&formula.a, &formula.b, &formula.c}) *items = Simplified(*items, formula.count);
  // With no stride and no array, a batch is one item many times over.
  const bool reads_alike = formula.alpha.all == 0.0 || (formula.a.stride == 0 && formula.b.stride == 0);
  if (!formula.NeedsTable() && formula.c.stride == 0 && reads_alike) formula.count = 1;
}

// Refuses outputs that collide. `steps` takes the Call and the BatchPlan, and returns a Status.
template <typename Steps>
Result<Event> RunBatch(const Execution& execution, Formula& formula, Subject output, const Steps& steps) {
  Simplify(formula);
  if (!formula.alpha.each && !formula.beta.each && formula.IsIdle(0)) return RunNothing(execution);
  BatchPlan plan(formula);
  TRY_ASSIGN(const std::optional<Collision> collision, plan.FindCollision());
  if (collision && !formula.OnlyScales()) TRY(RequireNone(collision, output));
  return Run(execution, PrecisionFor(formula.a.first, formula.b.first, formula.c.first),
             [&](Call& call) { return collision ? ScaleOverlapping(call, formula) : steps(call, plan); });
}

// C = beta C for each item.
Result<Event> ScaleBatch(const Execution& execution, Index count, const Scalars& beta, const Matrices& c) {
  return MultiplyBatch(execution, count, {.all = 0.0},
                       {.first = UnreadMatrix(c.first.storage, c.first.rows(), 1)},
                       Matrices{.first = UnreadMatrix(c.first.storage, 1, c.first.cols())}, beta, c);
}

}  // namespace

Result<Event> AddBatch(const Execution& execution, Index count, const Scalars& alpha,
                       const Items<VectorView>& x, const Items<VectorView>& y) {
  if (count == 0 || y.first.length == 0) return RunNothing(execution);
  Formula formula{
      .count = count, .alpha = alpha, .a = AsRows(x), .b = AsRows(x), .beta = {.all = 1.0}, .c = AsRows(y)};
  return RunBatch(execution, formula, {"y", Culprit::kY}, [&](Call& call, BatchPlan& plan) -> Status {
    TRY(plan.SeparateA(call, x.first.inc == y.first.inc ? InPlace::kIsSafe : InPlace::kNeedsCopy));
    const Items<VectorView> xs = AsVectors(formula.a, x.first.inc < 0);
    const Items<VectorView> ys = AsVectors(formula.c, y.first.inc < 0);
    TRY_ASSIGN(const Placed& placed, plan.Place(call, xs, xs, ys));
    if (placed.batch.count == 0) return {};
    return kernels::Map(call, {.operation = kernels::kMapAxpyBatched,
                               .alpha = placed.alpha,
                               .x = &xs.first,
                               .y = &ys.first,
                               .batch = placed.batch});
  });
}

Result<Event> MultiplyBatch(const Execution& execution, Index count, const Scalars& alpha, const Matrices& a,
                            const Matrices& b, const Scalars& beta, const Matrices& c) {
  if (count == 0 || IsEmpty(c.first)) return RunNothing(execution);
  if (a.first.cols() == 0) return ScaleBatch(execution, count, beta, c);
  Formula formula{.count = count, .alpha = alpha, .a = a, .b = b, .beta = beta, .c = c};
  return RunBatch(execution, formula, {"c", Culprit::kC}, [&](Call& call, BatchPlan& plan) -> Status {
    TRY(plan.SeparateA(call));
    TRY(plan.SeparateB(call));
    // The family exchanges the factors of a transposed C, but cannot reach into a table.
    const bool is_exchanged = c.first.transposed && formula.NeedsTable();
    TRY_ASSIGN(const Placed& placed, is_exchanged ? plan.Place(call, formula.b, formula.a, formula.c)
                                                  : plan.Place(call, formula.a, formula.b, formula.c));
    if (placed.batch.count == 0) return {};
    return kernels::Gemm(call, {.alpha = placed.alpha,
                                .a = formula.a.first,
                                .b = formula.b.first,
                                .beta = placed.beta,
                                .c = formula.c.first,
                                .batch = placed.batch});
  });
}

Result<Event> MultiplyBatch(const Execution& execution, Index count, const Scalars& alpha, const Matrices& a,
                            const Items<VectorView>& x, const Scalars& beta, const Items<VectorView>& y) {
  if (count == 0 || y.first.length == 0) return RunNothing(execution);
  if (x.first.length == 0) {
    return MultiplyBatch(execution, count, {.all = 0.0},
                         {.first = UnreadMatrix(y.first.storage, y.first.length, 1)},
                         Items<VectorView>{.first = {.storage = y.first.storage, .length = 1}}, beta, y);
  }
  Formula formula{.count = count, .alpha = alpha, .a = a, .b = AsRows(x), .beta = beta, .c = AsRows(y)};
  return RunBatch(execution, formula, {"y", Culprit::kY}, [&](Call& call, BatchPlan& plan) -> Status {
    TRY(plan.SeparateA(call));
    TRY(plan.SeparateB(call));
    const Items<VectorView> xs = AsVectors(formula.b, x.first.inc < 0);
    const Items<VectorView> ys = AsVectors(formula.c, y.first.inc < 0);
    TRY_ASSIGN(const Placed& placed, plan.Place(call, formula.a, xs, ys));
    if (placed.batch.count == 0) return {};
    return kernels::Matvec(call, {.alpha = placed.alpha,
                                  .a = formula.a.first,
                                  .x = xs.first,
                                  .beta = placed.beta,
                                  .y = ys.first,
                                  .batch = placed.batch});
  });
}

Result<Event> SolveBatch(const Execution& execution, Index count, const Scalars& alpha, const Matrices& a,
                         const Matrices& b) {
  if (count == 0 || IsEmpty(b.first)) return RunNothing(execution);
  Formula formula{.count = count, .alpha = alpha, .a = a, .b = a, .beta = {.all = 0.0}, .c = b};
  if (formula.OnlyScales()) return ScaleBatch(execution, count, formula.beta, b);
  return RunBatch(execution, formula, {"b", Culprit::kB}, [&](Call& call, BatchPlan& plan) -> Status {
    TRY(plan.SeparateA(call));
    TRY_ASSIGN(const Placed& placed, plan.Place(call, formula.a, formula.a, formula.c));
    return kernels::Solve(
        call, {.alpha = placed.alpha, .a = formula.a.first, .x = formula.c.first, .batch = placed.batch});
  });
}

}  // namespace clblast::operations
