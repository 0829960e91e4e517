#include "kernels/kernel_set.hpp"

#include <algorithm>
#include <array>

#include "kernels/cpu/set.hpp"
#include "kernels/gpu/set.hpp"
#include "runtime/settings.hpp"

namespace clblast::kernels {
namespace {

constexpr std::array kSets{&cpu::kSet, &gpu::kSet};

}  // namespace

Result<const ParameterTable*> ChooseSet(const Device& device) {
  constexpr const char* kVariable = "CLBLAST_KERNELS";
  constexpr const char* kDemand = "must be 'cpu' or 'gpu'";
  const char* forced = EnvironmentVariable(kVariable);
  if (forced == nullptr)
    return &(device.architecture == Architecture::kProcessor ? cpu::kSet : gpu::kSet).parameters;
  for (const KernelSet* set : kSets) {
    if (IsSameWord(forced, set->parameters.set_name)) return &set->parameters;
  }
  ComplainOfVariable(kVariable, kDemand);
  return Fail(StatusCode::kInvalidValue, kVariable, kDemand);
}

Result<const KernelSet*> Open(Call& call) {
  TRY(call.Open(ChooseSet));
  return *std::ranges::find(kSets, &call.cache().parameter_table(),
                            [](const KernelSet* set) { return &set->parameters; });
}

}  // namespace clblast::kernels
