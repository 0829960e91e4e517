// The products' defaults for each architecture, and what the tuner tries. The defaults come from the vendors'
// compilers: they spill nothing, and leave each core several groups. docs/gpu.md has the counts.
#include <cmath>

#include "kernels/gpu/gemm/gemm_tiles.hpp"
#include "kernels/gpu/set.hpp"

namespace clblast::kernels::gpu {
namespace {

// A tile in terms that suit every precision.
struct TilePlan {
  Index items_down, items_across;
  Index sums;   // Vectors of them for each work-item.
  Index depth;  // For floats. Wider elements get as many bytes.
};

// A work-item's share is as close to a square as it can be, and else taller than wide.
TileParameters TileOf(const TilePlan& plan, Precision precision) {
  const Index lanes = ProductLanes(precision);
  Index cols = lanes;
  while (2 * cols * 2 * cols <= plan.sums * lanes) cols *= 2;
  return {.rows = plan.items_down * std::max(lanes, plan.sums * lanes / cols),
          .cols = plan.items_across * cols,
          .depth = std::max<Index>(4, plan.depth * lanes / ProductLanes(Precision::kSingle)),
          .items_down = plan.items_down,
          .items_across = plan.items_across};
}

struct Plans {
  TilePlan large, structured, small, skinny;
  Index direct_sums;
};

Plans PlansOf(const Device& device) {
  switch (device.architecture) {
    // A deeper panel would take more than 128 registers, and so leave room for only one group.
    case Architecture::kNvidia:
      return {.large = {.items_down = 16, .items_across = 16, .sums = 16, .depth = 8},
              .structured = {.items_down = 16, .items_across = 16, .sums = 8, .depth = 16},
              .small = {.items_down = 8, .items_across = 16, .sums = 8, .depth = 16},
              .skinny = {.items_down = 32, .items_across = 4, .sums = 4, .depth = 16},
              .direct_sums = 8};
    case Architecture::kAmdRdna:
      return {.large = {.items_down = 16, .items_across = 16, .sums = 16, .depth = 16},
              .structured = {.items_down = 16, .items_across = 16, .sums = 8, .depth = 16},
              .small = {.items_down = 8, .items_across = 16, .sums = 8, .depth = 16},
              .skinny = {.items_down = 32, .items_across = 4, .sums = 4, .depth = 16},
              .direct_sums = 8};
    // These have 64 KiB of local memory for more work-items, and Intel has fewer registers.
    case Architecture::kAmdCdna:
    case Architecture::kIntelGpu:
      return {.large = {.items_down = 16, .items_across = 16, .sums = 16, .depth = 8},
              .structured = {.items_down = 16, .items_across = 16, .sums = 8, .depth = 8},
              .small = {.items_down = 16, .items_across = 16, .sums = 4, .depth = 16},
              .skinny = {.items_down = 32, .items_across = 4, .sums = 4, .depth = 8},
              .direct_sums = 4};
    // Adreno, Mali, Apple and the unknown: small groups, few registers, and 10 KiB of local memory at most.
    default:
      return {.large = {.items_down = 8, .items_across = 16, .sums = 8, .depth = 8},
              .structured = {.items_down = 8, .items_across = 16, .sums = 8, .depth = 8},
              .small = {.items_down = 8, .items_across = 8, .sums = 4, .depth = 8},
              .skinny = {.items_down = 16, .items_across = 4, .sums = 4, .depth = 8},
              .direct_sums = 4};
  }
}

template <TilePlan Plans::*kPlan>
TileParameters TileDefaults(const Device& device, Precision precision) {
  TilePlan plan = PlansOf(device).*kPlan;
  plan.sums = std::min(plan.sums, MostSums(device, precision));
  return TileOf(plan, precision);
}

DirectParameters DirectOf(Index sums, Index group_size, Precision precision) {
  const TileParameters tile =
      TileOf({.items_down = 1, .items_across = 1, .sums = sums, .depth = 1}, precision);
  return {.rows = tile.rows, .cols = tile.cols, .group_size = group_size};
}

DirectParameters DirectDefaults(const Device& device, Precision precision) {
  return DirectOf(PlansOf(device).direct_sums, 64, precision);
}

ChoiceParameters ChoiceDefaults(const Device& device, Precision precision) {
  // Large tiles can pay once each core gets one.
  const TileParameters large = TileDefaults<&Plans::large>(device, precision);
  const double least_side = std::sqrt(static_cast<double>(large.rows * large.cols * CoresOf(device)));
  // CLBlast's users report that these two do better without local memory.
  const bool shuns_local_memory =
      device.architecture == Architecture::kMali || device.architecture == Architecture::kAdreno;
  return {.least_large_side = std::lround(least_side),
          .most_direct_side = shuns_local_memory ? kAnySide : 48};
}

using Choices = std::initializer_list<Index>;

void ListPlans(Choices items_down, Choices items_across, Choices sums, Precision precision,
               Candidates& candidates) {
  for (const Index down : items_down) {
    for (const Index across : items_across) {
      for (const Index count : sums) {
        for (const Index depth : {8, 16})
          candidates.Add(
              TileOf({.items_down = down, .items_across = across, .sums = count, .depth = depth}, precision));
      }
    }
  }
}

void ListLarge(const Device& /*device*/, Precision precision, Candidates& candidates) {
  ListPlans({8, 16}, {8, 16}, {8, 16}, precision, candidates);
}

void ListSmall(const Device& /*device*/, Precision precision, Candidates& candidates) {
  ListPlans({8, 16}, {8, 16}, {4, 8}, precision, candidates);
}

void ListSkinny(const Device& /*device*/, Precision precision, Candidates& candidates) {
  ListPlans({16, 32}, {2, 4}, {4, 8}, precision, candidates);
}

void ListDirect(const Device& /*device*/, Precision precision, Candidates& candidates) {
  for (const Index sums : {4, 8}) {
    for (const Index group_size : {32, 64, 128, 256}) candidates.Add(DirectOf(sums, group_size, precision));
  }
}

}  // namespace

constinit const ParameterGroup kGemmLargeGroup = MakeGroup<TileDefaults<&Plans::large>>(
    "gemm_large", ListLarge, {.kind = Exercise::kGemm, .m = 2048, .n = 2048, .k = 256, .weight = 8});
constinit const ParameterGroup kGemmStructuredGroup = MakeGroup<TileDefaults<&Plans::structured>>(
    "gemm_structured", ListSmall, {.kind = Exercise::kGemm, .m = 2048, .n = 2048, .k = 256, .weight = 2});
constinit const ParameterGroup kGemmSmallGroup = MakeGroup<TileDefaults<&Plans::small>>(
    "gemm_small", ListSmall, {.kind = Exercise::kGemm, .m = 512, .n = 512, .k = 256, .weight = 3});
constinit const ParameterGroup kGemmSkinnyGroup = MakeGroup<TileDefaults<&Plans::skinny>>(
    "gemm_skinny", ListSkinny, {.kind = Exercise::kGemm, .m = 4096, .n = 16, .k = 1024, .weight = 2});
constinit const ParameterGroup kGemmDirectGroup = MakeGroup<DirectDefaults>(
    "gemm_direct", ListDirect, {.kind = Exercise::kGemm, .m = 16, .n = 16, .k = 16, .batch_count = 4096});
constinit const ParameterGroup kConvolutionGroup = MakeGroup<TileDefaults<&Plans::small>>("convolution");
constinit const ParameterGroup kGemmChoiceGroup = MakeGroup<ChoiceDefaults>("gemm_choice");

}  // namespace clblast::kernels::gpu
