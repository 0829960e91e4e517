#include "kernels/gpu/set.hpp"
#include "kernels/gpu/tasks.hpp"
#include "text/kernels.hpp"

namespace clblast::kernels::gpu {
namespace {

struct MatvecKernel {
  NAMED_FIELDS(group, cols, form);
  static constexpr KernelSource kSource{"matvec", text::gpu_matvec, kFields};
};

// A work-item loads 128 bits from each of `patch_cols` columns before it uses any.
struct MatvecParameters {
  NAMED_FIELDS(group_size, patch_cols);
};

// More would not fit a work-item's registers.
constexpr Index kMostPatchCols = 16;
// Work-items that lie along memory: enough for a cache line, and a whole warp.
constexpr Index kLeastItemsDown = 8;
constexpr Index kUsualItemsDown = 32;
// Up to this many patches take a work-item less time than a second launch would.
constexpr Index kMostPatchesUnsliced = 16;
constexpr Index kLeastPatchesPerSlice = 4;
// One group multiplies so many rows in place, in less time than a second launch would take.
constexpr Index kMostRowsInPlace = 128;

MatvecParameters Defaults(const Device& device, Precision precision) {
  return {.group_size = UsualGroup(device), .patch_cols = UsualPatchCols(device, precision)};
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

Result<MatvecKernel> ChooseKernel(Call& call, Index form) {
  const auto wanted = call.Parameters<MatvecParameters>(GroupOf(form));
  const Index cols = PowerOfTwoAtMost(std::min(wanted.patch_cols, kMostPatchCols));
  const Index row_sums = form == kMatvecTransposed ? 0 : LanesOf(call.precision());
  const Index col_sums = form == kMatvecPlain ? 0 : cols;
  const Index local_bytes = (row_sums + col_sums) * ComputedBytes(call.precision());
  return FitKernel(call, DeviceGroup(call.device(), wanted.group_size, local_bytes),
                   [&](Index group) { return MatvecKernel{.group = group, .cols = cols, .form = form}; });
}

// Chooses how many outputs a tile has, and how many slices its sums. All sizes but the matrix's are powers of
// two.
class Planner {
 public:
  Planner(const Call& call, const MatvecJob& job, const MatvecKernel& kernel)
      : job_(job),
        kernel_(kernel),
        precision_(call.precision()),
        lanes_(LanesOf(precision_)),
        groups_to_fill_(ItemsToFill(call.device()) / kernel.group) {}

  [[nodiscard]] Index TileOutputs() const {
    if (job_.in_place && job_.a.rows() <= kMostRowsInPlace) return Runnable(kMostRowsInPlace);
    // Narrower tiles make more groups. If the outputs lie along memory, they also read shorter stretches of
    // it.
    const Index least = IsTransposed() ? kernel_.cols : kLeastItemsDown * lanes_;
    Index outputs =
        IsTransposed() ? kernel_.group / kUsualItemsDown * kernel_.cols : kUsualItemsDown * lanes_;
    while (outputs > least && Tiles(outputs) < groups_to_fill_) outputs /= 2;
    // Short sums need fewer work-items to share them.
    return Runnable(std::max(
        outputs, GroupElements() / PowerOfTwoAtLeast(std::min(Terms(PatchSide()), GroupElements()))));
  }

  // The terms in each slice.
  [[nodiscard]] Index SliceTerms(Index tile_outputs) const {
    const Index round = std::max(GroupElements() / tile_outputs, PatchSide());
    const Index patches = CeilDiv(TileTerms(tile_outputs), round);
    Index slices = CeilDiv(TileTerms(tile_outputs) * tile_outputs, kernel_.group * kMostTaskElementsPerItem);
    // Each work-item has so many loads in flight that a quarter of the groups keep the memory busy.
    if (4 * Tiles(tile_outputs) < groups_to_fill_ && patches > kMostPatchesUnsliced)
      slices =
          std::max(slices, std::min(groups_to_fill_ / Tiles(tile_outputs), patches / kLeastPatchesPerSlice));
    if (job_.alpha == 0.0) slices = 1;
    return CeilDiv(patches, std::min(slices, MostSlices(job_.a, precision_))) * round;
  }

  // For adding up slices, a few for each work-item.
  [[nodiscard]] Index MergingTileOutputs(Index slices) const {
    const Index sharers = std::min(PowerOfTwoAtMost(slices), kernel_.group);
    return Runnable(kernel_.group / sharers * (IsTransposed() ? kernel_.cols : lanes_));
  }

  [[nodiscard]] Index Tiles(Index tile_outputs) const { return CeilDiv(job_.a.rows(), tile_outputs); }

  // A tile's terms are counted from the start of a patch.
  [[nodiscard]] Index TileTerms(Index tile_outputs) const { return Terms(tile_outputs + PatchSide()); }

 private:
  [[nodiscard]] bool IsTransposed() const { return kernel_.form == kMatvecTransposed; }
  [[nodiscard]] Index PatchSide() const { return std::max(lanes_, kernel_.cols); }
  [[nodiscard]] Index GroupElements() const { return kernel_.group * lanes_ * kernel_.cols; }

  // That so many neighbouring outputs have between them.
  [[nodiscard]] Index Terms(Index outputs) const {
    const Index sides = kernel_.form == kMatvecMirrored ? 2 : 1;
    return std::min(job_.a.cols(), sides * (job_.a.below + job_.a.above) + outputs);
  }

  // No more than the matrix needs, and between one patch's outputs and those of one for each work-item. A
  // mirrored matrix is read in both directions.
  [[nodiscard]] Index Runnable(Index outputs) const {
    const Index row_outputs = IsTransposed() ? kernel_.cols : lanes_;
    const Index col_outputs = kernel_.form == kMatvecPlain ? lanes_ : kernel_.cols;
    const Index needed = PowerOfTwoAtLeast(std::min(outputs, job_.a.rows()));
    return std::min(std::max({needed, row_outputs, col_outputs}),
                    kernel_.group * std::min(row_outputs, col_outputs));
  }

  const MatvecJob& job_;
  MatvecKernel kernel_;
  Precision precision_;
  Index lanes_;
  Index groups_to_fill_;
};

}  // namespace

constinit const ParameterGroup kMatvecGroup = MakeGroup<Defaults>("matvec", List, OnMatrix(Exercise::kGemv));
constinit const ParameterGroup kMatvecTransposedGroup =
    MakeGroup<Defaults>("matvec_transposed", List, OnMatrix(Exercise::kGemvTransposed));
constinit const ParameterGroup kMatvecMirroredGroup =
    MakeGroup<Defaults>("matvec_mirrored", List, OnMatrix(Exercise::kSymv));

Status RunMatvec(Call& call, const MatvecJob& job) {
  TRY_ASSIGN(const MatvecKernel kernel, ChooseKernel(call, FormOf(job.a)));
  const Planner planner(call, job, kernel);
  const Index tile_outputs = planner.TileOutputs();
  const Index slice_terms = planner.SliceTerms(tile_outputs);
  const Index slices = CeilDiv(planner.TileTerms(tile_outputs), slice_terms);
  MatvecArguments arguments = ArgumentsOf(job, call.precision(), slices);
  arguments.tile_outputs = tile_outputs;
  arguments.slice_terms = slice_terms;

  const auto launch = [&](Index tasks_per_tile, Index terms, Memory partials) {
    const TaskGrid grid{.down = planner.Tiles(arguments.tile_outputs),
                        .across = tasks_per_tile,
                        .task_elements = arguments.tile_outputs * terms,
                        .group_size = kernel.group};
    return LaunchTasks(call, Specialise(call.precision(), kernel), grid, arguments,
                       {job.a.storage.buffer, job.x.storage.buffer, job.y.storage.buffer, partials});
  };
  const bool reads_all_first = planner.Tiles(tile_outputs) == 1;
  // Without partial sums any buffer will do for them, but not a null one.
  if (slices == 1 && (!job.in_place || reads_all_first)) return launch(1, slice_terms, job.y.storage.buffer);

  TRY_ASSIGN(cl_mem partials, LeasePartials(call, job, slices));
  arguments.stage = kStagePartial;
  TRY(launch(slices, slice_terms, partials));
  arguments.stage = kStageMerge;
  arguments.tile_outputs = planner.MergingTileOutputs(slices);
  return launch(1, slices, partials);
}

}  // namespace clblast::kernels::gpu
