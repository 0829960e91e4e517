#include "kernels/gpu/gemm/gemm_matrix_units.hpp"

#include <string_view>

#include "kernels/common/encode.hpp"
#include "kernels/gpu/gemm/gemm_arguments.h"
#include "kernels/gpu/gemm/gemm_self_check.hpp"
#include "runtime/log.hpp"
#include "text/kernels.hpp"

namespace clblast::kernels::gpu {
namespace {

struct MatrixUnitsKernel {
  NAMED_FIELDS(width, tile_rows, tile_cols, depth, items_down, items_across, a_direction, b_direction,
               alignment, convolves, architecture, mixed, factor_format);
  static constexpr KernelSource kSource{.name = "gemm_matrix_units",
                                        .pieces = text::gpu_gemm_matrix_units,
                                        .fields = kFields,
                                        .has_fallback = true};
};

// Compute capabilities.
constexpr Index kTuring = 75;
constexpr Index kAmpere = 80;
constexpr Index kHopper = 90;

constexpr Index kGroupSize = 256;
constexpr const char* kVariable = "CLBLAST_MATRIX_UNITS";

// Floats would lose digits, and so would one of a half and a bfloat16 in the other's type. Only the A100 and
// the H100 multiply doubles faster on these units than without.
bool HasUnitsFor(const Device& device, const UnitsForm& form) {
  const Precision element = form.a_element;
  if (element != form.b_element) return false;
  if (element == Precision::kHalf) return device.compute_capability >= kTuring;
  if (element == kBfloat16) return device.compute_capability >= kAmpere;
  return element == Precision::kDouble &&
         (device.compute_capability == kAmpere || device.compute_capability == kHopper);
}

// A step fetches 64 bytes of each row, and a work-item's sums take 64 registers.
ProductKernel KernelFor(const Call& call, const UnitsForm& form) {
  const Index capability = call.device().compute_capability;
  constexpr Index kWarpCols = 32;
  const Index warps_across = IsDouble(call.precision()) ? 2 : 4;
  const MatrixUnitsKernel kernel{.width = UnitsLanes(call.precision()),
                                 .tile_rows = kUnitsTileSide,
                                 .tile_cols = kWarpCols * warps_across,
                                 .depth = 64 / StoredBytes(call.precision()),
                                 .items_down = kGroupSize / warps_across,
                                 .items_across = warps_across,
                                 .a_direction = form.transposes_a ? kRunsAcross : kRunsDown,
                                 .b_direction = form.transposes_b ? kRunsDown : kRunsAcross,
                                 .alignment = kAlignmentUnknown,
                                 .convolves = 0,
                                 .architecture = std::min(capability, kHopper),
                                 .mixed = form.is_mixed,
                                 .factor_format = FormatOf(form.a_element)};
  return {.variant = Specialise(call.precision(), kernel),
          .tile_rows = kernel.tile_rows,
          .tile_cols = kernel.tile_cols,
          .width = kernel.width,
          .group_size = kGroupSize,
          .items_per_task = kGroupSize};
}

// Nothing for "auto", which leaves the matter to the self-check.
std::optional<bool> Setting() {
  const char* word = EnvironmentVariable(kVariable);
  if (word == nullptr || IsSameWord(word, "auto")) return std::nullopt;
  const std::optional<bool> is_on = AsSwitch(word);
  if (!is_on) ComplainOfVariable(kVariable, "must be 'auto', 'on' or 'off'");
  return is_on;
}

// Turing's cheaper chips take the instructions, but have no units, and run them slowly.
Result<bool> OnlyImitatesUnits(const Call& call) {
  if (call.device().compute_capability != kTuring) return false;
  TRY_ASSIGN(cl_device_id device, opencl::Query<cl_device_id>(call.queue(), CL_QUEUE_DEVICE));
  TRY_ASSIGN(const auto text, opencl::Query<std::array<char, 1024>>(device, CL_DEVICE_NAME));
  const std::string_view name = text.data();
  return name.find("RTX") == std::string_view::npos && name.find("Tesla") == std::string_view::npos;
}

Result<bool> Builds(Call& call, const ProductKernel& kernel) {
  const auto limits = Attempt([&] { return call.LimitsOf(kernel.variant); });
  if (!limits && limits.error().status != StatusCode::kOpenCLBuildProgramFailure)
    return Propagate(limits.error());
  return limits && limits->max_group_size >= kernel.group_size &&
         limits->local_bytes <= call.device().local_bytes;
}

Result<Verdict> Judge(Call& call, const UnitsForm& form, const ProductKernel& kernel) {
  const std::optional<bool> setting = Setting();
  if (setting == false) return Verdict::kRejected;
  TRY_ASSIGN(const bool imitates, OnlyImitatesUnits(call));
  if (imitates && !setting) return Verdict::kRejected;
  TRY_ASSIGN(bool works, Builds(call, kernel));
  if (works && !setting) {
    TRY_ASSIGN(works, PassesSelfCheck(call, kernel, form));
  }
  if (!works && CurrentLogLevel() != LogLevel::kSilent)
    Say("the tensor cores' kernel does not work on this device, so the portable one runs");
  return works ? Verdict::kTrusted : Verdict::kRejected;
}

}  // namespace

Result<std::optional<ProductKernel>> MatrixUnitKernel(Call& call, const UnitsForm& form) {
  using Choice = std::optional<ProductKernel>;
  if (!HasUnitsFor(call.device(), form)) return Choice();
  const ProductKernel kernel = KernelFor(call, form);
  TRY_ASSIGN(std::atomic<Verdict>* const verdict, call.cache().VerdictOn(kernel.variant));
  // Threads that come here together each reach the same verdict.
  if (*verdict == Verdict::kUntried) {
    TRY_ASSIGN(*verdict, Judge(call, form, kernel));
  }
  return *verdict == Verdict::kTrusted ? Choice(kernel) : Choice();
}

}  // namespace clblast::kernels::gpu
