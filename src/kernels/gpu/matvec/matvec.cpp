#include "kernels/gpu/matvec/matvec.hpp"

#include <algorithm>
#include <optional>

#include "kernels/common/encode.hpp"
#include "kernels/gpu/arguments.h"
#include "kernels/gpu/matvec/matvec_mirrored.hpp"
#include "kernels/gpu/set.hpp"
#include "kernels/gpu/support/formats.hpp"
#include "kernels/gpu/support/tasks.hpp"
#include "text/kernels.hpp"

namespace clblast::kernels::gpu {
namespace {

// With `by_floats` it is built for `a_format`, and may take several `vectors` at once.
struct MatvecKernel {
  NAMED_FIELDS(group, cols, form, batched, mixed, by_floats, a_format, vectors);
  static constexpr KernelSource kSource{"matvec", text::gpu_matvec, kFields};
};

// A work-item loads 128 bits from each of `patch_cols` columns before it uses any.
struct MatvecParameters {
  NAMED_FIELDS(group_size, patch_cols);
};

// Work-items that lie along memory: enough for a cache line, and a whole warp.
constexpr Index kLeastItemsDown = 8;
constexpr Index kUsualItemsDown = 32;
// Up to this many patches take a work-item less time than a second launch would.
constexpr Index kMostPatchesUnsplit = 16;
constexpr Index kLeastPatchesPerSplit = 4;
// One group multiplies so many rows in place, in less time than a second launch would take.
constexpr Index kMostRowsInPlace = 128;

MatvecParameters Defaults(const Device& device, Precision precision) {
  return {.group_size = UsualGroup(device), .patch_cols = UsualPatchCols(device, precision)};
}

// With more columns of mirrored halves, Intel's compiler spills.
MatvecParameters MirroredDefaults(const Device& device, Precision precision) {
  MatvecParameters parameters = Defaults(device, precision);
  if (device.architecture == Architecture::kIntelGpu && precision == Precision::kHalf)
    parameters.patch_cols = 2;
  return parameters;
}

void List(const Device& /*device*/, Precision /*precision*/, Candidates& candidates) {
  for (const Index group_size : kGroupSizes) {
    for (const Index cols : {2, 4, 8})
      candidates.Add(MatvecParameters{.group_size = group_size, .patch_cols = cols});
  }
}

const ParameterGroup& GroupOf(Index form) {
  if (form == kMatvecMirrored) return kMatvecMirroredGroup;
  return form == kMatvecTransposed ? kMatvecTransposedGroup : kMatvecGroup;
}

// Whether a work-item has the registers for a whole patch by kMostVectors.
bool HoldsAllVectors(const Device& device) {
  return HasManyRegisters(device) && device.architecture != Architecture::kIntelGpu;
}

// More would not fit a work-item's registers.
Index MostPatchCols(const Call& call, const MatvecKernel& kernel) {
  constexpr Index kMostCols = 16;
  constexpr Index kMostMixedCols = 4;
  constexpr Index kMostColsForVectors = 2;
  if (kernel.vectors > 1 && !HoldsAllVectors(call.device())) return kMostColsForVectors;
  return kernel.mixed ? kMostMixedCols : kMostCols;
}

// All but its sizes.
MatvecKernel KindOfKernel(const Call& call, const MatvecJob& job) {
  MatvecKernel kernel{};
  kernel.form = FormOf(job.a);
  kernel.batched = !job.batch.IsOneItem();
  kernel.mixed = IsMixed(call, job.a.storage.element, job.x.storage.element, job.y.storage.element);
  kernel.vectors = 1;
  if (IsWeightsByFloats(job)) {
    kernel.by_floats = true;
    kernel.a_format = FormatOf(job.a.storage.element);
    // Where outputs lie along memory, a work-item has eight sums for each vector.
    const bool takes_all = kernel.form == kMatvecTransposed || HoldsAllVectors(call.device());
    if (kernel.batched) kernel.vectors = takes_all ? kMostVectors : kMostVectors / 2;
  } else if (call.precision() == Precision::kHalf && (kernel.batched || kernel.mixed)) {
    // One variant serves both, since memory bounds it either way.
    kernel.batched = true;
    kernel.mixed = true;
  }
  return kernel;
}

Result<MatvecKernel> ChooseKernel(Call& call, const MatvecJob& job) {
  MatvecKernel kernel = KindOfKernel(call, job);
  const auto wanted = call.Parameters<MatvecParameters>(GroupOf(kernel.form));
  kernel.cols = PowerOfTwoAtMost(std::min(wanted.patch_cols, MostPatchCols(call, kernel)));
  const Index row_sums = kernel.form == kMatvecTransposed ? 0 : LanesOf(call.precision());
  const Index col_sums = kernel.form == kMatvecPlain ? 0 : kernel.cols;
  const Index local_bytes = (row_sums + col_sums) * ComputedBytes(call.precision());
  return FitKernel(call, DeviceGroup(call.device(), wanted.group_size, local_bytes), [&](Index group) {
    kernel.group = group;
    return kernel;
  });
}

MirroredKernel ForSquares(const MatvecKernel& kernel) {
  return {.group = kernel.group, .cols = kernel.cols, .mixed = kernel.mixed};
}

// The partial sums of one split of each item.
Saturating SplitBytes(const MatvecJob& job, Precision precision) {
  return Saturating(job.a.rows()) * job.batch.count * ComputedBytes(precision);
}

// Chooses how many work-items share a tile, how many outputs it has, and how many splits its sums. All sizes
// but the matrix's are powers of two.
class Planner {
 public:
  Planner(const Call& call, const MatvecJob& job, const MatvecKernel& kernel)
      : job_(job),
        kernel_(kernel),
        precision_(call.precision()),
        lanes_(LanesOf(precision_)),
        most_splits_(
            std::max<Index>(1, static_cast<Index>(kScratchCapBytes / SplitBytes(job, precision_).value()))),
        team_(TeamSize()),
        teams_to_fill_(TeamsToFill(call.device())) {}

  [[nodiscard]] Index team() const { return team_; }
  [[nodiscard]] Index most_splits() const { return most_splits_; }

  [[nodiscard]] Index TileOutputs() const {
    if (job_.in_place && job_.a.rows() <= kMostRowsInPlace) return Runnable(job_.a.rows());
    // Narrower tiles make more groups. If the outputs lie along memory, they also read shorter stretches of
    // it.
    const Index least = IsTransposed() ? kernel_.cols : kLeastItemsDown * lanes_;
    Index outputs = IsTransposed() ? team_ / kUsualItemsDown * kernel_.cols : kUsualItemsDown * lanes_;
    while (outputs > least && Tiles(outputs) < teams_to_fill_) outputs /= 2;
    // Short sums need fewer work-items to share them, even if that leaves the others without outputs.
    const Index sharing_all =
        TeamElements() / PowerOfTwoAtLeast(std::min(Terms(PatchSide()), TeamElements()));
    return Runnable(std::max(std::min(outputs, job_.a.rows()), sharing_all));
  }

  // The terms in each split.
  [[nodiscard]] Index SplitTerms(Index tile_outputs) const {
    const Index round = std::max(TeamElements() / tile_outputs, PatchSide());
    const Index patches = CeilDiv(TileTerms(tile_outputs), round);
    Index splits = CeilDiv(TileTerms(tile_outputs) * tile_outputs, team_ * kMostTaskElementsPerItem);
    // Each work-item has so many loads in flight that a quarter of the groups keep the memory busy.
    if (4 * Tiles(tile_outputs) < teams_to_fill_ && patches > kMostPatchesUnsplit)
      splits =
          std::max(splits, std::min(teams_to_fill_ / Tiles(tile_outputs), patches / kLeastPatchesPerSplit));
    if (job_.alpha == 0.0) splits = 1;
    return CeilDiv(patches, std::min(splits, most_splits_)) * round;
  }

  // For adding up splits, a few for each work-item.
  [[nodiscard]] Index MergingTileOutputs(Index splits) const {
    const Index sharers = std::min(PowerOfTwoAtMost(splits), team_);
    return Runnable(std::min(team_ / sharers * (IsTransposed() ? kernel_.cols : lanes_), job_.a.rows()));
  }

  [[nodiscard]] Index Tiles(Index tile_outputs) const { return CeilDiv(job_.a.rows(), tile_outputs); }

  // A tile's terms are counted from the start of a patch.
  [[nodiscard]] Index TileTerms(Index tile_outputs) const { return Terms(tile_outputs + PatchSide()); }

 private:
  [[nodiscard]] bool IsTransposed() const { return kernel_.form == kMatvecTransposed; }
  [[nodiscard]] Index PatchSide() const { return std::max(lanes_, kernel_.cols); }
  [[nodiscard]] Index TeamElements() const { return team_ * lanes_ * kernel_.cols; }

  // A small item of a batch gets one work-item for each of its patches. If one team cannot take all the
  // vectors, two read the same weights side by side, so that they come from memory once.
  [[nodiscard]] Index TeamSize() const {
    if (job_.batch.count <= kernel_.vectors) return kernel_.group;
    if (kernel_.vectors > 1) return CeilDiv(kernel_.group * kernel_.vectors, kMostVectors);
    const auto covering = [&](Index size) {
      return PowerOfTwoAtLeast(std::clamp(size, PatchSide(), kernel_.group * PatchSide()));
    };
    const Index patches = covering(job_.a.rows()) * covering(Terms(PatchSide())) / (lanes_ * kernel_.cols);
    return std::min(patches, kernel_.group);
  }

  // For each item of the batch.
  [[nodiscard]] Index TeamsToFill(const Device& device) const {
    // Several vectors' sums take so many registers that only this part of the usual work-items is resident.
    constexpr Index kCrowding = 4;
    const Index work_items = ItemsToFill(device) / (kernel_.vectors > 1 ? kCrowding : 1);
    return work_items / (team_ * CeilDiv(job_.batch.count, kernel_.vectors));
  }

  // That so many neighbouring outputs have between them.
  [[nodiscard]] Index Terms(Index outputs) const {
    const Index sides = kernel_.form == kMatvecMirrored ? 2 : 1;
    return std::min(job_.a.cols(), sides * (job_.a.below + job_.a.above) + outputs);
  }

  // A power of two, between one patch's outputs and those of one for each work-item. A mirrored matrix is
  // read in both directions.
  [[nodiscard]] Index Runnable(Index outputs) const {
    const Index row_outputs = IsTransposed() ? kernel_.cols : lanes_;
    const Index col_outputs = kernel_.form == kMatvecPlain ? lanes_ : kernel_.cols;
    return std::min(std::max({PowerOfTwoAtLeast(outputs), row_outputs, col_outputs}),
                    team_ * std::min(row_outputs, col_outputs));
  }

  const MatvecJob& job_;
  MatvecKernel kernel_;
  Precision precision_;
  Index lanes_;
  Index most_splits_;
  Index team_;
  Index teams_to_fill_;
};

}  // namespace

constinit const ParameterGroup kMatvecGroup = MakeGroup<Defaults>("matvec", List, OnMatrix(Exercise::kGemv));
constinit const ParameterGroup kMatvecTransposedGroup =
    MakeGroup<Defaults>("matvec_transposed", List, OnMatrix(Exercise::kGemvTransposed));
constinit const ParameterGroup kMatvecMirroredGroup =
    MakeGroup<MirroredDefaults>("matvec_mirrored", List, OnMatrix(Exercise::kSymv));

bool IsWeightsByFloats(const MatvecJob& job) {
  if (!IsNarrow(job.a.storage.element) || job.x.storage.element != Precision::kSingle) return false;
  const Batch& batch = job.batch;
  const bool shares_weights =
      batch.table == nullptr && (batch.count == 1 || (batch.a_stride == 0 && job.a.IsDense()));
  const bool are_aligned =
      job.x.inc == 1 && (job.x.offset | batch.b_stride) % LanesOf(Precision::kSingle) == 0;
  return job.a.mirror == Mirror::kZeros && shares_weights && are_aligned;
}

Status RunMatvec(Call& call, const MatvecJob& job) {
  TRY_ASSIGN(const MatvecKernel kernel, ChooseKernel(call, job));
  const Planner planner(call, job, kernel);
  const Index tile_outputs = planner.TileOutputs();
  MatvecTasks arguments{.tasks = {},
                        .stage = kStageWhole,
                        .splits = 1,
                        .tile_outputs = tile_outputs,
                        .split_terms = planner.SplitTerms(tile_outputs),
                        .product = ArgumentsOf(job, call.precision()),
                        .tasks_per_tile = {},
                        .team_size = planner.team()};
  const Memory y = job.y.storage.buffer;
  const auto launch = [&](Index tasks_per_tile, Index terms, Memory partials) {
    const Index vectors = arguments.stage == kStageMerge ? 1 : kernel.vectors;
    const Index items_per_group = kernel.group / planner.team() * vectors;
    if (kernel.batched) arguments.tasks_per_tile = DenominatorOf(tasks_per_tile);
    const TaskGrid grid{.down = planner.Tiles(arguments.tile_outputs),
                        .across = tasks_per_tile * CeilDiv(job.batch.count, items_per_group),
                        .task_elements = arguments.tile_outputs * terms * items_per_group,
                        .group_size = kernel.group};
    return LaunchTasks(call, Specialise(call.precision(), kernel), grid, arguments,
                       {job.a.storage.buffer, job.x.storage.buffer, y, partials, job.batch.TableOr(y)});
  };

  TRY_ASSIGN(const std::optional<Squares> squares,
             PlanSquares(call, job, ForSquares(kernel), planner.most_splits()));
  arguments.splits =
      squares ? squares->Splits() : CeilDiv(planner.TileTerms(tile_outputs), arguments.split_terms);
  const bool reads_all_first = planner.Tiles(tile_outputs) == 1;
  // Without partial sums any buffer will do for them, but not a null one.
  if (arguments.splits == 1 && (!job.in_place || reads_all_first)) return launch(1, arguments.split_terms, y);

  TRY_ASSIGN(const Memory partials,
             call.LeaseScratch((SplitBytes(job, call.precision()) * arguments.splits).value()));
  arguments.stage = kStagePartial;
  TRY(squares ? MultiplySquares(call, job, *squares, partials)
              : launch(arguments.splits, arguments.split_terms, partials));
  arguments.stage = kStageMerge;
  arguments.tile_outputs = planner.MergingTileOutputs(arguments.splits);
  return launch(1, arguments.splits, partials);
}

Status WarmUpMirroredMatvecs(Call& call, const Storage& zeros) {
  const MatrixView a = Mirrored(DenseMatrix(zeros, 0, 1, 1, 1), Mirror::kSymmetric);
  for (const Storage& vectors : {zeros, Retyped(zeros, Precision::kSingle)}) {
    const VectorView v{.storage = vectors, .length = 1};
    const MatvecJob job{.alpha = 1.0, .a = a, .x = v, .beta = 0.0, .y = v};
    TRY_ASSIGN(const MatvecKernel kernel, ChooseKernel(call, job));
    TRY(WarmUpSquares(call, job, ForSquares(kernel)));
    if (call.precision() != Precision::kHalf) break;
  }
  return {};
}

}  // namespace clblast::kernels::gpu
