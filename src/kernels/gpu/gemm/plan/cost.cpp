#include "kernels/gpu/gemm/plan/cost.hpp"

#include <algorithm>
#include <cmath>

#include "kernels/gpu/gemm/matrix_units/tiles.hpp"
#include "kernels/gpu/gemm/plan/tiles.hpp"

namespace clblast::kernels::gpu {

namespace {

// What one core does in a cycle, from the vendors' figures. A core holds whole work-groups.
struct Core {
  double floats;  // Multiply-adds, and as many of any other instruction.
  double doubles;
  double halves_on_units = 0;
  double local_bytes;        // Read from local memory,
  double first_level_bytes;  // and from the cache beside it.
};

Core CoreOf(const Device& device) {
  const bool is_fast = device.multipliers.has_fast_doubles;
  switch (device.architecture) {
    case Architecture::kNvidia:
      if (is_fast)
        return {.floats = 64,
                .doubles = 32,
                .halves_on_units = 1024,
                .local_bytes = 256,
                .first_level_bytes = 128};
      return {
          .floats = 128, .doubles = 2, .halves_on_units = 256, .local_bytes = 256, .first_level_bytes = 128};
    case Architecture::kAmdRdna:
      return {
          .floats = 128, .doubles = 8, .halves_on_units = 512, .local_bytes = 256, .first_level_bytes = 128};
    case Architecture::kAmdCdna:
      return {.floats = 64,
              .doubles = is_fast ? 64.0 : 8.0,
              .halves_on_units = 512,
              .local_bytes = 128,
              .first_level_bytes = 64};
    case Architecture::kIntelGpu:
      return {
          .floats = 128, .doubles = 16, .halves_on_units = 1024, .local_bytes = 128, .first_level_bytes = 64};
    // CLBlast's users report that these two do better without local memory.
    case Architecture::kMali:
    case Architecture::kAdreno:
      return {.floats = 32, .doubles = 2, .local_bytes = 16, .first_level_bytes = 32};
    default: return {.floats = 64, .doubles = 8, .local_bytes = 128, .first_level_bytes = 64};
  }
}

Index CoresOf(const Device& device) {
  // Intel counts execution units, and a group runs on a subslice of them.
  constexpr Index kUnitsInSubslice = 16;
  return device.architecture == Architecture::kIntelGpu ? CeilDiv(device.compute_units, kUnitsInSubslice)
                                                        : device.compute_units;
}

// Multiply-adds of elements in a cycle.
double RateOf(const Core& core, Instruction instruction, Precision precision) {
  const double plain =
      (IsDouble(precision) ? core.doubles : core.floats) / (Parts(precision) * Parts(precision));
  if (instruction == Instruction::kFma) return plain;
  const bool is_on_units = instruction != Instruction::kDot2 && instruction != Instruction::kHalfFma;
  return is_on_units && precision == Precision::kHalf ? core.halves_on_units : 2 * plain;
}

// The rest is taken to be the same on every GPU. The counts of instructions are those of NVIDIA's compiler,
// rounded.
constexpr double kInstructionsToStart = 600;  // For a work-item to find its task and its addresses.
constexpr double kInstructionsOfStep = 25;
constexpr double kInstructionsOfStore = 8;  // For each element.
constexpr double kInstructionsOfLoad = 4;
constexpr double kInstructionsOfStash = 8;
constexpr double kLaunchCycles = 5000;
constexpr double kMergeCycles = 7000;
constexpr double kWaitAtStart = 800;
constexpr double kWaitInStep = 150;  // What fetching ahead does not hide.
constexpr double kWaitInDirectStep = 300;
constexpr double kSecondLevelBytes = 24;  // For each core in a cycle.
constexpr double kMemoryBytes = 6;        // Likewise.
constexpr double kStashedBytes = 64;      // From the first level to local memory in a cycle,
constexpr double kStashedChunks = 8;      // in no more loads than this.
constexpr double kItemsToIssue = 128;     // With fewer, some of a core's schedulers idle.
constexpr double kRegisters = 65536;
constexpr double kRegistersBesideAccumulators = 64;
constexpr Index kMostDirectSharers = 4;
constexpr Index kCostOfTesting = 4;  // Of a depth on a triangle's diagonal, in others.
constexpr Index kMostSplits = 4096;

double Real(Index count) { return static_cast<double>(count); }

// One design on one job. Four things take time side by side: issuing instructions, local memory and the first
// level of cache, the second level and memory, and waiting.
class Model {
 public:
  Model(const Call& call, const Design& design, const GemmJob& job)
      : design_(design),
        tile_(design.tile),
        job_(job),
        precision_(call.precision()),
        core_(CoreOf(call.device())),
        cores_(Real(CoresOf(call.device()))) {}

  // The splits that would give each core this many groups.
  [[nodiscard]] Index SplitsToFill(double groups_each) const {
    if (job_.overwritten != Overwritten::kNeither) return 1;
    const double wanted =
        std::min(groups_each * cores_ * tasks_in_group_ / tiles_, MostPartialBytes(job_) / c_bytes_);
    return std::min({static_cast<Index>(wanted), job_.a.cols() / step_, kMostSplits});
  }

  [[nodiscard]] double Cycles(Index splits) const {
    const double steps = Real(CeilDiv(depth_, splits * step_));
    const double depth = steps * Real(step_);
    const double fetched = Real(tile_.rows + tile_.cols) * tasks_in_group_ * depth;
    const double issuing = Issuing(steps, fetched);
    const double moving = Moving(depth, fetched);
    const double fetching =
        (FromSecondLevel(depth) * StoredBytes(precision_) + area_ * sum_bytes_) / kSecondLevelBytes;

    const double groups = std::ceil(tiles_ * Real(splits) / tasks_in_group_ / cores_);
    const double resident = std::floor(
        kRegisters / (items_ * kRegistersBesideAccumulators + area_ * layers_ * sum_bytes_ / sizeof(float)));
    const double alone = kWaitAtStart + steps * (is_direct_ ? kWaitInDirectStep : kWaitInStep) +
                         issuing * kItemsToIssue / items_;
    const double waiting = std::ceil(groups / std::max(resident, 1.0)) * alone;
    const double busy = std::ceil(groups * items_ / kItemsToIssue) * kItemsToIssue / items_ * issuing;
    const double feeding = std::max(groups * fetching, streaming_);
    // Where two are close, neither hides the other entirely.
    const double squares =
        busy * busy + groups * moving * groups * moving + feeding * feeding + waiting * waiting;
    return std::sqrt(squares) + Launching(splits);
  }

 private:
  // In the whole product, less what a triangle lacks.
  [[nodiscard]] double Tiles() const {
    const double down = Real(CeilDiv(job_.c.rows(), tile_.rows));
    const double across = Real(CeilDiv(job_.c.cols(), tile_.cols));
    return Real(job_.batch.count) *
           (job_.c.IsDense() ? down * across : (down * across + std::max(down, across)) / 2);
  }

  // Of the average task.
  [[nodiscard]] Index Depth() const {
    const Index depth = job_.a.cols();
    if (job_.image != nullptr || (job_.a.IsDense() && job_.b.IsDense()))
      return job_.adds_mirror_image ? 2 * depth : depth;
    const Index square = std::min(depth, job_.a.IsDense() ? tile_.cols : tile_.rows);
    const bool is_mirrored = job_.a.mirror != Mirror::kZeros || job_.b.mirror != Mirror::kZeros;
    return (depth - square + 2 * kCostOfTesting * square) / (is_mirrored ? 1 : 2);
  }

  // No design reads or writes less than each operand once.
  [[nodiscard]] double Streaming() const {
    const double rows = Real(job_.c.rows());
    const double cols = Real(job_.c.cols());
    const double elements = ((rows + cols) * Real(job_.a.cols()) + rows * cols) * Real(job_.batch.count);
    return elements * StoredBytes(precision_) / cores_ / kMemoryBytes;
  }

  // Elements for a group. Work-items with tiles of their own share a factor with those beside them, if any.
  [[nodiscard]] double FromSecondLevel(double depth) const {
    if (!is_direct_) return Real(tile_.rows + tile_.cols) * depth;
    const auto unshared = [](Index side, Index other_size, Index other_side) {
      return Real(side) / Real(std::min(CeilDiv(other_size, other_side), kMostDirectSharers));
    };
    return (unshared(tile_.rows, job_.c.cols(), tile_.cols) +
            unshared(tile_.cols, job_.c.rows(), tile_.rows)) *
           items_ * depth;
  }

  // These two are a group's cycles.
  [[nodiscard]] double Issuing(double steps, double fetched) const {
    const double rate = RateOf(core_, design_.instruction, precision_);
    const double multiplying = area_ * (steps * Real(step_) + layers_) / rate;
    const double loading =
        fetched / Real(design_.chunk) * (kInstructionsOfLoad + (is_direct_ ? 0 : kInstructionsOfStash));
    const double others = (items_ * (kInstructionsToStart + steps * kInstructionsOfStep) + loading +
                           area_ * kInstructionsOfStore) /
                          core_.floats;
    const bool has_own_pipe = design_.loop == MainLoop::kMatrixUnits || IsDouble(precision_);
    return has_own_pipe ? std::max(multiplying, others) : multiplying + others;
  }

  [[nodiscard]] double Moving(double depth, double fetched) const {
    const double bytes = Real(TermBytes(design_, precision_));
    if (is_direct_) return fetched * bytes / core_.first_level_bytes;
    // A wave of matrix units reads each term once, where work-items read the same in pairs or more.
    const bool is_on_units = design_.loop == MainLoop::kMatrixUnits;
    const Index readers_down =
        is_on_units ? tile_.items_down / WaveOf(design_.instruction) : tile_.items_down;
    const double read =
        Real(tile_.rows * tile_.items_across + tile_.cols * readers_down) * depth * (is_on_units ? 2 : 1);
    const double stashing =
        fetched * std::max(bytes / kStashedBytes, 1 / (kStashedChunks * Real(design_.chunk)));
    return read * bytes / core_.local_bytes + stashing;
  }

  [[nodiscard]] double Launching(Index splits) const {
    const double through_c = 2 * c_bytes_ / cores_ / kMemoryBytes;  // Written, and read again.
    const double rounds = Real(CeilDiv(depth_, splits * LongestSum(job_.c.storage.element)));
    return rounds * kLaunchCycles + (splits > 1 ? kMergeCycles + Real(splits) * through_c : 0) +
           (NeedsCopy(job_, tile_) ? kLaunchCycles + through_c : 0);
  }

  const Design& design_;
  const TileParameters& tile_;
  const GemmJob& job_;
  Precision precision_;
  Core core_;
  double cores_;
  bool is_direct_ = design_.loop == MainLoop::kDirect;
  Index step_ = is_direct_ ? design_.chunk : tile_.depth;
  Index depth_ = Depth();
  double tiles_ = Tiles();
  double streaming_ = Streaming();
  double items_ = Real(design_.group_size);
  double layers_ = Real(tile_.items_deep);
  double tasks_in_group_ = is_direct_ ? items_ : 1;
  double area_ = Real(tile_.rows * tile_.cols) * tasks_in_group_;
  double sum_bytes_ = ComputedBytes(precision_);
  double c_bytes_ =
      Real(RoundUp(job_.c.rows(), design_.width)) * Real(job_.c.cols()) * Real(job_.batch.count) * sum_bytes_;
};

}  // namespace

Estimate EstimateProduct(const Call& call, const Design& design, const GemmJob& job) {
  const Model model(call, design, job);
  Estimate best{.cycles = model.Cycles(1)};
  if (best.cycles < kLaunchCycles + kMergeCycles) return best;
  for (const double groups_each : {1, 2, 4, 8}) {
    const Index splits = model.SplitsToFill(groups_each);
    if (splits <= best.splits) continue;
    const double cycles = model.Cycles(splits);
    if (cycles < best.cycles) best = {.cycles = cycles, .splits = splits};
  }
  return best;
}

double MostWorkInLaunch(const Device& device, Precision precision) {
  double per_unit = 1e9;
  if (device.vendor == Vendor::kNvidia || device.vendor == Vendor::kAmd) per_unit = 8e9;
  if (device.architecture == Architecture::kIntelGpu) per_unit = 5e8;
  if (IsDouble(precision)) per_unit /= device.multipliers.has_fast_doubles ? 2 : 16;
  return per_unit * static_cast<double>(device.compute_units) / (Parts(precision) * Parts(precision));
}

}  // namespace clblast::kernels::gpu
