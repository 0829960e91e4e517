// The products' defaults for each architecture, and what the tuner tries. The defaults come from the vendors'
// compilers: they spill nothing, and leave each core several groups.
#include <algorithm>
#include <initializer_list>

#include "kernels/gpu/gemm/plan/tiles.hpp"
#include "kernels/gpu/set.hpp"

namespace clblast::kernels::gpu {
namespace {

// A tile in terms that suit every precision.
struct Outline {
  Index items_down, items_across;
  Index accumulators;  // Vectors of them for each work-item, in floats.
  Index depth;         // For floats. Wider elements get as many bytes.
  Index items_deep = 1;
  bool shrinks = false;  // Wider elements get as many vectors each way, and so fewer accumulators.
};

// A work-item's share is as close to a square as it can be, and else taller than wide.
TileParameters TileOf(const Outline& outline, Precision precision) {
  constexpr Index kFloatLanes = ProductLanes(Precision::kSingle);
  const Index lanes = ProductLanes(precision);
  const Index elements = outline.accumulators * lanes * (outline.shrinks ? lanes : kFloatLanes) / kFloatLanes;
  Index cols = lanes;
  while (2 * cols * 2 * cols <= elements) cols *= 2;
  return {.rows = outline.items_down * std::max(lanes, elements / cols),
          .cols = outline.items_across * cols,
          .depth = std::max<Index>(4, outline.depth * lanes / kFloatLanes),
          .items_down = outline.items_down,
          .items_across = outline.items_across,
          .items_deep = outline.items_deep};
}

struct Outlines {
  Outline large, structured, small, skinny;
  Outline compact = {
      .items_down = 4, .items_across = 8, .accumulators = 8, .depth = 32, .items_deep = 4, .shrinks = true};
  Outline tiny = {
      .items_down = 4, .items_across = 4, .accumulators = 4, .depth = 64, .items_deep = 8, .shrinks = true};
  Index direct_accumulators;
};

// These do better without local memory, so the direct loop gets larger products and a larger tile.
bool IsForPhones(const Device& device) {
  return device.architecture == Architecture::kMali || device.architecture == Architecture::kAdreno;
}

Outlines OutlinesOf(const Device& device) {
  switch (device.architecture) {
    // On NVIDIA a deeper panel would take more than 128 registers, and so leave room for only one group.
    case Architecture::kNvidia:
    case Architecture::kAmdRdna:
      return {.large = {.items_down = 16,
                        .items_across = 16,
                        .accumulators = 16,
                        .depth = device.vendor == Vendor::kNvidia ? 8 : 16},
              .structured = {.items_down = 16, .items_across = 16, .accumulators = 8, .depth = 16},
              .small = {.items_down = 8, .items_across = 16, .accumulators = 8, .depth = 16},
              .skinny = {.items_down = 32, .items_across = 4, .accumulators = 4, .depth = 16},
              .direct_accumulators = 8};
    // These have 64 KiB of local memory for more work-items, and Intel has fewer registers.
    case Architecture::kAmdCdna:
    case Architecture::kIntelGpu:
      return {.large = {.items_down = 16, .items_across = 16, .accumulators = 16, .depth = 8},
              .structured = {.items_down = 16, .items_across = 16, .accumulators = 8, .depth = 8},
              .small = {.items_down = 16, .items_across = 16, .accumulators = 4, .depth = 16},
              .skinny = {.items_down = 32, .items_across = 4, .accumulators = 4, .depth = 8},
              .direct_accumulators = 4};
    // Adreno, Mali, Apple and the unknown: small groups, few registers, and 10 KiB of local memory at most.
    default:
      return {.large = {.items_down = 8, .items_across = 16, .accumulators = 8, .depth = 8},
              .structured = {.items_down = 8, .items_across = 16, .accumulators = 8, .depth = 8},
              .small = {.items_down = 8, .items_across = 8, .accumulators = 4, .depth = 8},
              .skinny = {.items_down = 16, .items_across = 4, .accumulators = 4, .depth = 8},
              .compact = {.items_down = 8,
                          .items_across = 4,
                          .accumulators = 4,
                          .depth = 16,
                          .items_deep = 4,
                          .shrinks = true},
              .tiny = {.items_down = 4,
                       .items_across = 4,
                       .accumulators = 4,
                       .depth = 16,
                       .items_deep = 4,
                       .shrinks = true},
              .direct_accumulators = IsForPhones(device) ? 8 : 4};
  }
}

template <Outline Outlines::*kOutline>
TileParameters TileDefaults(const Device& device, Precision precision) {
  Outline outline = OutlinesOf(device).*kOutline;
  outline.accumulators = std::min(outline.accumulators, MostAccumulators(device, precision));
  return TileOf(outline, precision);
}

// Where doubles are slow nothing else counts, and a ragged step or a further layer only wastes more of them.
template <Outline Outlines::*kOutline, Index kItemsPerSide, Index kLayers>
TileParameters LayeredDefaults(const Device& device, Precision precision) {
  if (!IsDouble(precision) || device.multipliers.has_fast_doubles)
    return TileDefaults<kOutline>(device, precision);
  return TileOf({.items_down = kItemsPerSide,
                 .items_across = kItemsPerSide,
                 .accumulators = 4,
                 .depth = 16,
                 .items_deep = kLayers,
                 .shrinks = true},
                precision);
}

DirectParameters DirectOf(Index accumulators, Index group_size, Precision precision) {
  const TileParameters tile =
      TileOf({.items_down = 1, .items_across = 1, .accumulators = accumulators, .depth = 1}, precision);
  return {.rows = tile.rows, .cols = tile.cols, .group_size = group_size};
}

DirectParameters DirectDefaults(const Device& device, Precision precision) {
  return DirectOf(OutlinesOf(device).direct_accumulators, 64, precision);
}

ChoiceParameters ChoiceDefaults(const Device& device, Precision /*precision*/) {
  return {.least_large_side = 512, .most_direct_side = IsForPhones(device) ? 4096 : 48};
}

using Choices = std::initializer_list<Index>;

void ListTiles(Choices items_down, Choices items_across, Choices accumulators, Precision precision,
               Candidates& candidates) {
  for (const Index down : items_down) {
    for (const Index across : items_across) {
      for (const Index count : accumulators) {
        for (const Index depth : {8, 16})
          candidates.Add(
              TileOf({.items_down = down, .items_across = across, .accumulators = count, .depth = depth},
                     precision));
      }
    }
  }
}

void ListLarge(const Device& /*device*/, Precision precision, Candidates& candidates) {
  ListTiles({8, 16}, {8, 16}, {8, 16}, precision, candidates);
}

void ListSmall(const Device& /*device*/, Precision precision, Candidates& candidates) {
  ListTiles({8, 16}, {8, 16}, {4, 8}, precision, candidates);
}

void ListSkinny(const Device& /*device*/, Precision precision, Candidates& candidates) {
  ListTiles({16, 32}, {2, 4}, {4, 8}, precision, candidates);
}

// The tile keeps its size, which is what the row is for.
template <Outline Outlines::*kOutline>
void ListLayered(const Device& device, Precision precision, Candidates& candidates) {
  Outline outline = OutlinesOf(device).*kOutline;
  for (const Index layers : {2, 4, 8}) {
    for (const Index layer_depth : {4, 8, 16}) {
      outline.items_deep = layers;
      outline.depth = layers * layer_depth;
      candidates.Add(TileOf(outline, precision));
    }
  }
}

void ListDirect(const Device& /*device*/, Precision precision, Candidates& candidates) {
  for (const Index accumulators : {4, 8}) {
    for (const Index group_size : {32, 64, 128, 256})
      candidates.Add(DirectOf(accumulators, group_size, precision));
  }
}

}  // namespace

constinit const ParameterGroup kGemmLargeGroup = MakeGroup<TileDefaults<&Outlines::large>>(
    "gemm_large", ListLarge, {.kind = Exercise::kGemm, .m = 2048, .n = 2048, .k = 256, .weight = 8});
constinit const ParameterGroup kGemmStructuredGroup = MakeGroup<TileDefaults<&Outlines::structured>>(
    "gemm_structured", ListSmall, {.kind = Exercise::kGemm, .m = 2048, .n = 2048, .k = 256, .weight = 2});
constinit const ParameterGroup kGemmSmallGroup = MakeGroup<TileDefaults<&Outlines::small>>(
    "gemm_small", ListSmall, {.kind = Exercise::kGemm, .m = 512, .n = 512, .k = 256, .weight = 3});
constinit const ParameterGroup kGemmCompactGroup = MakeGroup<LayeredDefaults<&Outlines::compact, 8, 2>>(
    "gemm_compact", ListLayered<&Outlines::compact>, {.kind = Exercise::kGemm, .m = 256, .n = 256, .k = 512});
constinit const ParameterGroup kGemmTinyGroup = MakeGroup<LayeredDefaults<&Outlines::tiny, 4, 4>>(
    "gemm_tiny", ListLayered<&Outlines::tiny>, {.kind = Exercise::kGemm, .m = 96, .n = 96, .k = 512});
constinit const ParameterGroup kGemmSkinnyGroup = MakeGroup<TileDefaults<&Outlines::skinny>>(
    "gemm_skinny", ListSkinny, {.kind = Exercise::kGemm, .m = 4096, .n = 16, .k = 1024, .weight = 2});
constinit const ParameterGroup kGemmDirectGroup = MakeGroup<DirectDefaults>(
    "gemm_direct", ListDirect, {.kind = Exercise::kGemm, .m = 16, .n = 16, .k = 16, .batch_count = 4096});
constinit const ParameterGroup kConvolutionGroup = MakeGroup<TileDefaults<&Outlines::small>>("convolution");
constinit const ParameterGroup kGemmChoiceGroup = MakeGroup<ChoiceDefaults>("gemm_choice");

}  // namespace clblast::kernels::gpu
