#include "api/cblas/offload.hpp"

#include <limits>

#include "api/cblas/remembered.hpp"
#include "api/cblas/whole_number.hpp"
#include "core/text_buffer.hpp"
#include "runtime/settings.hpp"

namespace clblast::cblas {
namespace {

constexpr const char* kOffloadVariable = "CLBLAST_OFFLOAD";
constexpr const char* kHostVariable = "CLBLAST_HOST_BLAS";

constexpr double Cube(double side) { return side * side * side; }

// Chosen with `benchmark-compare --set cblas` on a CPU device. Against reference BLAS the first just repays a
// launch and a wait. A tuned BLAS runs about as fast as that device, so the second keeps to calls beside
// which those vanish.
constexpr Threshold kAgainstReferenceBlas{.volume = Cube(64), .side = 4};
constexpr Threshold kAgainstTunedBlas{.volume = Cube(1500), .side = 512};

struct OffloadSetting {
  Offload offload = Offload::kByDefaultSize;
  size_t size = 0;
};

OffloadSetting ReadOffload() {
  const char* value = EnvironmentVariable(kOffloadVariable);
  if (value == nullptr) return {};
  if (IsSameWord(value, "always")) return {.offload = Offload::kAlways};
  if (IsSameWord(value, "never")) return {.offload = Offload::kNever};
  if (const std::optional<size_t> size = AsWholeNumber(value))
    return {.offload = Offload::kByGivenSize, .size = *size};
  ComplainOfVariable(kOffloadVariable, "must be 'always', 'never' or a size such as 500; using the default");
  return {};
}

OffloadSetting TheOffloadSetting() {
  static constinit Remembered<OffloadSetting> setting;
  return setting.Get(ReadOffload);
}

struct HostSetting {
  bool is_none = false;
  platform::Library named;
};

HostSetting ReadHost() {
  const char* value = EnvironmentVariable(kHostVariable);
  HostSetting setting;
  if (value == nullptr) return setting;
  setting.is_none = IsSameWord(value, "none");
  if (setting.is_none) return setting;
  if (const char* problem = host_blas::Load(value, setting.named)) {
    TextBuffer demand;
    demand << "that cannot serve as a BLAS (" << problem << "); looking for another";
    ComplainOfVariable(kHostVariable, demand.data());
  }
  return setting;
}

}  // namespace

Offload ChosenOffload() { return TheOffloadSetting().offload; }

Threshold ThresholdAgainst(const host_blas::Function& host) {
  const OffloadSetting setting = TheOffloadSetting();
  if (setting.offload == Offload::kNever) return {.volume = std::numeric_limits<double>::infinity()};
  if (setting.offload == Offload::kByGivenSize)
    return {.volume = Cube(static_cast<double>(setting.size)), .side = 1};
  return host.is_tuned ? kAgainstTunedBlas : kAgainstReferenceBlas;
}

host_blas::Function FindHostFunction(const char* name) {
  static constinit Remembered<HostSetting> remembered;
  const HostSetting setting = remembered.Get(ReadHost);
  return setting.is_none ? host_blas::Function{} : host_blas::Find(name, setting.named);
}

}  // namespace clblast::cblas
