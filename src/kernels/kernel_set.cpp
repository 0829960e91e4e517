#include "kernels/kernel_set.hpp"

#include <strings.h>

#include "kernels/cpu/set.hpp"
#include "kernels/gpu/set.hpp"
#include "runtime/log.hpp"

namespace clblast::kernels {
namespace {

constexpr std::array kSets{&cpu::kSet, &gpu::kSet};

}  // namespace

Result<const ParameterTable*> ChooseSet(const Device& device) {
  const char* forced = EnvironmentVariable("CLBLAST_KERNELS");
  if (forced == nullptr)
    return &(device.architecture == Architecture::kProcessor ? cpu::kSet : gpu::kSet).parameters;
  for (const KernelSet* set : kSets) {
    if (strcasecmp(forced, set->parameters.set_name) == 0) return &set->parameters;
  }
  return Fail(StatusCode::kInvalidValue, "CLBLAST_KERNELS", "must be 'cpu' or 'gpu'");
}

Result<const KernelSet*> Open(Call& call) {
  TRY(call.Open(ChooseSet));
  return *std::ranges::find(kSets, &call.cache().parameter_table(),
                            [](const KernelSet* set) { return &set->parameters; });
}

}  // namespace clblast::kernels
