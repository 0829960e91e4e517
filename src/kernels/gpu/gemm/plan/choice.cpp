#include "kernels/gpu/gemm/plan/choice.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <optional>
#include <string_view>

#include "kernels/gpu/gemm/matrix_units/tiles.hpp"
#include "kernels/gpu/gemm/plan/cost.hpp"
#include "kernels/gpu/gemm/plan/launch.hpp"
#include "kernels/gpu/gemm/plan/tiles.hpp"
#include "kernels/gpu/set.hpp"
#include "runtime/settings.hpp"

namespace clblast::kernels::gpu {
namespace {

Index MisalignmentOf(const GemmJob& job) {
  if (job.batch.table != nullptr) return 1;  // Its offsets could be any.
  const Index in_b = Misalignment(job.b.storage, job.b.offset | job.batch.b_stride, job.b.ld);
  if (job.image != nullptr) return in_b;
  return in_b | Misalignment(job.a.storage, job.a.offset | job.batch.a_stride, job.a.ld);
}

// What the rows ask about a job.
struct Product {
  const Call& call;
  const GemmJob& job;
  Multipliers multipliers = call.device().multipliers;  // Less those that have proved not to work.
  bool is_mixed = IsMixed(call, job);
  Index misalignment = MisalignmentOf(job);
  Index a_direction = IsAcrossInA(job) ? kRunsAcross : kRunsDown;
  Index b_direction = IsAcrossInB(job) ? kRunsAcross : kRunsDown;
  bool is_dense = job.image == nullptr && job.a.IsDense() && job.b.IsDense() && !job.adds_mirror_image &&
                  job.overwritten == Overwritten::kNeither;
  // Its panels can all be fetched without a test of each element.
  bool is_plain = is_dense && MayReadAhead(job, ProductLanes(call.precision()));

  [[nodiscard]] Instruction PlainInstruction() const {
    return call.precision() == Precision::kHalf && is_plain && !is_mixed ? multipliers.for_halves
                                                                         : Instruction::kFma;
  }
  [[nodiscard]] TileParameters TileOf(const ParameterGroup& group) const {
    return call.Parameters<TileParameters>(group);
  }
  [[nodiscard]] Design Fit(Design design) const {
    design.is_mixed = is_mixed;
    return FitTiled(call, design, misalignment);
  }
};

// Nothing if the row cannot run the job.
using Offer = std::optional<Design>;

// Only the large tiles are built for each transposition. The others test it once in each step, which costs a
// few instructions and saves most of the compilations.
Offer Large(const Product& product) {
  if (!product.is_plain) return {};
  return product.Fit({.tile = product.TileOf(kGemmLargeGroup),
                      .instruction = product.PlainInstruction(),
                      .a_direction = product.a_direction,
                      .b_direction = product.b_direction});
}

// One build with kFma serves every structure.
Offer OfAnyStructure(const Product& product, const TileParameters& tile) {
  if (product.job.image != nullptr) return {};
  const Instruction instruction = product.PlainInstruction();
  return product.Fit(
      {.tile = tile, .instruction = instruction, .is_structured = instruction == Instruction::kFma});
}

Offer Structured(const Product& product) {
  if (product.job.image != nullptr) return {};
  return product.Fit({.tile = product.TileOf(kGemmStructuredGroup), .is_structured = true});
}

Offer Small(const Product& product) { return OfAnyStructure(product, product.TileOf(kGemmSmallGroup)); }
Offer Tall(const Product& product) { return OfAnyStructure(product, product.TileOf(kGemmSkinnyGroup)); }
Offer Wide(const Product& product) {
  return OfAnyStructure(product, Turned(product.TileOf(kGemmSkinnyGroup)));
}

template <const ParameterGroup& kGroup>
Offer Layered(const Product& product) {
  if (!product.is_plain) return {};
  return product.Fit({.tile = product.TileOf(kGroup), .instruction = product.PlainInstruction()});
}

Offer Direct(const Product& product) {
  if (!product.is_dense || std::max(product.job.a.ld, product.job.b.ld) > kLongestDirectStep) return {};
  // Pairs of depths come together only in local memory.
  const Instruction instruction = product.PlainInstruction();
  return FitDirect(product.call,
                   {.instruction = instruction == Instruction::kDot2 ? Instruction::kFma : instruction,
                    .is_mixed = product.is_mixed},
                   product.call.Parameters<DirectParameters>(kGemmDirectGroup));
}

// 32 bits do unless a position in the image, in its padding or in the matrix that it stands for needs more.
Index BitsFor(const ImageView& image) {
  const auto reach = [](const ConvolutionAxis& axis) {
    return std::max(
        {axis.pixels + axis.pad, (axis.outputs - 1) * axis.stride, (axis.taps - 1) * axis.dilation});
  };
  constexpr Index kFarthest = Index{1} << 30;
  return std::max({image.pixels(), image.rows(), image.cols(), reach(image.y), reach(image.x)}) <= kFarthest
             ? 32
             : 64;
}

Offer Convolution(const Product& product) {
  if (product.job.image == nullptr) return {};
  return product.Fit({.tile = product.TileOf(kConvolutionGroup),
                      .a_direction = kRunsDown,
                      .b_direction = kRunsAcross,
                      .image_bits = BitsFor(*product.job.image)});
}

template <UnitsTile kSize>
Offer OnUnits(const Product& product) {
  if (!product.is_dense) return {};
  const Offer offer = DesignForUnits(product.call, product.multipliers.matrix_units, kSize,
                                     {.a_element = product.job.a.storage.element,
                                      .b_element = product.job.b.storage.element,
                                      .a_direction = product.a_direction,
                                      .b_direction = product.b_direction,
                                      .misalignment = product.misalignment});
  return offer && MayReadAhead(product.job, offer->chunk) ? offer : Offer();
}

struct Row {
  std::string_view name;  // That of its parameters, if it has a group to itself.
  Offer (*offer)(const Product&);
};

constexpr auto kRows = std::to_array<Row>({
    {"gemm_large", Large},
    {"gemm_structured", Structured},
    {"gemm_small", Small},
    {"gemm_compact", Layered<kGemmCompactGroup>},
    {"gemm_tiny", Layered<kGemmTinyGroup>},
    {"gemm_skinny", Tall},
    {"gemm_wide", Wide},
    {"gemm_direct", Direct},
    {"convolution", Convolution},
    {"units_large", OnUnits<UnitsTile::kLarge>},
    {"units_small", OnUnits<UnitsTile::kSmall>},
    {"units_skinny", OnUnits<UnitsTile::kTall>},
    {"units_wide", OnUnits<UnitsTile::kWide>},
});

// Null if there is none.
const Row* ForcedRow(const Call& call) {
  const ParameterGroup* tried = call.tried_group();
  const std::string_view name = tried != nullptr ? tried->name : call.device().forced_product.data();
  if (name.empty()) return nullptr;
  const auto* row = std::ranges::find(kRows, name, &Row::name);
  if (row != kRows.end()) return row;
  if (tried == nullptr) ComplainOfVariable("CLBLAST_GEMM_KERNEL", "must name a kernel, such as 'gemm_large'");
  return nullptr;
}

struct Choice {
  Design design;
  Estimate estimate;
};

Choice Choose(const Product& product, const Row* forced) {
  if (const Offer offer = forced != nullptr ? forced->offer(product) : Offer())
    return {.design = *offer, .estimate = EstimateProduct(product.call, *offer, product.job)};
  Choice best{.design = {}, .estimate = {.cycles = std::numeric_limits<double>::infinity()}};
  for (const Row& row : kRows) {
    const Offer offer = row.offer(product);
    if (!offer) continue;
    const Estimate estimate = EstimateProduct(product.call, *offer, product.job);
    if (estimate.cycles < best.estimate.cycles) best = {.design = *offer, .estimate = estimate};
  }
  return best;
}

// An instruction that does not work is struck out, and the choice is made again.
Result<Plan> PlanWith(Call& call, const GemmJob& job, const Row* forced) {
  Product product{.call = call, .job = job};
  while (true) {
    const Choice choice = Choose(product, forced);
    TRY_ASSIGN(const std::optional<ProductKernel> kernel, Build(call, choice.design));
    if (kernel) return Plan{.kernel = *kernel, .splits = choice.estimate.splits};
    Multipliers& left = product.multipliers;
    (choice.design.loop == MainLoop::kMatrixUnits ? left.matrix_units : left.for_halves) = Instruction::kFma;
  }
}

}  // namespace

Result<Plan> PlanProduct(Call& call, const GemmJob& job) { return PlanWith(call, job, ForcedRow(call)); }

Status WarmUpRows(Call& call, const GemmJob& idle) {
  for (const Row& row : kRows) {
    if (!row.offer({.call = call, .job = idle})) continue;
    TRY_ASSIGN(const Plan plan, PlanWith(call, idle, &row));
    TRY(LaunchProduct(call, idle, plan));
    TRY(WarmUpMerge(call, idle, plan));
  }
  return {};
}

}  // namespace clblast::kernels::gpu
