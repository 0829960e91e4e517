#include <algorithm>

#include "kernels/common/encode.hpp"
#include "kernels/gpu/arguments.h"
#include "kernels/gpu/set.hpp"
#include "kernels/gpu/support/tasks.hpp"
#include "text/kernels.hpp"

namespace clblast::kernels::gpu {
namespace {

// `block_items` work-items share the unknowns of one right-hand side, and a group has `sides` of those.
struct SolveVectorKernel {
  NAMED_FIELDS(group, block, block_items, sides, cols);
  static constexpr KernelSource kSource{"solve_vector", text::gpu_solve_vector, kFields};
};

// Here so many work-items are a team, and a group has `teams` of them.
struct SolveMatrixKernel {
  NAMED_FIELDS(group, block, block_items, sides, batched, teams, compensates);
  static constexpr KernelSource kSource{"solve_matrix", text::gpu_solve_matrix, kFields};
};

struct SolveParameters {
  NAMED_FIELDS(block, group_size);
};

constexpr Index kUnknownsPerItem = 4;
// Of a block's square, which a work-item holds in registers on its way to local memory.
constexpr Index kMostStagedPerItem = 8;
constexpr Index kMostBlock = 64;
// With more, a patch and that share of the square spill.
constexpr Index kMostPatchCols = 4;

// Beyond these a triangle is halved: many groups then gain more than the launches cost.
constexpr Index kMostMatrixRows = 128;
constexpr Index kMostVectorRows = 256;
constexpr Index kMostBand = 512;

// A plain sum of so many floats loses at most 3e-5. Compensating takes registers, so only longer ones do.
constexpr Index kMostPlainTerms = 1024;

// The block in a batch of small systems. As many work-items stage its square with a few loads apiece.
constexpr Index kSmallBlock = 8;
// So few columns would leave a team for several mostly idle, and get a team each.
constexpr Index kMostColumnsApart = 2;

// A narrow band is solved by one group, which a small GPU takes about 0.1 s over for so many unknowns.
constexpr Index kMostUnknownsPerLaunch = Index{1} << 15;

SolveParameters Defaults(const Device& device, Precision /*precision*/) {
  return {.block = HasManyRegisters(device) ? 32 : 16, .group_size = UsualGroup(device)};
}

void List(const Device& /*device*/, Precision /*precision*/, Candidates& candidates) {
  for (const Index group_size : {64, 128, 256}) {
    for (const Index block : {8, 16, 32}) {
      if (block * block <= kMostStagedPerItem * group_size)
        candidates.Add(SolveParameters{.block = block, .group_size = group_size});
    }
  }
}

// Its square takes up to half of local memory.
Index BlockFor(const Call& call, Index wanted, Index group) {
  const Index most_elements = call.device().local_bytes / 2 / ComputedBytes(call.precision());
  Index block = PowerOfTwoAtMost(std::min({wanted, kMostBlock, group}));
  while (block > 1 && (block * block > kMostStagedPerItem * group ||
                       block * (block + kUnknownsPerItem + 1) > most_elements)) {
    block /= 2;
  }
  return block;
}

Status SubstituteVector(Call& call, const SolveJob& job) {
  const Precision precision = call.precision();
  const auto wanted = call.Parameters<SolveParameters>(kSolveVectorGroup);
  const Index cols = std::min(UsualPatchCols(call.device(), precision), kMostPatchCols);
  const Index sum_bytes = std::max(cols, LanesOf(precision)) * ComputedBytes(precision);
  const auto describe = [&](Index group) {
    const Index block = BlockFor(call, wanted.block, group);
    return SolveVectorKernel{.group = group,
                             .block = block,
                             .block_items = CeilDiv(block, kUnknownsPerItem),
                             .sides = 1,
                             .cols = cols};
  };
  TRY_ASSIGN(const SolveVectorKernel kernel,
             FitKernel(call, DeviceGroup(call.device(), wanted.group_size, sum_bytes), describe));
  const Index blocks = CeilDiv(job.a.rows(), kernel.block);
  const Index blocks_per_launch = kMostUnknownsPerLaunch / kernel.block;
  for (Index first = 0; first < blocks; first += blocks_per_launch) {
    const SolveVectorArguments arguments{.first_block = first,
                                         .end_block = std::min(blocks, first + blocks_per_launch),
                                         .a = Encode(job.a),
                                         .x = Encode(Column(job.x, 0)),
                                         .alpha = Encode(job.alpha, precision)};
    TRY(call.Launch(Specialise(precision, kernel), {.groups = 1, .group_size = kernel.group}, arguments,
                    {job.a.storage.buffer, job.x.storage.buffer}));
  }
  return {};
}

bool HasLongSums(const Call& call, Index rows) {
  return rows > kMostPlainTerms && !IsDouble(call.precision());
}

// A whole group for each block of columns.
Result<SolveMatrixKernel> LargeSystemsKernel(Call& call, const SolveParameters& wanted, const Batch& batch,
                                             Index rows) {
  const auto describe = [&](Index group) {
    const Index block = BlockFor(call, wanted.block, group);
    const Index block_items = CeilDiv(block, kUnknownsPerItem);
    return SolveMatrixKernel{.group = group,
                             .block = block,
                             .block_items = block_items,
                             .sides = group / block_items,
                             .batched = !batch.IsOneItem(),
                             .teams = 1,
                             .compensates = HasLongSums(call, rows)};
  };
  const Index side_bytes = kUnknownsPerItem * ComputedBytes(call.precision());
  return FitKernel(call, DeviceGroup(call.device(), wanted.group_size, side_bytes), describe);
}

// A team has a work-item for each unknown of one column, or two for each of several columns.
Result<SolveMatrixKernel> SmallSystemsKernel(Call& call, const SolveParameters& wanted, Index cols) {
  const bool are_apart = cols <= kMostColumnsApart;
  const auto describe = [&](Index group) {
    const Index block = std::min(kSmallBlock, group);
    const Index block_items = are_apart ? block : CeilDiv(block, kUnknownsPerItem);
    const Index sides = are_apart ? 1 : std::min(kSmallBlock, group / block_items);
    return SolveMatrixKernel{.group = group,
                             .block = block,
                             .block_items = block_items,
                             .sides = sides,
                             .batched = true,
                             .teams = group / (block_items * sides),
                             .compensates = false};
  };
  // Of a square and its sides, no work-item has more than this.
  const Index staged_bytes = (kSmallBlock + kUnknownsPerItem) * ComputedBytes(call.precision());
  return FitKernel(call, DeviceGroup(call.device(), wanted.group_size, staged_bytes), describe);
}

// Small blocks take more steps, and so pay only where large ones would leave most of a busy device's lanes
// idle.
bool SuitsSmallBlocks(const Call& call, const SolveJob& job, const SolveParameters& wanted) {
  if (job.batch.IsOneItem() || HasLongSums(call, job.a.rows())) return false;
  if (job.a.rows() <= 2 * kSmallBlock) return true;
  return job.x.cols() <= kSmallBlock && job.batch.count * wanted.group_size > ItemsToFill(call.device());
}

Status SubstituteWith(const SolveMatrixKernel& kernel, Call& call, const SolveJob& job) {
  const Precision precision = call.precision();
  const Index teams_per_item = CeilDiv(job.x.cols(), kernel.sides);
  // Each staged row of X is used for a whole block, and so counts once for each.
  const Index blocks = CeilDiv(job.a.rows(), kernel.block);
  const TaskGrid grid{
      .down = CeilDiv(teams_per_item * job.batch.count, kernel.teams),
      .task_elements = blocks * blocks * kernel.block * (kernel.block + kernel.sides) * kernel.teams,
      .group_size = kernel.group};
  const SolveMatrixArguments arguments{.tasks = {},
                                       .teams_per_item = DenominatorOf(teams_per_item),
                                       .spacing = Encode(job.batch),
                                       .a = Encode(job.a),
                                       .x = Encode(job.x),
                                       .alpha = Encode(job.alpha, precision)};
  const Memory x = job.x.storage.buffer;
  return LaunchTasks(call, Specialise(precision, kernel), grid, arguments,
                     {job.a.storage.buffer, x, job.batch.TableOr(x)});
}

Status SubstituteMatrix(Call& call, const SolveJob& job) {
  const auto wanted = call.Parameters<SolveParameters>(kSolveMatrixGroup);
  TRY_ASSIGN(const SolveMatrixKernel kernel, SuitsSmallBlocks(call, job, wanted)
                                                 ? SmallSystemsKernel(call, wanted, job.x.cols())
                                                 : LargeSystemsKernel(call, wanted, job.batch, job.a.rows()));
  return SubstituteWith(kernel, call, job);
}

}  // namespace

constinit const ParameterGroup kSolveVectorGroup =
    MakeGroup<Defaults>("solve_vector", List, {.kind = Exercise::kTrsv, .m = 2048});
constinit const ParameterGroup kSolveMatrixGroup =
    MakeGroup<Defaults>("solve_matrix", List, {.kind = Exercise::kTrsm, .m = 512, .n = 512});

Status RunSolve(Call& call, const SolveJob& job) {
  const MatrixView& a = job.a;
  // A table's offsets cannot be moved to the halves.
  if (job.batch.table != nullptr) return SubstituteMatrix(call, job);
  if (job.x.cols() > 1 || job.batch.count > 1)
    return a.rows() > kMostMatrixRows ? SolveByHalves(call, job) : SubstituteMatrix(call, job);
  const bool should_halve = IsFullTriangle(a) ? a.rows() > kMostVectorRows : a.below + a.above > kMostBand;
  return should_halve ? SolveByHalves(call, job) : SubstituteVector(call, job);
}

Status WarmUpBatchedSolves(Call& call, const Storage& zeros) {
  if (call.precision() == Precision::kHalf) return {};
  const MatrixView one = DenseMatrix(zeros, 0, 1, 1, 1);
  const SolveJob job{.alpha = 1.0,
                     .a = Triangular(one, Transpose::kNo, Diagonal::kUnit),
                     .x = one,
                     .batch = {.count = 2, .c_stride = 1}};
  const auto wanted = call.Parameters<SolveParameters>(kSolveMatrixGroup);
  for (const Index cols : {Index{1}, kSmallBlock}) {
    TRY_ASSIGN(const SolveMatrixKernel kernel, SmallSystemsKernel(call, wanted, cols));
    TRY(SubstituteWith(kernel, call, job));
  }
  for (const Index rows : {kMostPlainTerms, kMostPlainTerms + 1}) {
    TRY_ASSIGN(const SolveMatrixKernel kernel, LargeSystemsKernel(call, wanted, job.batch, rows));
    TRY(SubstituteWith(kernel, call, job));
  }
  return {};
}

}  // namespace clblast::kernels::gpu
